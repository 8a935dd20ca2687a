// Draft: the course's material on one side, what to ask for on the other.

import { startRun } from "../activity.js";
import { app } from "../app.js";
import { h } from "../dom.js";
import { Material } from "../draft/material.js";
import { ModelChoice } from "../draft/model.js";
import { number, size, t } from "../i18n.js";
import { levelChoices } from "../questions.js";
import { bound, button, field, heading, select } from "../widgets.js";

const MOST_QUESTIONS = 1000;
// What she last asked for is offered again, apart from what concerns particular material.
const usual = { count: 10, level: "", strategy: "staged", examples: 3, temperature: null, top_p: 0.95, seed: 0 };

export async function build(_argument, signal) {
  const scope = { pages: "", topic: "", keywords: "" };
  const start = button(t("draft.start"), () => form.reportValidity() && draft(), { look: "primary.large" });
  const model = new ModelChoice(() => {
    const { installed, download_size: bytes } = model.chosen;
    start.textContent = installed ? t("draft.start") : t("draft.download", { size: size(bytes) });
  });
  const material = new Material(() => model.load(material.chosen[0]?.language));

  async function draft() {
    await material.ready;
    if (!material.chosen.length) throw new Error(t("material.needed"));
    const keywords = scope.keywords.split("\n").map((line) => line.trim()).filter(Boolean);
    const request = { ...usual, ...scope, keywords, sections: await material.sections(), model: model.chosen.name };
    const ids = material.chosen.map(({ id }) => id);
    const course = app.course;
    await model.makeReady();
    await startRun(course, ids, request, !signal.aborted);
  }

  const form = h(
    "form.card",
    { onsubmit: (event) => event.preventDefault() },
    h("h2", t("draft.questions")),
    h(
      "div.pair",
      field(t("draft.count"), numberBox("count", { min: 1, max: MOST_QUESTIONS })),
      field(t("facet.level"), select(levelChoices(t("level.mixed")), usual.level, bound(usual, "level"))),
    ),
    scopeFields(scope),
    model.element,
    advancedFields(),
    h("div.stack.stays", start),
  );
  await material.load();
  await model.load(material.chosen[0]?.language);
  return h("div.page", heading(t("draft.title"), t("draft.intro")), h("div.columns", material.element, form));
}

const numberBox = (name, limits) => h("input", { type: "number", required: true, ...limits, ...bound(usual, name) });

function scopeFields(scope) {
  return h(
    "details",
    h("summary", t("draft.scope")),
    h(
      "div.stack",
      h(
        "div.pair",
        field(t("draft.pages"), h("input", { placeholder: "3-9, 12", dir: "ltr", ...bound(scope, "pages") })),
        field(t("draft.topic"), h("input", { dir: "auto", ...bound(scope, "topic") })),
      ),
      field(t("draft.keywords"), h("textarea", { rows: 3, dir: "auto", ...bound(scope, "keywords") }), t("draft.keywords.hint")),
    ),
  );
}

function advancedFields() {
  const strategies = app.choices.strategies.map((name) => [name, t(`strategy.${name}`)]);
  const counts = [1, 3, 5].map((count) => [count, number(count)]);
  const examples = select(counts, usual.examples, { ...bound(usual, "examples"), disabled: usual.strategy !== "few-shot" });
  const strategy = bound(usual, "strategy", () => (examples.disabled = usual.strategy !== "few-shot"));
  return h(
    "details",
    h("summary", t("draft.advanced")),
    h(
      "div.pair",
      field(t("draft.strategy"), select(strategies, usual.strategy, strategy)),
      field(t("draft.examples"), examples),
      field(t("draft.temperature"), numberBox("temperature", { min: 0, max: 2, step: "any", required: false, placeholder: t("automatic") })),
      field(t("draft.top_p"), numberBox("top_p", { min: 0.01, max: 1, step: "any" })),
      field(t("seed"), numberBox("seed", { min: 0, max: 2 ** 31 })),
    ),
  );
}
