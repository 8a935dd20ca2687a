// The list of questions beside the desk. A settled question keeps its place until the list is loaded anew.

import { get } from "../api.js";
import { inCourse } from "../app.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { flagCount, stateDot, stemText } from "../questions.js";

const PAGE = 200;

export class Queue {
  element = h("ol", { "aria-label": t("review.list") });
  rows = [];
  filter = {};
  #buttons = new Map();
  #unloaded = 0;
  #loading = null;
  #marked = null;

  constructor(open) {
    this.open = open;
    this.element.onscroll = ({ target }) => {
      if (target.scrollHeight - target.scrollTop < 3 * target.clientHeight) this.loadMore();
    };
  }

  get total() {
    return this.rows.length + this.#unloaded;
  }

  indexOf(id) {
    return this.rows.findIndex((row) => row.id === id);
  }

  /** Gives false if another filter was chosen meanwhile. */
  async load(filter) {
    this.filter = filter;
    const found = await this.#find({ limit: PAGE });
    if (this.filter !== filter) return false;
    this.rows = [];
    this.#buttons.clear();
    fill(this.element);
    this.#take(found);
    return true;
  }

  /** Settled questions drop out of the filter and shift any offset, so this asks from the start. */
  async loadMore() {
    if (!this.#unloaded) return;
    const { filter } = this;
    this.#loading ??= this.#find({ limit: this.rows.length * 2 }).finally(() => (this.#loading = null));
    const found = await this.#loading;
    if (this.filter === filter) this.#take(found);
  }

  async takeArrivals(runId) {
    const { filter } = this;
    const { rows } = await this.#find({ run_id: runId, limit: 10_000 });
    if (this.filter === filter) for (const row of rows) this.#add(row);
  }

  /** Show an entry as it now is. One that is not listed goes after the question `afterId`. */
  put({ id, state, question }, afterId) {
    const row = { id, state, stem: question.stem, flags: [...new Set(question.flags.map((flag) => flag.rule))] };
    if (this.#buttons.has(id)) this.#draw(Object.assign(this.rows[this.indexOf(id)], row));
    else this.#add(row, this.indexOf(afterId) + 1);
  }

  has(id) {
    return this.#buttons.has(id);
  }

  remove(id) {
    this.rows.splice(this.indexOf(id), 1);
    this.#buttons.get(id).parentElement.remove();
    this.#buttons.delete(id);
  }

  /** Only the current row is a stop for the Tab key; the arrow keys reach the others. */
  mark(id) {
    const hadFocus = this.element.contains(document.activeElement);
    if (this.#marked) Object.assign(this.#marked, { ariaCurrent: null, tabIndex: -1 });
    this.#marked = Object.assign(this.#buttons.get(id), { ariaCurrent: "true", tabIndex: 0 });
    this.#marked.scrollIntoView({ block: "nearest" });
    if (hadFocus) this.#marked.focus();
  }

  #find(more) {
    return get(inCourse("questions"), { ...this.filter, ...more });
  }

  #take({ rows, total }) {
    for (const row of rows) this.#add(row);
    this.#unloaded = total - rows.length;
  }

  #add(row, index = this.rows.length) {
    if (this.has(row.id)) return;
    const button = h("button", { type: "button", tabIndex: -1, onclick: () => this.open(row.id) });
    this.element.insertBefore(h("li", button), this.#buttons.get(this.rows[index]?.id)?.parentElement ?? null);
    this.#buttons.set(row.id, button);
    this.rows.splice(index, 0, row);
    this.#draw(row);
  }

  #draw(row) {
    fill(this.#buttons.get(row.id), stateDot(row.state), stemText(row.stem), flagCount(row.flags));
  }
}
