// Choosing who writes the questions. The first start shows the choice open, with a recommendation.

import { postSlow } from "../activity.js";
import { get } from "../api.js";
import { app, saveSetting } from "../app.js";
import { fill, h } from "../dom.js";
import { languageList, said, separated, size, t } from "../i18n.js";
import { badge, choice } from "../widgets.js";

export const NO_MODEL = { name: "none", installed: true, languages: [], size: 0 };

export const modelTitle = ({ name }) => (name === NO_MODEL.name ? t("model.none") : name);

export function modelText(model) {
  const purpose = model === NO_MODEL ? t("purpose.none") : said(model.purpose);
  return h("div.muted.small", separated(h("bdi", purpose), languageList(model.languages)));
}

export class ModelChoice {
  element = h("details", { open: !app.settings.model });
  chosen = NO_MODEL;
  #picked = app.settings.model;
  #summary = h("summary");

  constructor(changed) {
    this.changed = changed;
  }

  async load(language) {
    const { models, recommended } = await get("models", { language });
    const offered = [...models.filter((model) => model.kind === "language"), NO_MODEL]
      .filter(({ name, installed }) => installed || name === recommended || name === this.#picked)
      .toSorted((a, b) => (b.name === recommended) - (a.name === recommended) || b.size - a.size);
    // Nothing is downloaded unasked: until she picks, the best model that is already here writes.
    this.#choose(offered.find(({ name }) => name === this.#picked) ?? offered.find((model) => model.installed));
    const options = offered.map((model) => this.#option(model, model.name === recommended));
    const more = h("a.small", { href: "#settings/models" }, t("model.more"));
    fill(this.element, this.#summary, h("fieldset.stack.tight", { "aria-label": t("model") }, options, more));
  }

  async makeReady() {
    const { name, installed } = this.chosen;
    if (!installed) await postSlow("models/get", { name });
    await saveSetting("model", name);
  }

  #choose(model) {
    this.chosen = model;
    this.#summary.textContent = t("model.chosen", { name: modelTitle(model) });
    this.changed();
  }

  #option(model, isRecommended) {
    const pick = () => {
      this.#picked = model.name;
      this.#choose(model);
    };
    return choice(
      "model",
      model === this.chosen,
      pick,
      h("div.grow", h("div.row", h("strong", modelTitle(model)), isRecommended && badge("info", t("model.recommended"))), modelText(model)),
      model.installed ? badge("good", t("model.ready")) : badge("plain", t("model.download", { size: size(model.download_size) })),
    );
  }
}
