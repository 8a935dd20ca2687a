// The workbench's dialogs: her own verdict, placing a spare, a question's history, and the keys.

import { app } from "../app.js";
import { h } from "../dom.js";
import { moment, named, separated, t } from "../i18n.js";
import { flagName, preview } from "../questions.js";
import { badge, button, choice, dialog, field } from "../widgets.js";

/** F, a digit and Enter are enough. */
export function flagDialog(submit) {
  const { aspects } = app.choices;
  const note = h("input", { dir: "auto" });
  const choices = aspects.map((aspect, index) =>
    choice("aspect", index === 0, null, h("span.grow", h("strong", flagName(aspect)), h("div.muted.small", t(`defect.${aspect}`))), h("kbd", { "aria-hidden": true }, index + 1)),
  );
  const radios = choices.map((label) => label.control);
  const onkeydown = (event) => {
    const radio = radios[event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1] - 1];
    if (!radio) return;
    event.preventDefault();
    radio.checked = true;
    note.focus();
  };
  const content = [h("fieldset.stack.tight", { onkeydown, "aria-label": t("flag.title") }, choices), field(t("flag.note"), note)];
  const chosen = () => aspects[radios.findIndex((radio) => radio.checked)];
  dialog(t("flag.title"), content, { submit: () => submit(chosen(), note.value.trim()), label: t("action.flag") });
}

export function spareDialog(spare, options, swap) {
  const line = ({ text, correct }, index) =>
    !correct && button(h("bdi", text || t("question.blank")), () => swap(index).then(() => element.close()), { icon: "swap", look: "long" });
  const element = dialog(t("spare.place", { spare }), h("div.stack.tight", options.map(line)));
}

export function historyDialog(versions, restore) {
  const line = (version) =>
    h(
      "li",
      h("div.grow.stack.tight", h("span.muted.small", separated(named("made", version.action), moment(version.saved_at * 1000))), preview(version.question)),
      version.current ? badge("info", t("history.current")) : button(t("restore"), () => restore(version.revision).then(() => element.close())),
    );
  const element = dialog(t("history"), h("ul.lines.scroll.tall", versions.map(line)), { wide: true });
}

export function keysDialog(keys) {
  const lines = keys.map(([key, meaning]) => [h("dt", h("kbd", { dir: "ltr" }, key)), h("dd", meaning)]);
  dialog(t("keys"), [h("dl.facts", lines), h("p.muted.small", t("keys.note"))]);
}
