// The frame: navigation, the course picker, and showing one screen at a time.

import { watchActivity } from "./activity.js";
import { post } from "./api.js";
import { app, chooseCourse, on, start } from "./app.js";
import { fill, h } from "./dom.js";
import { number, t } from "./i18n.js";
import * as bank from "./screens/bank.js";
import * as draft from "./screens/draft.js";
import * as exams from "./screens/exams.js";
import * as exporting from "./screens/export.js";
import * as report from "./screens/report.js";
import * as review from "./screens/review.js";
import * as settings from "./screens/settings.js";
import { askName, badge, button, empty, iconButton, select, toast } from "./widgets.js";

// Each has `build(argument, signal)`, which gives its element. The signal fires when the teacher leaves.
const SCREENS = { draft, review, bank, exams, export: exporting, report, settings };

const toReview = badge("info");
const picker = h("div.row");
let visit = new AbortController();

function place() {
  if (app.bankProblem) return ["settings", "backups"];
  const [name, argument] = location.hash.slice(1).split("/");
  return Object.hasOwn(SCREENS, name) ? [name, argument] : ["draft"];
}

function drawTop(current) {
  const links = Object.keys(SCREENS).map((name) =>
    h(
      "a",
      { href: `#${name}`, "aria-current": name === current ? "page" : undefined },
      t(`screen.${name}`),
      name === "review" && toReview,
    ),
  );
  const brand = h("span.brand", h("img", { src: "/files/icon.svg", alt: "", width: 24, height: 24 }), "MCQ Studio");
  fill(document.getElementById("top"), brand, h("nav", !app.bankProblem && links), picker);
  drawCourses();
}

function drawCourses() {
  if (!app.course) return;
  toReview.hidden = !app.course.drafts;
  toReview.textContent = number(app.course.drafts);
  const courses = app.courses.map(({ id, name }) => [id, name]);
  // New counts arrive while drafting, and must not close the open list.
  const signature = JSON.stringify([courses, app.course.id, t("course")]);
  if (picker.dataset.shows === signature) return;
  picker.dataset.shows = signature;
  const onchange = ({ target }) => chooseCourse(Number(target.value));
  const create = async (name) => chooseCourse((await post("courses", { name })).id);
  fill(
    picker,
    select(courses, app.course.id, { "aria-label": t("course"), onchange }),
    iconButton("add", t("course.new"), () => askName(t("course.new"), "", create)),
  );
}

async function showScreen() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [name, argument] = place();
  document.title = `${t(`screen.${name}`)} · MCQ Studio`;
  drawTop(name);
  const failed = (error) => empty("warning", t("error.screen"), error.message, button(t("retry"), showScreen));
  const element = await SCREENS[name].build(argument, signal).catch(failed);
  if (signal.aborted) return;
  fill(document.getElementById("screen"), element).scrollTop = 0;
  element.dispatchEvent(new Event("shown"));
}

// Every failed action ends here, so no button needs a handler of its own.
addEventListener("unhandledrejection", (event) => {
  if (event.reason.cancelled) event.preventDefault();
  else toast(event.reason.message, "bad");
});
// A file dropped beside its box would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files") && event.target.type !== "file") event.preventDefault();
  });
}
// A box for numbers would ignore the digits of a Persian keyboard.
addEventListener("beforeinput", (event) => {
  const latin = event.data?.replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16);
  if (event.target.type !== "number" || !latin || latin === event.data) return;
  event.preventDefault();
  document.execCommand("insertText", false, latin);
});
// The token has become a cookie by now, and need not stay in sight.
history.replaceState(null, "", `/${location.hash}`);

await start();
addEventListener("hashchange", showScreen);
on("redraw", showScreen);
on("courses", drawCourses);
showScreen();
if (!app.bankProblem) watchActivity();
