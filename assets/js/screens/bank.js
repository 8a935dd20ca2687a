// Bank: all of a course's questions, its near-duplicates, its coverage, import and the bin.

import { go } from "../app.js";
import { coverage } from "../bank/coverage.js";
import { importing } from "../bank/import.js";
import { questionList } from "../bank/list.js";
import { repeats } from "../bank/repeats.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { heading, tabs } from "../widgets.js";

const PARTS = { questions: () => questionList(false), coverage, repeats, import: importing, bin: () => questionList(true) };

export async function build(argument) {
  const part = Object.hasOwn(PARTS, argument) ? argument : "questions";
  const parts = Object.keys(PARTS).map((name) => [name, t(`bank.${name}`)]);
  const top = heading(t("screen.bank"), t(`bank.${part}.intro`), tabs(parts, part, (name) => go("bank", name)));
  return h("div.page", top, await PARTS[part]());
}
