// Report: the same page that can be saved, shown in a frame in which nothing may run.

import { address, download, get } from "../api.js";
import { app, go, inCourse, refreshCourses } from "../app.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, empty, heading, link, select } from "../widgets.js";

export async function build(examId) {
  const [exams] = await Promise.all([get(inCourse("exams")), refreshCourses()]);
  const title = [t("screen.report"), t("report.intro")];
  if (!app.course.drafts && !app.course.accepted) {
    const nothing = empty("report", t("review.empty"), t("review.empty.hint"), link(t("draft.start"), "draft", ".primary"));
    return h("div.page", heading(...title), h("div.card", nothing));
  }
  const exam = exams.find(({ id }) => id === Number(examId))?.id ?? "";
  const src = address(inCourse("report"), { exam, language: document.documentElement.lang });
  const choices = [["", t("report.course")], ...exams.map(({ id, name }) => [id, name])];
  const picker = select(choices, exam, { "aria-label": t("exam"), onchange: ({ target }) => go("report", target.value) });
  const save = button(t("download"), () => download(src), { icon: "download" });
  return h("div.page.full", heading(...title, picker, save), h("iframe", { src, title: t("screen.report") }));
}
