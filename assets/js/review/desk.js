// The middle of the workbench: one question, and what can be done to it.

import { postSlow } from "../activity.js";
import { get, post } from "../api.js";
import { chosenModel, on } from "../app.js";
import { fill, h, icon } from "../dom.js";
import { t } from "../i18n.js";
import { preview, stateBadge } from "../questions.js";
import { badge, button, iconButton, notice, toast } from "../widgets.js";
import { details, quality } from "./about.js";
import { Card } from "./card.js";
import { flagDialog, historyDialog } from "./dialogs.js";
import { discard, edit, inOrder, keepMine, saveState, unsaved, withEdits } from "./saving.js";

const SAVE_LOOKS = { saved: ["good", "accept"], saving: ["plain", "history"], failed: ["bad", "warning"] };

export class Desk {
  element = h("div.desk", { tabIndex: -1 });
  entry = null;
  position = h("h1.position");
  #state = h("span.row");
  #saveState = h("span", { role: "status" });
  #trouble = h("div.stack");
  #quality = h("dl.facts");

  /** `bench` has latest(id), open(id), take(entry), add(entry, afterId) and bin(). */
  constructor(bench, signal) {
    this.bench = bench;
    on("saving", () => this.#drawSaveState(), signal);
    on("refused", (id) => this.#refused(id), signal);
    this.#drawSaveState();
  }

  showInstead(content) {
    this.entry = null;
    fill(this.element, content);
  }

  show(entry) {
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    const sameQuestion = this.entry?.id === entry.id;
    const scrollTop = sameQuestion ? this.element.scrollTop : 0;
    const onEdit = (changes) => edit(this.entry, changes);
    this.card = new Card(withEdits(entry), {
      edit: onEdit,
      swap: (option, spare) => this.swap(option, spare),
      fix: ({ rule, option }) => this.#change("fix", { rule, option }),
      showRepeat: () => this.bench.open(this.entry.similar[0]),
      dismiss: (rule) => this.#change("dismiss", { rule }),
    });
    this.refresh(entry);
    const about = h("section.card", this.#quality, details(withEdits(entry), onEdit));
    fill(this.element, this.#header(), this.#trouble, this.card.element, this.#modelHelp(), about);
    this.element.scrollTop = scrollTop;
    if (focused) this.#refocus(sameQuestion && focused);
  }

  /** Everything but the text boxes, which she may be typing in. */
  refresh(entry) {
    this.entry = entry;
    if (!unsaved.has(entry.id)) this.card.showFlags(entry.question.flags);
    fill(this.#state, entry.binned ? badge("bad", t("bin")) : stateBadge(entry.state));
    fill(this.#quality, quality(entry));
    this.#drawTrouble();
  }

  swap(option, spare = 0) {
    return this.#change("swap", { option, spare });
  }

  flag() {
    flagDialog((aspect, note) => this.#change("flag", { aspect, note }));
  }

  /** A quick change made by the studio, on the version that her own edits have led to. */
  async #change(action, body) {
    const { id } = this.entry;
    const request = () => post(`questions/${id}/${action}`, { revision: this.bench.latest(id).revision, ...body });
    const outdated = (error) => {
      if (error.current) this.bench.take(error.current);
      throw error;
    };
    this.bench.take(await inOrder(request).catch(outdated));
  }

  /** A model may take a while, so saving goes on meanwhile. The bank refuses its reply if she has edited since. */
  async #ask(action) {
    const { id } = this.entry;
    await inOrder();
    try {
      const entry = await postSlow(`questions/${id}/${action}`, { model: chosenModel() });
      if (entry.id === id) this.bench.take(entry);
      else this.bench.add(entry, id);
      if (action === "check" && !entry.question.checked.length) toast(t("check.unable"), "warn");
    } catch (error) {
      if (!error.current) throw error;
      toast(t("model.late"), "warn");
    }
  }

  #header() {
    const history = async () => {
      const { id } = this.entry;
      const versions = await inOrder(() => get(`questions/${id}/history`));
      historyDialog(versions, (earlier) => this.#change("restore", { earlier }));
    };
    const tools = [iconButton("history", t("history"), history), iconButton("bin", t("action.bin"), () => this.bench.bin())];
    return h("div.row.desk-top", this.position, this.#state, h("span.grow"), this.#saveState, tools);
  }

  #modelHelp() {
    const helper = (action, needsModel) => {
      const disabled = needsModel && chosenModel() === "none";
      const title = disabled ? t("model.needed") : undefined;
      return button(t(`help.${action}`), () => this.#ask(action), { look: "small", icon: "model", name: action, disabled, title });
    };
    return h("div.row.helpers", helper("distractors"), helper("reword", true), helper("another"), helper("check", true));
  }

  #refocus(earlier) {
    const again = earlier?.name && this.element.querySelector(`[name="${earlier.name}"]`);
    (again || this.element).focus({ preventScroll: true });
    if (again?.type === "textarea") again.setSelectionRange(earlier.selectionStart, earlier.selectionEnd);
  }

  #drawSaveState() {
    const state = saveState();
    if (this.#saveState.dataset.state === state) return;
    const [tone, name] = SAVE_LOOKS[state];
    this.#saveState.dataset.state = state;
    fill(this.#saveState, icon(name), t(`save.${state}`)).className = `save-state ${tone}`;
  }

  #refused(id) {
    if (id === this.entry?.id) this.#drawTrouble();
    else toast(t("save.elsewhere"), "bad", button(t("open"), () => this.bench.open(id), { look: "small" }));
  }

  #drawTrouble() {
    const { id } = this.entry;
    const { theirs, error } = unsaved.get(id) ?? {};
    if (!theirs && !error) return fill(this.#trouble);
    const giveUp = async () => {
      discard(id);
      this.entry = { ...this.entry, revision: null };
      this.bench.take(await get(`questions/${id}`));
    };
    const keep = button(t(theirs ? "conflict.mine" : "retry"), () => keepMine(id), { look: "small" });
    const drop = button(t(theirs ? "conflict.theirs" : "save.discard"), giveUp, { look: "small" });
    const message = notice("bad", theirs ? t("conflict") : error, keep, drop);
    fill(this.#trouble, h("div.card", { role: "alert" }, message, theirs && preview(theirs.question)));
  }
}
