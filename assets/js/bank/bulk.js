// What can be done to many questions at once. Each change is one step to undo.

import { postSlow } from "../activity.js";
import { get, post, put } from "../api.js";
import { app, chosenModel, inCourse, refreshCourses } from "../app.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { levelChoices, splitTags } from "../questions.js";
import { button, dialog, field, select, toast } from "../widgets.js";

export async function changeMany(action, body, changed) {
  const redraw = () => Promise.all([changed(), refreshCourses()]);
  const undoHere = inCourse("undo"); // The toast outlasts a change of course, as after a move.
  await post(`many/${action}`, body);
  await redraw();
  const undo = () => post(undoHere).then(redraw);
  toast(t("bulk.done", { count: body.ids.length }), "good", button(t("action.undo"), undo, { look: "small" }));
}

export function bulkActions(ids, inBin, changed) {
  const change = (action, body) => changeMany(action, { ids, ...body }, changed);
  const action = (label, click, more) => button(t(label), click, { look: "small", ...more });
  if (inBin) return action("restore", () => change("bin", { binned: false }));
  const others = app.courses.filter(({ id }) => id !== app.course.id).map(({ id, name }) => [id, name]);
  return [
    action("action.accept", () => change("state", { state: "accepted" })),
    action("action.reject", () => change("state", { state: "rejected" })),
    action("bulk.draft", () => change("state", { state: "draft" })),
    action("tags", () => askTags((tags) => change("tags", tags))),
    action("facet.level", () => pick(t("facet.level"), levelChoices("—"), (level) => change("level", { level }))),
    action("bulk.exam", () => addToExam(ids)),
    others.length > 0 && action("bulk.move", () => pick(t("bulk.move"), others, (course) => change("move", { course }))),
    chosenModel() !== "none" && action("help.check", () => check(ids, changed), { icon: "model" }),
    action("bin", () => change("bin", { binned: true }), { icon: "bin" }),
  ];
}

async function check(ids, changed) {
  const count = await postSlow("many/check", { ids, model: chosenModel() }).finally(changed);
  toast(t("bulk.checked", { count, total: ids.length }), count === ids.length ? "good" : "warn");
}

function pick(title, choices, submit) {
  const list = select(choices, choices[0][0]);
  dialog(title, field(title, list), { submit: () => submit(list.value) });
}

function askTags(submit) {
  const [add, remove] = [h("input", { dir: "auto" }), h("input", { dir: "auto" })];
  const fields = [field(t("tags.add"), add, t("tags.hint")), field(t("tags.remove"), remove)];
  dialog(t("tags"), fields, { submit: () => submit({ add: splitTags(add.value), remove: splitTags(remove.value) }) });
}

async function addToExam(ids) {
  const exams = await get(inCourse("exams"));
  const choices = [...exams.map(({ name }, index) => [index, name]), ["new", t("exam.new")]];
  pick(t("bulk.exam"), choices, async (index) => {
    const exam = exams[index] ?? (await post(inCourse("exams"), { name: t("exam.numbered", { number: exams.length + 1 }) }));
    await put(`exams/${exam.id}/questions`, { ids: [...exam.question_ids, ...ids] });
    location.hash = `#exams/${exam.id}`;
  });
}
