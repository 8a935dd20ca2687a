"""HTML, and Markdown by way of HTML. Nothing that a page links to is fetched."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from mcq_studio.documents.limits import MAX_NESTING, MAX_TAGS, TooDeepError, UnreadableError, check_nesting
from mcq_studio.documents.model import Block, BlockKind
from mcq_studio.documents.spans import Span, make_block, make_row

_UNSEEN = {"head", "script", "style", "template", "noscript", "nav", "svg", "button", "select", "iframe"}
_UNSEEN |= {"del", "s", "strike", "annotation", "annotation-xml"}
_UNSEEN_ROLES = {"navigation", "banner", "contentinfo", "search", "doc-noteref"}
_UNSEEN_CLASSES = {"headerlink", "mw-editsection", "reference-mark", "sr-only", "visually-hidden"}
_KINDS: dict[str, tuple[BlockKind, int]] = {
    **{f"h{level}": ("heading", level) for level in range(1, 7)},
    "pre": ("code", 0),
    "caption": ("caption", 0),
    "figcaption": ("caption", 0),
}
_BOXES = {*_KINDS, "p", "div", "blockquote", "hr", "center", "details", "summary", "figure"}
_BOXES |= {"li", "ul", "ol", "dl", "dt", "dd", "table", "tr", "td", "th"}
_BOXES |= {"section", "article", "main", "aside", "header", "footer"}
_STYLES: dict[str, dict[str, Any]] = {
    **{tag: {"bold": True} for tag in ("b", "strong", "dfn")},
    **{tag: {"italic": True} for tag in ("i", "em")},
    **{tag: {"code": True} for tag in ("code", "tt", "samp")},
    "sup": {"shift": 1},
    "sub": {"shift": -1},
}
_LINK_NESTING = 5
_FRONT_MATTER = re.compile(r"\A\s*---\n\w[\w -]*:.*?\n(?:---|\.\.\.)\n", re.S)


def read_markdown(text: str) -> list[Block]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    # Each open bracket is scanned once for every level allowed, and links hardly nest.
    parser.core.ruler.after("block", "shallow", lambda _: parser.options.update(maxNesting=_LINK_NESTING))
    text = re.sub(r"\[\^\w+\]:?", "", _FRONT_MATTER.sub("", text.replace("\xa0", " ")))  # Footnote marks.
    try:
        return read_html(parser.render(text))
    except RecursionError as error:
        raise TooDeepError from error


def read_html(text: str) -> list[Block]:
    if text.count("<") > MAX_TAGS:
        raise UnreadableError(f"has more than the limit of {MAX_TAGS:,} tags. Split it")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
    root = etree.fromstring(text.encode(errors="ignore"), parser)
    if root is None:
        return []
    check_nesting(root)
    main = root.find(".//main")
    return list(_blocks(root if main is None else main, "paragraph", 0))


def _blocks(box: Any, kind: BlockKind, level: int) -> Iterator[Block]:
    """The blocks in one box. A box inherits the kind of the box around it."""
    if box.tag == "tr" and not _lays_out_page(box):
        yield make_row(" ".join(block.text for block in _blocks(cell, "row", 0)) for cell in box)
        return
    if box.tag == "li":
        kind, level = "item", level + 1 if kind == "item" else 1
        if _is_contents_entry(box):
            kind = "label"
    kind, level = _KINDS.get(box.tag, (kind, level))
    spans: list[Span] = []
    for part in _contents(box, Span("")):
        if isinstance(part, Span):
            spans.append(part)
        else:
            yield from _text_block(spans, kind, level)
            yield from _blocks(part, kind, level)
            spans = []
    yield from _text_block(spans, kind, level)


def _text_block(spans: list[Span], kind: BlockKind, level: int) -> Iterator[Block]:
    if text := "".join(span.text for span in spans).strip():
        yield make_block(spans, "formula" if text.startswith("$$") else kind, level)


def _contents(element: Any, style: Span) -> Iterator[Any]:
    """An element's text as spans, with the boxes that interrupt it."""
    if element.text:
        yield style._replace(text=element.text)
    for child in element:
        if _is_unseen(child):
            pass
        elif child.tag in _BOXES:
            yield child
        elif child.tag == "br":
            yield style._replace(text="\n")
        else:
            yield from _contents(child, _style_of(child, style))
        if child.tail:
            yield style._replace(text=child.tail)


def _style_of(element: Any, inherited: Span) -> Span:
    # In MathML, the second child of <msup> is the exponent.
    parent = element.getparent().tag
    is_script = parent in ("msup", "msub") and element.getprevious() is not None
    return inherited._replace(**_STYLES.get(parent[1:] if is_script else element.tag, {}))


def _is_unseen(element: Any) -> bool:
    return (
        element.tag in _UNSEEN
        or element.get("hidden") is not None
        or element.get("role") in _UNSEEN_ROLES
        or not _UNSEEN_CLASSES.isdisjoint(element.get("class", "").split())
        or "display:none" in element.get("style", "").replace(" ", "")
        or (element.tag == "footer" and element.getparent().tag == "body")
        or (element.tag == "sup" and element.find("a") is not None)  # A footnote mark, not an exponent.
    )


def _lays_out_page(row: Any) -> bool:
    return len(row) == 1 or next(row.iterdescendants("table", "h1", "h2", "h3"), None) is not None


def _is_contents_entry(item: Any) -> bool:
    """A list item that is only a link to a place on the same page."""
    link = item.find("a")
    return (
        link is not None
        and link.get("href", "").startswith("#")
        and not f"{item.text or ''}{link.tail or ''}".strip()
    )
