// The question as a student will see it. Every word of it can be typed over where it stands.

import { app } from "../app.js";
import { fill, h, icon, marked } from "../dom.js";
import { directionOfText, named, t, wordsIn } from "../i18n.js";
import { flagName } from "../questions.js";
import { button, iconButton, select } from "../widgets.js";
import { spareDialog } from "./dialogs.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MODES = ["choice", "several", "gap-fill", "true-false"];
const MIN_OPTIONS = 2;
const MOST_SPARES = 4;
const SPARES_ROOM = 70; // Characters. Whole sentences would push the rest of the card out of sight.
const blankOption = (text = "") => ({ text, correct: false, feedback: "", weight: null });

let showsOptionFeedback = false;

/** `name` lets the focus find its way back after the card is drawn anew. */
function editable(look, name, label, value, changed, placeholder = label) {
  const copy = h("div", { "aria-hidden": true }, value);
  const box = h("textarea", { name, value, placeholder, rows: 1, "aria-label": label });
  const mark = (spans) => fill(copy, marked(box.value, spans));
  box.oninput = () => {
    mark([]);
    changed(box.value);
  };
  return { element: h(`div.editable${look}`, copy, box), box, mark };
}

export class Card {
  element = h("section.card.question", { "aria-label": t("question") });
  #places = [];
  #editing = false;

  /** `actions` has edit(changes), swap(option, spare), fix(flag), dismiss(rule) and showRepeat(). */
  constructor(question, actions) {
    this.question = question;
    this.actions = actions;
    const keys = question.options.filter((option) => option.correct).length;
    this.mode = keys > 1 ? "several" : question.kind;
    this.element.oninput = this.element.onpointerup = () => (this.#editing = true);
    this.element.onkeydown = (event) => this.#skipButtons(event);
    this.#draw();
  }

  focus(name) {
    const box = this.element.querySelector(`[name="${name}"]`);
    box?.focus();
    this.#editing = true;
    if (box?.type === "textarea") box.setSelectionRange(box.value.length, box.value.length);
  }

  /** Put each flag under the stem or option that it concerns, and mark its words there. */
  showFlags(flags) {
    this.question = { ...this.question, flags };
    for (const [index, { list, box, mark }] of this.#places.entries()) {
      // An empty box speaks for itself, and a new question should not open with a warning on every line.
      const here = flags.filter((flag) => (flag.option ?? -1) + 1 === index && (box.value || flag.by !== "rule"));
      mark(here.map((flag) => flag.span).filter(Boolean));
      const shows = JSON.stringify(here);
      if (list.dataset.shows !== shows) fill(list, here.map((flag) => this.#flag(flag))).dataset.shows = shows;
    }
  }

  markKey(index) {
    if (index >= this.question.options.length) return;
    const several = this.mode === "several";
    const isKey = (option, at) => (at === index ? !(several && option.correct) : several && option.correct);
    this.#reshape(this.question.options.map((option, at) => ({ ...option, correct: isKey(option, at), weight: null })));
  }

  /** While she edits, Tab goes from text to text: on a button between, her next letters would be shortcuts. */
  #skipButtons(event) {
    const boxes = [...this.element.querySelectorAll("textarea")];
    const at = boxes.indexOf(event.target);
    const next = at >= 0 && boxes[at + (event.shiftKey ? -1 : 1)];
    if (event.key === "Escape" || (event.key === "Tab" && !next)) this.#editing = false;
    if (event.key !== "Tab" || !this.#editing) return;
    event.preventDefault();
    this.focus(next.name);
  }

  #edit(changes) {
    this.question = { ...this.question, ...changes };
    this.actions.edit(changes);
  }

  #reshape(options, more = {}) {
    const focused = this.element.contains(document.activeElement) && document.activeElement.name;
    this.#edit({ options, ...more });
    this.#draw();
    if (focused) this.focus(focused);
  }

  #editOption(index, changes) {
    this.#edit({ options: this.question.options.with(index, { ...this.question.options[index], ...changes }) });
  }

