// Settings, one part at a time.

import { announce, app, applySettings, go, saveSetting } from "../app.js";
import { h } from "../dom.js";
import { LANGUAGES, t } from "../i18n.js";
import { backups } from "../settings/backups.js";
import { courses } from "../settings/courses.js";
import { models } from "../settings/models.js";
import { phrase } from "../settings/phrase.js";
import { prompts } from "../settings/prompts.js";
import { card, field, heading, notice, select, tabs } from "../widgets.js";

const PARTS = { look, models, courses, prompts, phrase, backups };

export async function build(argument) {
  if (app.bankProblem) {
    return h("div.page", heading(t("bank.unusable"), t("bank.unusable.hint")), notice("bad", app.bankProblem), await backups());
  }
  const part = Object.hasOwn(PARTS, argument) ? argument : "look";
  const parts = Object.keys(PARTS).map((name) => [name, t(`settings.${name}`)]);
  const menu = tabs(parts, part, (name) => go("settings", name), ".down");
  const content = h("div.stack", await PARTS[part]());
  return h("div.page", heading(t("screen.settings"), t("settings.intro")), h("div.columns.narrow-first", menu, content));
}

function look() {
  const setting = (name, choices) => {
    const onchange = async ({ target }) => {
      await saveSetting(name, target.value);
      await applySettings();
      announce("redraw");
    };
    return field(t(`settings.${name}`), select([["", t("automatic")], ...choices], app.settings[name] ?? "", { onchange }));
  };
  const themes = ["light", "dark"].map((theme) => [theme, t(`theme.${theme}`)]);
  const fields = h("div.pair", setting("language", Object.entries(LANGUAGES)), setting("theme", themes));
  return card(t("settings.look"), fields, h("p.muted", t("settings.language.hint")));
}
