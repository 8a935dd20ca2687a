// The instructions that a model gets. Her own version is used until she puts ours back.

import { get, put, remove } from "../api.js";
import { announce } from "../app.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge, button, card, dialog } from "../widgets.js";

/** A template opens with a comment whose first sentence says what it is for. */
const purposeOf = (text) => text.match(/^\{#([^#]*?[.?])\s/)?.[1];
const redraw = () => announce("redraw");

export async function prompts() {
  return card(t("settings.prompts"), h("p.muted", t("prompts.intro")), h("ul.lines", (await get("prompts")).map(line)));
}

function line({ name, text, overridden }) {
  const edit = () => {
    const box = h("textarea.code", { value: text, rows: 20, dir: "ltr", spellcheck: false, "aria-label": name });
    dialog(name, box, { submit: () => put("prompts", { name, text: box.value }).then(redraw), wide: true });
  };
  return h(
    "li",
    h("div.grow", h("strong", h("bdi", name)), h("div.muted.small", h("bdi", purposeOf(text)))),
    overridden && badge("info", t("prompt.yours")),
    overridden && button(t("prompt.reset"), () => remove("prompts", { name }).then(redraw), { look: "small" }),
    button(t("action.edit"), edit, { look: "small", icon: "edit" }),
  );
}
