// Review: the list, the question and its source side by side, and moving among the questions.

import { isDrafting, postSlow } from "../activity.js";
import { get, post } from "../api.js";
import { announce, app, chosenModel, go, inCourse, on, refreshCourses } from "../app.js";
import { afterPaint, debounce, h } from "../dom.js";
import { t } from "../i18n.js";
import { Desk } from "../review/desk.js";
import { keysDialog } from "../review/dialogs.js";
import { KEYS, keyHelp, listenToKeys } from "../review/keys.js";
import { Queue } from "../review/queue.js";
import { inOrder, unsaved } from "../review/saving.js";
import { Source } from "../review/source.js";
import { button, empty, iconButton, link, searchBox, tabs, toast } from "../widgets.js";

const READ_AHEAD = 3;
const SEARCH_PAUSE_MS = 150;

export async function build(questionId, signal) {
  await Promise.all([inOrder(), refreshCourses()]);
  const bench = new Workbench(signal);
  await bench.start(Number(questionId));
  return bench.element;
}

class Workbench {
  /** Entries by id. Neighbours are fetched ahead, so that the next question shows at once. */
  #loaded = new Map();
  #currentId = null;
  #refreshCounts = debounce(refreshCourses, 300);

  constructor(signal) {
    this.signal = signal;
    this.queue = new Queue((id) => this.open(id));
    this.desk = new Desk(this, signal);
    this.source = new Source((evidence) => this.#askAbout(evidence), signal);
    this.search = searchBox();
    this.search.oninput = debounce(() => this.#list({ ...this.queue.filter, text: this.search.value }), SEARCH_PAUSE_MS);
    this.actions = this.#actions();
    listenToKeys(this.actions, signal);
    on("saved", ({ entry, merged }) => this.take(entry, !merged), signal);
    on("arrival", (run) => this.#arrived(run), signal);
    addEventListener("focus", () => this.#currentId && this.#reload(this.#currentId), { signal });
  }

  async start(questionId) {
    const state = app.course.drafts || isDrafting() ? "draft" : "";
    this.element = this.#layout(state);
    this.element.addEventListener("shown", () => {
      if (this.desk.entry) this.queue.mark(this.#currentId);
      this.source.scrollToQuote();
      this.desk.element.focus();
    });
    const wanted = questionId && (await this.#fetch(questionId).catch(() => null));
    await this.#list({ state }, wanted?.course_id === app.course.id ? questionId : null);
  }

  latest(id) {
    return this.#loaded.get(id);
  }

  async open(id) {
    const cameFrom = this.#currentId;
    this.#currentId = id;
    const known = this.#loaded.has(id);
    const entry = known ? this.latest(id) : await this.#fetch(id);
    if (this.#currentId !== id || this.signal.aborted) return;
    this.queue.put(entry, cameFrom);
    this.queue.mark(id);
    this.#drawCounts();
    this.desk.show(entry);
    this.source.show(entry.question.source, entry.page);
    afterPaint(() => {
      if (this.#currentId !== id || this.signal.aborted) return;
      history.replaceState(null, "", `#review/${id}`);
      this.#readAhead(known && id);
    });
  }

  /** Take in an entry as the bank now has it. After her own save, the text boxes are left alone. */
  take(entry, ownSave = false) {
    this.#loaded.set(entry.id, entry);
    if (this.queue.has(entry.id)) this.queue.put(entry);
    if (this.desk.entry?.id !== entry.id) return;
    const before = this.desk.entry;
    if (ownSave || before.revision === entry.revision) this.desk.refresh(entry);
    else this.desk.show(entry);
    const { source } = entry.question;
    if (source?.quote !== before.question.source?.quote) this.source.show(source, entry.page);
  }

  /** A new question goes after the one that it came from, and opens unless she has moved on. */
  async add(entry, afterId) {
    this.take(entry);
    this.queue.put(entry, afterId);
    this.#refreshCounts();
    if (this.#currentId === afterId) await this.open(entry.id);
    else toast(t("question.added"), "good", button(t("open"), () => go("review", entry.id), { look: "small" }));
  }

  async bin() {
    const id = this.#currentId;
    await inOrder(() => post("many/bin", { ids: [id], binned: true }));
    const index = this.queue.indexOf(id);
    this.queue.remove(id);
    this.#loaded.delete(id);
    this.#refreshCounts();
    toast(t("bin.done"), "good", button(t("action.undo"), () => this.#unbin(id), { look: "small" }));
    await this.#openRow(this.queue.rows[index] ?? this.queue.rows.at(-1));
  }

  #actions() {
    const onQuestion = (action) => (argument) => this.desk.entry?.id === this.#currentId && action(argument);
    return {
      next: () => this.#step(1),
      previous: () => this.#step(-1),
      accept: onQuestion(() => this.#settle("accepted")),
      reject: onQuestion(() => this.#settle("rejected")),
      edit: onQuestion(() => this.desk.card.focus("stem")),
      flag: onQuestion(() => this.desk.flag()),
      markKey: onQuestion((index) => this.desk.card.markKey(index)),
      swap: onQuestion((index) => this.desk.swap(index)),
      undo: () => this.#undo(),
      write: () => this.#write(),
      leave: () => this.desk.element.focus({ preventScroll: true }),
      search: () => this.search.focus(),
      help: () => keysDialog(keyHelp()),
    };
  }

  #layout(state) {
    const action = (name, look, icon) => button(t(`action.${name}`), this.actions[name], { look, icon, key: KEYS[name] });
    const arrow = (name) => iconButton(name, t(`action.${name}`), this.actions[name], { key: KEYS[name] });
    const states = [["draft", t("review.drafts")], ["accepted", t("review.accepted")], ["", t("all")]];
    this.bar = h("div.actions", arrow("previous"), action("accept", "primary"), action("reject"), action("edit", "quiet"), action("flag", "quiet"), action("undo", "quiet"), arrow("next"));
    const list = h(
      "section.queue",
      h("header.stack.tight", tabs(states, state, (chosen) => this.#list({ ...this.queue.filter, state: chosen })), this.search),
      this.queue.element,
      h("footer", action("write", "", "add"), iconButton("keys", t("keys"), this.actions.help)),
    );
    return h("div.workbench", list, h("div", this.desk.element, this.bar), this.source.element);
  }

  async #list(filter, firstId) {
    await inOrder();
    if (!(await this.queue.load(filter))) return;
    this.#currentId = null;
    await (firstId ? this.open(firstId) : this.#openRow(this.queue.rows[0]));
  }

  #openRow(row) {
    if (row) return this.open(row.id);
    this.#currentId = null;
    if (!this.signal.aborted) history.replaceState(null, "", "#review");
    this.desk.showInstead(this.#nothingToShow());
    this.source.show(null, null);
    this.#drawCounts();
  }

  #nothingToShow() {
    const { rows, filter } = this.queue;
    if (isDrafting()) return empty("model", t("review.waiting"), t("review.waiting.hint"));
    if (!rows.length && filter.text) return empty("search", t("search.none"), t("search.none.hint"));
    if (!rows.length && !(app.course.accepted && filter.state === "draft")) {
      return empty("file", t("review.empty"), t("review.empty.hint"), link(t("draft.start"), "draft", ".primary"));
    }
    return empty("accept", t("review.done"), t("review.done.hint"), link(t("screen.export"), "export", ".primary"), link(t("draft.more"), "draft"));
  }

  #drawCounts() {
    const index = this.queue.indexOf(this.#currentId);
    this.desk.position.textContent = t("review.position", { number: index + 1, total: this.queue.total });
    this.element.classList.toggle("idle", !this.#currentId);
  }

  #step(by) {
    const { rows } = this.queue;
    const row = this.#currentId ? rows[this.queue.indexOf(this.#currentId) + by] : rows.at(by > 0 ? 0 : -1);
    return row && this.open(row.id);
  }

  /** The next question shows at once; the bank's answer follows. */
  #settle(state) {
    const entry = this.desk.entry;
    this.take({ ...entry, state });
    const { rows } = this.queue;
    const later = rows.slice(this.queue.indexOf(entry.id) + 1);
    const isDraft = (row) => row.state === "draft";
    this.actions.leave();
    this.#openRow(later.find(isDraft) ?? (entry.state === "draft" ? rows.find(isDraft) : later[0]));
    const save = async () => {
      this.take(await post(`questions/${entry.id}/settle`, { state }));
      this.#refreshCounts();
    };
    inOrder(save).catch((error) => {
      this.take({ ...this.latest(entry.id), state: entry.state }, true);
      throw error;
    });
  }

  async #undo() {
    const undone = await inOrder(() => post(inCourse("undo")));
    if (!undone.length) return toast(t("undo.none"), "plain");
    toast(t("undo.done"));
    if (undone.length > 1) return announce("redraw");
    await this.#reopen(undone[0]);
  }

  /** Not an undo: by the time she presses it, her last action may be another one. */
  async #unbin(id) {
    await inOrder(() => post("many/bin", { ids: [id], binned: false }));
    await this.#reopen(id);
  }

  async #reopen(id) {
    this.take(await inOrder(() => get(`questions/${id}`)));
    this.#refreshCounts();
    await this.open(id);
  }

  async #write() {
    await this.add(await inOrder(() => post(inCourse("questions"))), this.#currentId);
    this.desk.card.focus("stem");
  }

  async #askAbout(evidence) {
    const from = this.#currentId;
    await this.add(await postSlow(inCourse("questions/about"), { evidence, model: chosenModel() }), from);
  }

  async #arrived(run) {
    await this.queue.takeArrivals(run.id);
    if (!this.#currentId) return this.#openRow(this.queue.rows.find((row) => row.state === "draft"));
    this.#drawCounts();
    this.#readAhead();
  }

  async #fetch(id) {
    const entry = await get(`questions/${id}`);
    if (!this.#loaded.has(id)) this.#loaded.set(id, entry);
    return this.latest(id);
  }

  /** Another tab may have changed it. A reply that her own actions have overtaken is dropped. */
  async #reload(id) {
    const before = this.latest(id);
    const entry = await get(`questions/${id}`).catch(() => before);
    if (this.latest(id) === before && !unsaved.has(id)) this.take(entry);
  }

  /** Failures are left for the moment when she asks for that question. */
  async #readAhead(staleId) {
    const index = this.queue.indexOf(this.#currentId);
    const neighbours = this.queue.rows.slice(Math.max(index - 1, 0), index + 1 + READ_AHEAD);
    const missing = neighbours.filter(({ id }) => !this.#loaded.has(id));
    const nearEnd = index + 2 * READ_AHEAD > this.queue.rows.length;
    await Promise.allSettled([...missing.map(({ id }) => this.#fetch(id)), staleId && this.#reload(staleId), nearEnd && this.queue.loadMore()]);
  }
}
