// Getting, choosing, testing and removing models, and what the doctor finds.

import { postSlow } from "../activity.js";
import { get, post } from "../api.js";
import { announce, app, chosenModel, inCourse, saveSetting } from "../app.js";
import { fill, h } from "../dom.js";
import { modelText, modelTitle, NO_MODEL } from "../draft/model.js";
import { LANGUAGES, size, t } from "../i18n.js";
import { badge, button, card, confirmFirst, field, iconButton, notice, select, waiting } from "../widgets.js";

const redraw = () => location.hash === "#settings/models" && announce("redraw");

export async function models() {
  const language = (await get(inCourse("documents")))[0]?.language || document.documentElement.lang;
  const { models, recommended } = await get("models", { language });
  const list = (items) => h("ul.lines", items.map((model) => line(model, model.name === recommended)));
  const writers = models.filter(({ kind }) => kind === "language");
  const installed = writers.filter((model) => model.installed);
  return [
    card(t("settings.models"), h("p.muted", t("models.intro")), list([NO_MODEL, ...writers]), ownFile()),
    installed.length > 0 && trials(installed, language),
    card(t("models.encoders"), h("p.muted", t("models.encoders.intro")), list(models.filter(({ kind }) => kind === "encoder"))),
    doctor(),
  ];
}

function line(model, isRecommended) {
  const { name, installed, kind } = model;
  const forget = async () => {
    await post("models/remove", { name });
    if (chosenModel() === name) await saveSetting("model", "");
    redraw();
  };
  const use = button(t("model.use"), () => saveSetting("model", name).then(redraw), { look: "small" });
  const fetch = () => button(t("model.download", { size: size(model.download_size) }), () => postSlow("models/get", { name }).then(redraw), { look: "small", icon: "download" });
  const title = h(
    "div.row",
    h("strong", modelTitle(model)),
    isRecommended && badge("info", t("model.recommended")),
    installed && model.size > 0 && h("span.muted.small", size(model.size)),
  );
  const inUse = kind === "encoder" || app.settings.model === name;
  return h(
    "li",
    h("div.grow", title, modelText(model)),
    !installed ? fetch() : inUse ? badge("good", t(kind === "encoder" ? "model.ready" : "model.in_use")) : use,
    (model.size > 0 ? installed : model !== NO_MODEL) && iconButton("bin", t("model.remove", model), () => confirmFirst(t("remove"), t("model.remove.ask", model), forget)),
  );
}

function ownFile() {
  const path = h("input", { dir: "ltr", placeholder: "…/model.gguf" });
  // "Copy as path" on Windows adds quotes.
  const add = () => post("models/add", { path: path.value.trim().replace(/^"|"$/g, "") }).then(redraw);
  return h("div.row.bottom", h("div.grow", field(t("model.own"), path)), button(t("add"), add));
}

function trials(installed, language) {
  const names = installed.map(({ name }) => name);
  const name = select(names.map((name) => [name, name]), names.includes(chosenModel()) ? chosenModel() : names[0]);
  const tongue = select(Object.entries(LANGUAGES), language in LANGUAGES ? language : "en");
  const result = h("div.stack.tight", { "aria-live": "polite" });
  const ask = (path) => () =>
    showWork(result, async () => {
      const lines = await postSlow(path, { name: name.value, language: tongue.value });
      return [lines].flat().map((text) => notice("plain", text));
    });
  const controls = [field(t("model"), name), field(t("language"), tongue), button(t("model.test"), ask("models/test")), button(t("model.backend"), ask("models/backend"))];
  return card(t("models.trial"), h("p.muted", t("models.trial.intro")), h("div.row.bottom", controls), result);
}

function doctor() {
  const result = h("div.stack", { "aria-live": "polite" });
  const finding = ({ name, ok, detail, cure }) =>
    h("li", h("div.grow.text", { dir: "ltr" }, h("strong", name), " ", detail, cure && h("div.muted", cure)), badge(ok ? "good" : "warn", t(ok ? "doctor.ok" : "doctor.trouble")));
  const examine = () => showWork(result, async () => h("ul.lines", (await post("doctor")).map(finding)));
  return card(t("doctor"), h("div.row", h("p.muted.grow", t("doctor.intro")), button(t("doctor.run"), examine)), result);
}

async function showWork(element, work) {
  fill(element, waiting(t("working")));
  fill(element, await work().catch((error) => !error.cancelled && notice("bad", error.message)));
}
