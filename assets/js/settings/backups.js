// Backups, and going back to one. This is all that is offered while the bank is damaged.

import { get, post, upload } from "../api.js";
import { announce, app } from "../app.js";
import { h } from "../dom.js";
import { moment, named, separated, size, t } from "../i18n.js";
import { button, card, confirmFirst, dropZone } from "../widgets.js";

/** Everything that the page holds is of the bank as it was, unsaved edits included. */
function askToRestore(name, restore) {
  confirmFirst(t("restore"), t("backup.restore.ask", { name }), async () => {
    await restore();
    sessionStorage.clear();
    location.reload();
  });
}

function line({ name, made_at: madeAt, reason, size: bytes }) {
  const when = moment(madeAt * 1000);
  const restore = () => askToRestore(when, () => post("backups/restore", { name }));
  const about = h("span.muted.grow", separated(named("backup", reason), size(bytes)));
  return h("li", h("strong", when), about, button(t("restore"), restore, { look: "small" }));
}

export async function backups() {
  const all = await get("backups");
  const make = button(t("backup.make"), () => post("backups").then(() => announce("redraw")));
  const fromFile = ([file]) => askToRestore(file.name, () => upload("backups/restore-file", file));
  return card(
    t("settings.backups"),
    h("div.row", h("p.muted.grow", t("backups.intro")), !app.bankProblem && make),
    all.length ? h("ul.lines", all.map(line)) : h("p", t("backups.none")),
    dropZone(t("backup.file"), t("backup.file.hint"), [], fromFile),
  );
}
