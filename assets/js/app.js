// What every screen shares: the settings, the courses, and which course this tab works on.

import { get, post, put } from "./api.js";
import { t, useLanguage } from "./i18n.js";

export const app = { settings: {}, courses: [], course: null, bankProblem: "", choices: {} };

/** "courses" when their names or counts change, "arrival" when a run has delivered, "redraw" for the screen. */
const events = new EventTarget();
export const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, action, signal) => events.addEventListener(name, ({ detail }) => action(detail), { signal });

export const inCourse = (path) => `courses/${app.course.id}/${path}`;
/** Until she has chosen, the studio takes the best model that is installed. */
export const chosenModel = () => app.settings.model ?? "";

export async function start() {
  Object.assign(app, await get("studio"));
  await applySettings();
  if (!app.bankProblem) await refreshCourses();
}

export async function applySettings() {
  document.documentElement.dataset.theme = app.settings.theme ?? "";
  await useLanguage(app.settings.language);
}

export async function saveSetting(name, value) {
  app.settings[name] = value;
  await put("settings", { name, value });
}

export async function refreshCourses() {
  const courses = await get("courses");
  if (!courses.length) courses.push(await post("courses", { name: t("course.first") }));
  if (JSON.stringify(courses) === JSON.stringify(app.courses)) return;
  const wanted = app.course?.id ?? app.settings.course;
  app.courses = courses;
  app.course = courses.find(({ id }) => id === wanted) ?? courses[0];
  announce("courses");
}

export async function chooseCourse(id) {
  await refreshCourses();
  app.course = app.courses.find((course) => course.id === id) ?? app.course;
  await saveSetting("course", app.course.id);
  history.replaceState(null, "", location.hash.split("/")[0] || "/");
  announce("redraw");
}

export function go(screen, argument) {
  const hash = argument ? `#${screen}/${argument}` : `#${screen}`;
  if (location.hash === hash) announce("redraw");
  else location.hash = hash;
}
