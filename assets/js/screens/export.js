// Export: she picks the questions and her LMS, and sees what the file will hold before she takes it.

import { address, download, get, post } from "../api.js";
import { app, inCourse, refreshCourses, saveSetting } from "../app.js";
import { debounce, fill, h } from "../dom.js";
import { named, number, said, t } from "../i18n.js";
import { problemList } from "../questions.js";
import { inOrder } from "../review/saving.js";
import { bound, button, card, checkbox, choice, field, heading, link, notice, select, toast } from "../widgets.js";

const MOST_VERSIONS = 26;
const TYPING_PAUSE_MS = 300;

export async function build(examId) {
  await inOrder();
  const [targets, exams] = await Promise.all([get("export/targets"), get(inCourse("exams")), refreshCourses()]);
  const sets = questionSets(exams);
  const set = sets.find(({ id }) => id === Number(examId)) ?? sets[0];
  const target = targets.find(({ id }) => id === app.settings.target) ?? targets[0];
  return new Export(set, target).layout(sets, targets);
}

function questionSets(exams) {
  const { name, accepted, drafts } = app.course;
  const inState = (state) => get(inCourse("ids"), { state });
  const withDrafts = async () => (await Promise.all(["accepted", "draft"].map(inState))).flat().sort((a, b) => a - b);
  return [
    { label: t("export.accepted"), count: accepted, title: name, ids: () => inState("accepted") },
    drafts > 0 && { label: t("export.unreviewed"), count: accepted + drafts, title: name, ids: withDrafts },
    ...exams.map(({ id, name, question_ids: ids }) => ({ id, label: name, count: ids.length, title: name, ids: () => ids })),
  ].filter(Boolean);
}

class Export {
  #options = h("div.stack");
  #outcome = h("div.stack.tight", { "aria-live": "polite" });
  #steps = h("div.stack");
  #previews = 0;

  constructor(set, target) {
    Object.assign(this, { set, target });
    this.order = { title: set.title, instructions: "", versions: 1, seed: 0, answer_key: true };
    this.title = h("input", { dir: "auto", ...bound(this.order, "title") });
    this.download = button("", () => this.form.reportValidity() && this.#save(), { look: "primary.large" });
  }

  layout(sets, targets) {
    const chooseSet = (set) => {
      this.set = set;
      this.title.value = this.order.title = set.title;
      return this.#preview();
    };
    const chooseTarget = (target) => {
      this.target = target;
      this.#drawTarget();
      return saveSetting("target", target.id);
    };
    const setChoices = sets.map((set) => choice("set", set === this.set, () => chooseSet(set), h("span.grow", h("bdi", set.label)), h("span.muted", number(set.count))));
    const targetChoices = targets.map((target) => choice("target", target === this.target, () => chooseTarget(target), said(target.label)));
    const questions = card(t("export.which"), h("fieldset.stack.tight", { "aria-label": t("export.which") }, setChoices));
    const where = card(t("export.where"), h("fieldset.tiles", { "aria-label": t("export.where") }, targetChoices));
    const onsubmit = (event) => event.preventDefault();
    this.form = h("form.card", { onsubmit }, field(t("export.title"), this.title), this.#options, this.#outcome, this.download, this.#steps);
    this.#drawTarget();
    return h("div.page", heading(t("screen.export"), t("export.intro")), h("div.columns", h("div.stack", questions, where), this.form));
  }

  #drawTarget() {
    const { format, kind, steps, evidence } = this.target;
    const instructions = field(t("export.instructions"), h("textarea", { rows: 2, dir: "auto", ...bound(this.order, "instructions") }));
    fill(this.#options, ["docx", "html", "qti12"].includes(format) && instructions, format === "docx" && this.#printing());
    fill(
      this.#steps,
      h("h3", t("export.steps")),
      h("ol.steps", steps.map((step) => h("li", said(step)))),
      evidence && h("p.muted.small", said(evidence)),
    );
    this.download.textContent = t("export.download", { kind: named("kind_of_file", format, kind) });
    return this.#preview();
  }

  #printing() {
    const again = debounce(() => this.form.checkValidity() && this.#preview(), TYPING_PAUSE_MS);
    const box = (name, min, max) => h("input", { type: "number", required: true, min, max, ...bound(this.order, name, again) });
    return [
      h("div.pair", field(t("export.versions"), box("versions", 1, MOST_VERSIONS)), field(t("seed"), box("seed", 0, 2 ** 31))),
      checkbox(t("export.keys"), this.order.answer_key, (wanted) => (this.order.answer_key = wanted)),
    ];
  }

  async #request() {
    return { ids: await this.set.ids(), order: { ...this.order, format: this.target.format } };
  }

  async #preview() {
    const preview = ++this.#previews;
    const show = (possible, ...content) => {
      if (preview !== this.#previews) return;
      this.download.disabled = !possible;
      fill(this.#outcome, content);
    };
    if (!this.set.count) return show(false, notice("warn", t("export.nothing"), link(t("screen.review"), "review")));
    try {
      const { count, problems } = await post("export/preview", await this.#request());
      const total = this.set.count;
      show(true, notice(count === total ? "good" : "warn", t("export.holds", { count, total })), problemList(problems));
    } catch (error) {
      show(false, notice("bad", error.message));
    }
  }

  async #save() {
    toast(t("export.saved", { name: await download(address("export/file"), await this.#request()) }));
  }
}
