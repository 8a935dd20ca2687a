// Searching and filtering the bank, and choosing questions to change together.

import { get } from "../api.js";
import { app, inCourse } from "../app.js";
import { debounce, fill, h } from "../dom.js";
import { number, t } from "../i18n.js";
import { facetName, flagCount, rowLink, stateBadge } from "../questions.js";
import { badge, bound, button, checkbox, empty, iconButton, link, searchBox, select } from "../widgets.js";
import { bulkActions } from "./bulk.js";

const PAGE = 50;
const SEARCH_PAUSE_MS = 50;
const FACETS = ["state", "document", "section", "tag", "flag", "level", "question_type", "subject"];

// She opens a question from a search and comes back to the same search.
const remembered = new Map();

export async function questionList(binned) {
  const key = `${app.course.id} ${binned}`;
  if (!remembered.has(key)) remembered.set(key, { binned });
  const list = new QuestionList(remembered.get(key));
  await list.reload();
  return list.element;
}

class QuestionList {
  #selected = new Set();
  #offset = 0;
  #found = { rows: [], total: 0 };
  #requests = 0;
  #filters = h("div.filters");
  #bar = h("div.row.bulk");
  #results = h("div.stack");

  constructor(filter) {
    this.filter = filter;
    const text = bound(filter, "text", debounce(() => this.#restart(), SEARCH_PAUSE_MS));
    this.search = searchBox(text);
    this.element = h("section.card", this.search, this.#filters, this.#bar, this.#results);
  }

  async reload() {
    this.#selected.clear();
    const [facets] = await Promise.all([get(inCourse("facets"), { binned: this.filter.binned }), this.#find()]);
    const offered = FACETS.filter((name) => Object.keys(facets[name]).length || this.filter[name]);
    fill(this.#filters, offered.map((name) => this.#facet(name, facets[name])));
  }

  #facet(name, counts) {
    const values = new Set([...Object.keys(counts), this.filter[name]].filter((value) => value && value !== "*"));
    const choices = [
      ["", t(`facet.${name}`)],
      ...(name === "flag" ? [["*", t("flag.any")]] : []),
      ...[...values].map((value) => [value, `${facetName(name, value)} (${number(counts[value] ?? 0)})`]),
    ];
    return select(choices, "", { "aria-label": t(`facet.${name}`), ...bound(this.filter, name, () => this.#restart()) });
  }

  #restart() {
    this.#selected.clear();
    return this.#find(0);
  }

  async #find(offset = this.#offset) {
    const request = ++this.#requests;
    const found = await get(inCourse("questions"), { ...this.filter, offset, limit: PAGE });
    if (request !== this.#requests) return;
    if (offset && !found.rows.length) return this.#find(0);
    [this.#found, this.#offset] = [found, offset];
    this.#draw();
  }

  #draw() {
    const { rows, total } = this.#found;
    this.#bar.hidden = !total;
    this.search.hidden = !total && !this.#isFiltered;
    this.#drawBar();
    if (!total) return fill(this.#results, this.#nothing());
    fill(this.#results, h("ul.lines", rows.map((row) => this.#line(row))), total > PAGE && this.#pages());
  }

  get #isFiltered() {
    return ["text", ...FACETS].some((name) => this.filter[name]);
  }

  #drawBar() {
    const [count, { total }] = [this.#selected.size, this.#found];
    const selectAll = async (all) => {
      this.#selected = new Set(all ? await get(inCourse("ids"), this.filter) : []);
      this.#draw();
      this.#bar.querySelector("input").focus();
    };
    const label = count ? t("bank.selected", { count, total }) : t("bank.select", { total });
    const actions = count > 0 && bulkActions([...this.#selected], this.filter.binned, () => this.reload());
    fill(this.#bar, h("div.grow.whole", checkbox(label, count === total, selectAll)), actions);
  }

  #line(row) {
    const onchange = ({ target }) => {
      this.#selected[target.checked ? "add" : "delete"](row.id);
      this.#drawBar();
    };
    const tick = h("input", { type: "checkbox", checked: this.#selected.has(row.id), "aria-label": row.stem, onchange });
    return h("li", tick, rowLink(row), row.tags.slice(0, 3).map((tag) => badge("info", tag)), flagCount(row.flags), stateBadge(row.state));
  }

  #pages() {
    const [first, { total }] = [this.#offset, this.#found];
    const turn = (name, offset) =>
      iconButton(name, t(`action.${name}`), () => this.#find(offset).then(() => this.element.scrollIntoView()), { disabled: offset < 0 || offset >= total });
    const range = t("bank.range", { first: first + 1, last: Math.min(first + PAGE, total), total });
    return h("div.row", h("span.grow"), turn("previous", first - PAGE), range, turn("next", first + PAGE));
  }

  #nothing() {
    const clear = () => {
      for (const name of ["text", ...FACETS]) this.filter[name] = "";
      this.search.value = "";
      return this.reload();
    };
    if (this.#isFiltered) return empty("search", t("search.none"), t("search.none.hint"), button(t("search.clear"), clear));
    if (this.filter.binned) return empty("bin", t("bin.empty"), t("bin.empty.hint"));
    return empty("bank", t("review.empty"), t("review.empty.hint"), link(t("draft.start"), "draft", ".primary"), link(t("bank.import"), "bank/import"));
  }
}
