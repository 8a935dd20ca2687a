// Keywords to a question: a form's label and the kind of answer become a well-formed prompt.

import { post } from "../api.js";
import { app } from "../app.js";
import { fill, h } from "../dom.js";
import { LANGUAGES, t } from "../i18n.js";
import { bound, card, field, notice, select } from "../widgets.js";

const PHRASED = ["en", "pl"];

export function phrase() {
  const { lang } = document.documentElement;
  const request = { keywords: "", kind: app.choices.answer_kinds[0], language: PHRASED.includes(lang) ? lang : "en" };
  const result = h("div.stack", { "aria-live": "polite" });
  const onsubmit = async (event) => {
    event.preventDefault();
    fill(result, notice("good", await post("phrase", request)));
  };
  const list = (name, choices) => select(choices, request[name], bound(request, name));
  const form = h(
    "form.row.bottom",
    { onsubmit },
    h("div.grow", field(t("phrase.keywords"), h("input", { required: true, dir: "auto", ...bound(request, "keywords") }))),
    field(t("phrase.kind"), list("kind", app.choices.answer_kinds.map((kind) => [kind, t(`answer.${kind}`)]))),
    field(t("language"), list("language", PHRASED.map((code) => [code, LANGUAGES[code]]))),
    h("button.primary", t("phrase.make")),
  );
  return card(t("settings.phrase"), h("p.muted", t("phrase.intro")), form, result);
}
