// The source beside the question: the page's text with the quote marked, or the page's picture.

import { address } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { pageText, placeText } from "../questions.js";
import { button, dialog, empty, notice, tabs } from "../widgets.js";

export class Source {
  #header = h("header.stack");
  #body = h("div.body", { tabIndex: 0, role: "region", "aria-label": t("source") });
  #view = "text";
  #selected = "";
  #page = null;
  #evidence = null;

  /** `askAbout(evidence)` drafts a question on the words that she has selected. */
  constructor(askAbout, signal) {
    const evidence = () => ({ ...this.#evidence, file: this.#page.document, page: this.#page.page, quote: this.#selected });
    this.ask = button(t("source.select"), () => askAbout(evidence()), { icon: "model", disabled: true });
    this.element = h("aside.source", this.#header, this.#body, h("footer", this.ask));
    document.addEventListener("selectionchange", () => this.#noteSelection(), { signal });
  }

  show(evidence, page) {
    [this.#evidence, this.#page] = [evidence, page];
    const views = [["text", t("source.text")], ["picture", t("source.picture")]];
    const choose = (view) => {
      this.#view = view;
      this.#drawBody();
    };
    fill(
      this.#header,
      h("div.row", h("h2.grow", t("source")), page?.has_picture && tabs(views, this.#view, choose)),
      evidence && h("div.muted.small.clip", placeText(evidence.file, page?.page ?? evidence.page, evidence.section)),
    );
    this.#drawBody();
  }

  scrollToQuote() {
    const quote = this.#body.querySelector("mark");
    this.#body.scrollTop = quote ? quote.offsetTop - this.#body.clientHeight / 3 : 0;
  }

  #drawBody() {
    const [page, quote] = [this.#page, this.#evidence?.quote];
    if (page?.has_picture && this.#view === "picture") fill(this.#body, picture(page));
    else if (page) fill(this.#body, quote && !page.quote && notice("warn", t("source.moved")), pageText(page.text, page.quote ?? undefined));
    else if (quote) fill(this.#body, h("div.stack", pageText(quote, [0, Infinity]), notice("plain", t("source.missing"))));
    else fill(this.#body, empty("file", t("source.none"), t("source.none.hint")));
    this.scrollToQuote();
    this.#noteSelection();
  }

  #noteSelection() {
    const selection = getSelection();
    const inside = [selection.anchorNode, selection.focusNode].every((node) => this.#body.contains(node));
    this.#selected = inside && this.#page && selection.rangeCount ? selection.getRangeAt(0).toString().trim() : "";
    this.ask.disabled = !this.#selected;
    this.ask.lastChild.textContent = t(this.#selected ? "source.ask" : "source.select");
  }
}

function picture({ document_id: id, document: name, page }) {
  const properties = { src: address(`documents/${id}/pages/${page}`), alt: t("page.number", { page }) };
  return h("img", { ...properties, onclick: () => dialog(name, h("img", properties), { wide: true }) });
}
