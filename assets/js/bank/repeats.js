// Questions that ask the same thing, side by side.

import { get } from "../api.js";
import { announce, inCourse } from "../app.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { rowLink, stateBadge } from "../questions.js";
import { button, empty } from "../widgets.js";
import { changeMany } from "./bulk.js";

const GROUPS_SHOWN = 100;

export async function repeats() {
  const groups = await get(inCourse("repeats"));
  if (!groups.length) return h("div.card", empty("accept", t("repeats.none"), t("repeats.none.hint")));
  const cards = groups.slice(0, GROUPS_SHOWN).map((rows) => h("ul.card.lines.close", rows.map((row) => line(row, rows))));
  return [cards, groups.length > GROUPS_SHOWN && h("p.muted", t("bank.range", { first: 1, last: GROUPS_SHOWN, total: groups.length }))];
}

function line(row, group) {
  const ids = group.filter((other) => other !== row).map(({ id }) => id);
  const keep = () => changeMany("state", { ids, state: "rejected" }, () => announce("redraw"));
  return h("li", rowLink(row), stateBadge(row.state), button(t("repeats.keep"), keep, { look: "small" }));
}
