// The coverage picture: a tile for each section, coloured by its questions. A click drafts there.

import { startRun } from "../activity.js";
import { get } from "../api.js";
import { app, chosenModel, inCourse } from "../app.js";
import { h } from "../dom.js";
import { separated, t } from "../i18n.js";
import { button, empty, link } from "../widgets.js";

const QUESTIONS_A_CLICK = 3;

export async function coverage() {
  const sections = await get(inCourse("coverage"));
  if (!sections.length) {
    return h("div.card", empty("file", t("coverage.empty"), t("coverage.empty.hint"), link(t("material.add"), "draft", ".primary")));
  }
  return [...Map.groupBy(sections, (section) => section.document)].map(([name, ofDocument]) => {
    const counts = { count: ofDocument.filter((section) => section.accepted).length, total: ofDocument.length };
    const top = h("div.row", h("h2.grow", h("bdi", name)), h("span.muted", t("coverage.count", counts)));
    return h("section.card", top, h("div.coverage", ofDocument.map(tile)));
  });
}

function tile({ document_id: id, document, section, title, accepted, drafts, first_page: page }) {
  const request = { count: QUESTIONS_A_CLICK, model: chosenModel(), sections: [[document, section]] };
  const counts = [accepted && t("coverage.accepted", { accepted }), drafts && t("coverage.drafts", { drafts })];
  const label = [
    h("span.two-lines", h("bdi", title || t("page.number", { page }))),
    h("span.small", accepted || drafts ? separated(...counts) : t("coverage.gap")),
  ];
  const look = accepted ? "good" : drafts ? "warn" : "plain";
  return button(label, () => startRun(app.course, [id], request), { look, title: t("coverage.draft", request) });
}
