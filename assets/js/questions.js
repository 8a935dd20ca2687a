// How questions look in lists, and the words for their states, flags and levels.

import { app } from "./app.js";
import { h, icon, marked } from "./dom.js";
import { directionOfText, named, number, separated, t } from "./i18n.js";
import { badge, notice } from "./widgets.js";

const STATE_LOOKS = { draft: ["plain"], accepted: ["good", "accept"], rejected: ["bad", "close"] };

export function stateDot(state) {
  const [tone, name] = STATE_LOOKS[state];
  return h(`span.dot.${tone}`, { role: "img", "aria-label": t(`state.${state}`) }, name && icon(name));
}

export const stateBadge = (state) => badge(STATE_LOOKS[state][0], t(`state.${state}`));
export const flagName = (rule) => named("flag", rule, named("aspect", rule));
export const levelChoices = (none) => [["", none], ...app.choices.levels.map((level) => [level, t(`level.${level}`)])];

export const flagCount = (rules) =>
  rules.length > 0 && h("span.badge.warn", { title: rules.map(flagName).join(", ") }, icon("flag"), number(rules.length));

export const stemText = (stem) => h("span.two-lines.grow", { dir: directionOfText(stem) }, stem || t("question.blank"));

export const placeText = (file, page, section) =>
  separated(file && h("bdi", file), page && t("page.number", { page }), section && h("bdi", section));

/** A page's text, a paragraph to each line. The line ends stay in it, so that a selection is word for word. */
export function pageText(text, [start, end] = [0, 0]) {
  let done = 0;
  const paragraph = (line) => {
    const length = [...line].length;
    const span = [Math.max(start - done, 0), Math.min(end - done, length)];
    done += length;
    return h("p", marked(line, span[0] < span[1] ? [span] : []));
  };
  return h("div.text.paragraphs", { dir: directionOfText(text) }, text.split(/(?<=\n)/).map(paragraph));
}

/** A row of the bank, as a link that opens it for review. */
export const rowLink = (row) =>
  h(
    "div.grow",
    h("a.row-link", { href: `#review/${row.id}` }, h("bdi", { dir: directionOfText(row.stem) }, row.stem || t("question.blank"))),
    h("div.muted.small.clip", placeText(row.document, row.page, row.section)),
  );

/** A question to read, not to edit. */
export const preview = ({ stem, options, feedback }) =>
  h(
    "div.grow.stack.tight",
    { dir: directionOfText(stem) },
    h("strong.text", stem),
    h("div.row", options.map(({ text, correct }) => h(`span.notice.${correct ? "good" : "plain"}`, correct && icon("accept"), text))),
    feedback && h("span.muted.small.text", feedback),
  );

/** What an import or export left out, and what it changed. */
export const problemList = (problems) =>
  problems.length > 0 &&
  h(
    "ul.scroll.stack.tight",
    problems.map(({ place, message, left_out: leftOut }) =>
      h("li", notice(leftOut ? "bad" : "warn", `${place}: ${message}`, leftOut && h("strong", t("left_out")))),
    ),
  );

export const facetName = (facet, value) =>
  facet === "flag" ? flagName(value) : ["document", "section", "tag"].includes(facet) ? value : named(facet, value);

export const splitTags = (text) => text.split(/[,،]/).map((tag) => tag.trim()).filter(Boolean);
