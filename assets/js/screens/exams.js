// Exams: a course's questions in a chosen order, picked by hand or drawn by a blueprint.

import { get, post, put, remove } from "../api.js";
import { go, inCourse } from "../app.js";
import { debounce, fill, h } from "../dom.js";
import { number, t } from "../i18n.js";
import { facetName, rowLink, stateBadge } from "../questions.js";
import { askName, button, card, confirmFirst, dialog, empty, heading, iconButton, link, searchBox, select, tabs, toast } from "../widgets.js";

const OFFERED = 30;
const SEARCH_PAUSE_MS = 120;
const BLUEPRINT_FACETS = ["section", "level", "document", "tag"];

export async function build(examId) {
  const exams = await get(inCourse("exams"));
  const exam = exams.find(({ id }) => id === Number(examId)) ?? exams.at(-1);
  const add = async (name) => go("exams", (await post(inCourse("exams"), { name })).id);
  const suggestion = t("exam.numbered", { number: exams.length + 1 });
  const create = button(t("exam.new"), () => askName(t("exam.new"), suggestion, add), { icon: "add", look: exam ? "" : "primary" });
  const title = [t("screen.exams"), t("exams.intro")];
  if (!exam) return h("div.page", heading(...title), h("div.card", empty("file", t("exams.empty"), t("exams.empty.hint"), create)));
  const onchange = ({ target }) => go("exams", target.value);
  const picker = select(exams.map(({ id, name }) => [id, name]), exam.id, { "aria-label": t("exam"), onchange });
  const editor = new ExamEditor(exam);
  await editor.load();
  return h("div.page", heading(...title, picker, create), editor.element);
}

class ExamEditor {
  #ids = [];
  #summary = h("span.muted.grow");
  #questions = h("div.stack");
  #offers = h("div.stack");
  #search = searchBox();
  #saving = Promise.resolve();

  constructor(exam) {
    const path = (this.path = `exams/${exam.id}`);
    const rename = (name) => put(`${path}/name`, { name }).then(() => go("exams", exam.id));
    const discard = () => remove(path).then(() => go("exams"));
    this.#search.oninput = debounce(() => this.#offer(), SEARCH_PAUSE_MS);
    const top = h(
      "div.row",
      h("h2", h("bdi", exam.name)),
      this.#summary,
      iconButton("edit", t("rename"), () => askName(t("rename"), exam.name, rename)),
      iconButton("bin", t("remove"), () => confirmFirst(t("remove"), t("exam.remove.ask", exam), discard)),
      link(t("screen.export"), `export/${exam.id}`, ".primary"),
    );
    const blueprint = button(t("blueprint"), () => blueprintDialog(path, () => this.load()));
    this.element = h("div.columns", h("section.card", top, this.#questions), card(t("exam.add"), blueprint, this.#search, this.#offers));
  }

  async load() {
    const entries = await get(`${this.path}/questions`);
    this.#ids = entries.map(({ id }) => id);
    const points = entries.reduce((sum, { question }) => sum + question.points, 0);
    this.#summary.textContent = t("exam.summary", { count: entries.length, points });
    const focused = this.#questions.contains(document.activeElement) && document.activeElement.name;
    const lines = entries.map((entry, index) => this.#line(entry, index));
    fill(this.#questions, lines.length ? h("ul.lines", lines) : empty("add", t("exam.empty"), t("exam.empty.hint")));
    if (focused) this.#questions.querySelector(`[name="${focused}"]`)?.focus();
    await this.#offer();
  }

  /** Quick clicks build on each other, so each waits for the one before. */
  #set(ids) {
    this.#ids = ids;
    const saved = this.#saving.then(() => put(`${this.path}/questions`, { ids }));
    this.#saving = saved.catch(() => {});
    return saved.finally(() => this.#ids === ids && this.load());
  }

  #move(id, index) {
    return this.#set(this.#ids.filter((other) => other !== id).toSpliced(index, 0, id));
  }

  #line({ id, state, question: { stem, source } }, index) {
    const step = (name, to) =>
      iconButton(name, t(`exam.${name}`), () => this.#move(id, to), { name: `${name}-${id}`, disabled: !(to in this.#ids) });
    const dragging = {
      draggable: true,
      ondragstart: () => (this.dragged = id),
      ondragend: () => (this.dragged = null),
      ondragover: (event) => this.dragged && event.preventDefault(),
      ondrop: (event) => {
        event.preventDefault();
        return this.#move(this.dragged, index);
      },
    };
    return h(
      "li",
      dragging,
      h("span.number", number(index + 1)),
      rowLink({ id, stem, document: source?.file, page: source?.page, section: source?.section }),
      state !== "accepted" && stateBadge(state),
      h("span.tools", step("up", index - 1), step("down", index + 1), iconButton("close", t("exam.drop"), () => this.#set(this.#ids.filter((other) => other !== id)))),
    );
  }

  async #offer() {
    const wanted = { state: "accepted", text: this.#search.value };
    const { rows } = await get(inCourse("questions"), { ...wanted, limit: this.#ids.length + OFFERED });
    if (wanted.text !== this.#search.value) return;
    const offered = rows.filter(({ id }) => !this.#ids.includes(id)).slice(0, OFFERED);
    const line = (row) => h("li", rowLink(row), button(t("add"), () => this.#set([...this.#ids, row.id]), { look: "small" }));
    const addAll = async () => this.#set([...this.#ids, ...(await get(inCourse("ids"), wanted))]);
    fill(this.#offers, offered.length ? [h("ul.lines", offered.map(line)), button(t("exam.add_all"), addAll)] : h("p.muted", t("exam.no_more")));
  }
}

async function blueprintDialog(path, filled) {
  const facets = await get(inCourse("facets"), { state: "accepted" });
  const lines = h("ul.lines.scroll");
  let quotas = [];
  const draw = (facet) => {
    quotas = Object.entries(facets[facet]).map(([value, available]) => {
      const name = facetName(facet, value);
      const box = h("input.short", { type: "number", min: 0, max: available, value: 0, "aria-label": name });
      const line = h("li", h("span.grow", h("bdi", name)), h("span.muted.small", t("blueprint.available", { available })), box);
      return { line, quota: () => ({ [facet]: value, count: box.valueAsNumber || 0 }) };
    });
    fill(lines, quotas.length ? quotas.map(({ line }) => line) : h("li.muted", t("exam.no_more")));
  };
  const submit = async () => {
    const seed = Math.floor(Math.random() * 2 ** 31);
    const shortfalls = await post(`${path}/fill`, { blueprint: quotas.map(({ quota }) => quota()), seed });
    const missing = shortfalls.reduce((sum, count) => sum + count, 0);
    await filled();
    element.close();
    if (missing) toast(t("blueprint.short", { missing }), "warn");
  };
  draw(BLUEPRINT_FACETS[0]);
  const by = tabs(BLUEPRINT_FACETS.map((facet) => [facet, t(`facet.${facet}`)]), BLUEPRINT_FACETS[0], draw);
  const element = dialog(t("blueprint"), [h("p.muted", t("blueprint.hint")), by, lines], { submit, label: t("add") });
}
