// Under the question: what is known of its quality, and the details that an LMS or a filter uses.

import { app } from "../app.js";
import { h } from "../dom.js";
import { named, percent, separated, t } from "../i18n.js";
import { flagName, levelChoices, splitTags } from "../questions.js";
import { badge, checkbox, field, select } from "../widgets.js";

const INDEX_TONES = ["bad", "bad", "warn", "good"];

let detailsOpen = false;

const indexBadge = (index) => badge(INDEX_TONES[index], t("rubric.index", { index }));
const checkName = (rule) => named("check", rule, flagName(rule));
const fact = (name, ...value) => [h("dt", name), h("dd.row", value)];

function checkBadge(rule, { flags, checked, dismissed }) {
  const name = checkName(rule);
  if (flags.some((flag) => flag.rule === rule)) return badge("warn", t("check.doubt", { name }));
  if (dismissed.includes(rule)) return badge("plain", t("check.dismissed", { name }));
  return checked.includes(rule) && badge("good", t("check.passed", { name }));
}

export function quality({ question, estimate, verdict }) {
  const { origin, difficulty, checked } = question;
  const unchecked = app.choices.model_checks.filter((rule) => !checked.includes(rule));
  const madeBy = origin && (origin.writer === "rules" ? t("origin.rules") : separated(origin.model, named("strategy", origin.strategy)));
  return [
    fact(t("rubric.estimate"), indexBadge(estimate)),
    fact(t("rubric.verdict"), verdict === null ? h("span.muted", t("rubric.none")) : indexBadge(verdict)),
    checked.length > 0 && fact(t("check.title"), checked.map((rule) => checkBadge(rule, question))),
    unchecked.length > 0 && fact(t("check.not"), h("span.muted", separated(...unchecked.map(checkName)))),
    difficulty !== null && fact(t("difficulty"), percent(difficulty), h("span.muted", t("difficulty.note"))),
    madeBy && fact(t("origin"), h("bdi.muted", { title: JSON.stringify(origin) }, madeBy)),
  ];
}

/** Most questions are settled with this closed, so its fields are made only when it opens. */
export function details(question, edit) {
  const element = h("details", { open: detailsOpen }, h("summary", t("details")), detailsOpen && fields(question, edit));
  element.ontoggle = () => {
    detailsOpen = element.open;
    if (element.open && element.childElementCount === 1) element.append(fields(question, edit));
  };
  return element;
}

function fields(question, edit) {
  const text = (name) =>
    h("input", { name, value: question[name], dir: "auto", oninput: ({ target }) => edit({ [name]: target.value }) });
  const listed = (name, choices) =>
    select(choices, question[name], { name, onchange: ({ target }) => edit({ [name]: target.value }) });
  const points = h("input", { name: "points", type: "number", min: 0, step: "any", required: true, value: question.points });
  points.oninput = () => points.validity.valid && edit({ points: points.valueAsNumber });
  const tags = h("input", { name: "tags", value: question.tags.join(", "), dir: "auto" });
  tags.oninput = () => edit({ tags: splitTags(tags.value) });
  const category = (name, values) =>
    listed(name, [...new Set(["", ...values, question[name]])].map((value) => [value, named(name, value) || "—"]));
  return h(
    "div.details",
    field(t("points"), points),
    field(t("facet.level"), listed("level", levelChoices("—"))),
    field(t("tags"), tags),
    field(t("facet.question_type"), category("question_type", app.choices.question_types)),
    field(t("facet.subject"), category("subject", app.choices.subjects)),
    field(t("question.name"), text("name")),
    field(t("question.category"), text("category")),
    checkbox(t("question.shuffle"), question.shuffle, (shuffle) => edit({ shuffle })),
  );
}