  async #setMode(mode) {
    this.mode = mode;
    const first = this.question.options.findIndex((option) => option.correct);
    let options = this.question.options.map((option, index) =>
      mode === "several" ? option : { ...option, correct: index === first, weight: null },
    );
    if (mode === "true-false") {
      const words = await wordsIn(this.question.language);
      options = [{ ...blankOption(words.true), correct: true }, blankOption(words.false)];
    }
    this.#reshape(options, { kind: mode === "several" ? "choice" : mode });
  }

  #draw() {
    const { stem, options, feedback, spares, language } = this.question;
    const wording = h("div.stack.tight", { dir: directionOfText(stem), lang: language });
    const stemBox = editable(".stem", "stem", t("question.stem"), stem, (text) => {
      wording.dir = directionOfText(text);
      this.#edit({ stem: text });
    });
    const feedbackBox = editable(".note", "feedback", t("question.feedback"), feedback, (text) => this.#edit({ feedback: text }), t("question.feedback.hint"));
    feedbackBox.element.dir = directionOfText(feedback || stem);
    this.#places = [];
    fill(wording, stemBox.element, this.#flagList(stemBox), options.map((option, index) => this.#option(option, index)));
    fill(
      this.element,
      wording,
      spares.length > 0 && this.mode !== "true-false" && this.#spares(),
      this.#optionTools(),
      h("h3", t("question.feedback")),
      feedbackBox.element,
    );
    this.showFlags(this.question.flags);
  }

  #flagList({ box, mark }) {
    const list = h("div.flags.stack.tight", { dir: document.documentElement.dir, lang: document.documentElement.lang });
    this.#places.push({ list, box, mark });
    return list;
  }

  #option(option, index) {
    const { options, spares } = this.question;
    const values = { letter: LETTERS[index] ?? index + 1, spare: spares[0] };
    const text = editable("", `option-${index}`, t("option", values), option.text, (text) => this.#editOption(index, { text }));
    const feedback = editable(".note", `feedback-${index}`, t("option.feedback", values), option.feedback, (feedback) => this.#editOption(index, { feedback }));
    const key = h("input", {
      type: this.mode === "several" ? "checkbox" : "radio",
      name: `key-${index}`,
      checked: option.correct,
      "aria-label": t("option.key", values),
      onchange: () => this.markKey(index),
    });
    const canSwap = !option.correct && spares.length > 0 && this.mode !== "true-false";
    return h(
      option.correct ? "div.option.key" : "div.option",
      h("label", { title: t("option.key", values) }, key, values.letter),
      text.element,
      h(
        "div.tools",
        canSwap && iconButton("swap", t("option.swap", values), () => this.actions.swap(index), { name: `swap-${index}` }),
        options.length > MIN_OPTIONS && iconButton("close", t("option.remove", values), () => this.#reshape(this.question.options.toSpliced(index, 1))),
      ),
      (showsOptionFeedback || option.feedback !== "") && feedback.element,
      this.#flagList(text),
    );
  }

  #spares() {
    const spare = (text, at) => {
      const place = () => spareDialog(text, this.question.options, (option) => this.actions.swap(option, at));
      return button(h("bdi", text), place, { look: "quiet.small" });
    };
    const shown = this.question.spares.filter((_, at, all) => at < MOST_SPARES && all.slice(0, at).join("").length < SPARES_ROOM);
    return h("div.spares", h("span.muted.small", t("question.spares")), shown.map(spare));
  }

  #optionTools() {
    const count = this.question.options.length;
    const add = () => {
      this.#reshape([...this.question.options, blankOption()]);
      this.focus(`option-${count}`);
    };
    const toggleFeedback = () => {
      showsOptionFeedback = !showsOptionFeedback;
      this.#draw();
      this.focus(showsOptionFeedback ? "feedback-0" : "each-feedback");
    };
    const full = count >= app.choices.max_options || this.mode === "true-false";
    const modes = MODES.map((mode) => [mode, t(`kind.${mode}`)]);
    return h(
      "div.row",
      button(t("option.add"), add, { look: "quiet.small", icon: "add", disabled: full }),
      button(t("option.feedback.each"), toggleFeedback, { look: "quiet.small", name: "each-feedback", "aria-pressed": showsOptionFeedback }),
      h("span.grow"),
      select(modes, this.mode, { className: "small", name: "kind", "aria-label": t("kind"), onchange: ({ target }) => this.#setMode(target.value) }),
    );
  }

  #flag(flag) {
    const name = flagName(flag.rule);
    return h(
      flag.by === "teacher" ? "div.notice.bad" : "div.notice.warn",
      icon({ teacher: "flag", model: "model", rule: "warning" }[flag.by]),
      h("span.grow", h("strong", name), " ", h("bdi", flag.by === "model" ? named("doubt", flag.rule, flag.message) : flag.message)),
      flag.fix && button(h("bdi", flag.fix), () => this.actions.fix(flag), { look: "small" }),
      flag.rule === "duplicate-question" && button(t("open"), this.actions.showRepeat, { look: "small" }),
      iconButton("close", t("flag.dismiss", { name }), () => this.actions.dismiss(flag.rule)),
    );
  }
}
