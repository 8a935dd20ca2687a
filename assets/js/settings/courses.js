// Renaming courses, and moving them into the bin and back.

import { get, put } from "../api.js";
import { announce, app, refreshCourses } from "../app.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { askName, button, card, iconButton } from "../widgets.js";

async function change(path, body) {
  await put(path, body);
  await refreshCourses();
  announce("redraw");
}

const line = (course, ...actions) =>
  h("li", h("div.grow", h("strong", h("bdi", course.name)), h("div.muted.small", t("course.counts", course))), actions);

export async function courses() {
  const [binned] = await Promise.all([get("courses", { binned: true }), refreshCourses()]);
  const setBinned = ({ id }, binned) => change(`courses/${id}/bin`, { binned });
  const rename = ({ id, name }) => askName(t("rename"), name, (name) => change(`courses/${id}/name`, { name }));
  const open = app.courses.map((course) =>
    line(
      course,
      button(t("rename"), () => rename(course), { look: "small" }),
      app.courses.length > 1 && iconButton("bin", t("action.bin"), () => setBinned(course, true)),
    ),
  );
  const inBin = binned.map((course) => line(course, button(t("restore"), () => setBinned(course, false), { look: "small" })));
  return [card(t("settings.courses"), h("ul.lines", open)), inBin.length > 0 && card(t("bin"), h("ul.lines", inBin))];
}
