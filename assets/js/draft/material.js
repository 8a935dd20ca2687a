// A course's material: adding it, seeing what was read, and choosing its sections.

import { get, post, put, remove, upload } from "../api.js";
import { app, inCourse } from "../app.js";
import { fill, h } from "../dom.js";
import { LANGUAGES, languageName, t } from "../i18n.js";
import { pageText } from "../questions.js";
import { badge, button, card, checkbox, confirmFirst, dialog, dropZone, field, iconButton, notice, select, waiting } from "../widgets.js";

const WARNINGS_SHOWN = 3;

export class Material {
  #documents = [];
  #leftOut = new Set();
  /** By document id: the indexes of the sections ticked, once she has changed any. */
  #ticked = new Map();
  #outlines = new Map();
  #list = h("ul.stack");
  #messages = h("div.stack.tight", { "aria-live": "polite" });
  #reading = Promise.resolve();

  constructor(changed) {
    this.changed = changed;
    this.course = inCourse("documents");
    const addFiles = (files) => files.forEach((file) => this.#add(file.name, () => upload(this.course, file)));
    this.element = card(
      t("material"),
      dropZone(t("material.drop"), t("material.kinds"), app.choices.document_suffixes, addFiles),
      h("div.row", button(t("material.paste"), () => this.#paste()), button(t("material.sample"), () => this.#sample())),
      this.#messages,
      this.#list,
    );
  }

  get chosen() {
    return this.#documents.filter(({ id }) => !this.#leftOut.has(id));
  }

  /** Resolves when every file dropped so far has been read. */
  get ready() {
    return this.#reading;
  }

  async load() {
    this.#documents = await get(this.course);
    fill(this.#list, this.#documents.map((document) => this.#item(document)));
    this.changed();
  }

  /** For a request. Naming any section leaves out all that are not named, in the other documents too. */
  async sections() {
    if (!this.chosen.some(({ id }) => this.#ticked.has(id))) return [];
    const ofDocument = async ({ id, name }) => {
      const indexes = this.#ticked.get(id) ?? contentOf(await this.#outline(id));
      return [...indexes].map((index) => [name, index]);
    };
    const sections = (await Promise.all(this.chosen.map(ofDocument))).flat();
    if (!sections.length) throw new Error(t("sections.needed"));
    return sections;
  }

  /** One file at a time, and one that fails does not stop the rest. */
  #add(name, send) {
    const message = waiting(t("material.reading", { name }));
    this.#messages.append(message);
    const failed = (error) => {
      const failure = notice("bad", error.message, iconButton("close", t("close"), () => failure.remove()));
      message.replaceWith(failure);
    };
    this.#reading = this.#reading.then(send).then(() => this.load()).then(() => message.remove(), failed);
  }

  #paste() {
    const name = h("input", { value: t("material.pasted"), required: true, dir: "auto" });
    const text = h("textarea", { rows: 12, required: true, dir: "auto", autofocus: true });
    const submit = async () => {
      await post(`${this.course}/pasted`, { name: name.value, text: text.value });
      await this.load();
    };
    dialog(t("material.paste"), [field(t("material.text"), text), field(t("name"), name)], { submit, label: t("add"), wide: true });
  }

  #sample() {
    const language = document.documentElement.lang;
    this.#add(t("material.sample.name"), () => post(`${this.course}/sample`, { language }));
  }

  #item(document) {
    const { id, name, language, pages, warnings } = document;
    const use = (used) => {
      this.#leftOut[used ? "delete" : "add"](id);
      this.changed();
    };
    const languages = [...new Set([language, ...Object.keys(LANGUAGES)])].map((code) => [code, languageName(code)]);
    const setLanguage = async ({ target }) => {
      await put(`documents/${id}/language`, { language: target.value });
      document.language = target.value;
      this.changed();
    };
    const forget = () => remove(`documents/${id}`).then(() => this.load());
    const outline = h("div.stack.tight");
    return h(
      "li.document.stack",
      h(
        "div.row",
        h("div.grow", checkbox(h("strong.clip", h("bdi", name)), !this.#leftOut.has(id), use)),
        h("span.muted.small", t("material.pages", { pages })),
        select(languages, language, { "aria-label": t("material.language", { name }), onchange: setLanguage }),
        button(t("material.show"), () => showText(document), { look: "quiet" }),
        iconButton("bin", t("material.remove", { name }), () => confirmFirst(t("remove"), t("material.remove.ask", { name }), forget)),
      ),
      warnings.slice(0, WARNINGS_SHOWN).map((warning) => notice("warn", warning)),
      warnings.length > WARNINGS_SHOWN && h("span.muted.small", t("material.warnings", { count: warnings.length - WARNINGS_SHOWN })),
      h("details", { ontoggle: () => this.#drawOutline(id, outline), open: this.#ticked.has(id) }, h("summary", t("sections")), outline),
    );
  }

  async #outline(id) {
    if (!this.#outlines.has(id)) this.#outlines.set(id, await get(`documents/${id}/sections`));
    return this.#outlines.get(id);
  }

  async #drawOutline(id, element) {
    const sections = await this.#outline(id);
    const ticked = this.#ticked.get(id) ?? contentOf(sections);
    const tick = (indexes, on) => {
      for (const index of indexes) {
        ticked[on ? "add" : "delete"](index);
        lines[index].querySelector("input").checked = on;
      }
      this.#ticked.set(id, ticked);
    };
    const lines = sections.map((section, index) =>
      sectionLine(section, ticked.has(index), (on) => tick(withSubsections(sections, index, on), on)),
    );
    const all = button(t("all"), () => tick(contentOf(sections), true), { look: "small" });
    const none = button(t("none"), () => tick(sections.keys(), false), { look: "small" });
    fill(element, h("div.row", all, none), h("ul.outline.scroll", lines));
  }
}

const contentOf = (sections) => new Set([...sections.keys()].filter((index) => sections[index].role === "content"));

/** Ticking a chapter does not tick its exercises or references. */
function withSubsections(sections, index, ticking) {
  const indexes = [index];
  for (let next = index + 1; sections[index].level && sections[next]?.level > sections[index].level; next++) {
    if (!ticking || ["content", sections[index].role].includes(sections[next].role)) indexes.push(next);
  }
  return indexes;
}

function sectionLine({ title, level, role, first_page: page }, ticked, changed) {
  const label = [
    h("span.grow.clip", h("bdi", title || t("sections.untitled"))),
    role !== "content" && badge("plain", t(`role.${role}`)),
    h("span.muted.small", t("page.number", { page })),
  ];
  const line = h("li", checkbox(label, ticked, changed));
  line.style.paddingInline = `${Math.max(level - 1, 0) * 18}px 8px`;
  return line;
}

async function showText({ id, name, warnings }) {
  const pages = await get(`documents/${id}/text`);
  const page = ({ number, text }) =>
    h("section.read-page", h("h3", t("page.number", { page: number })), pageText(text));
  const content = [warnings.map((warning) => notice("warn", warning)), pages.map(page)];
  dialog(name, h("div.scroll.tall", { tabIndex: 0 }, h("div.stack", content)), { wide: true });
}
