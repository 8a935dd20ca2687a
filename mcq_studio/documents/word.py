"""Word files, read as if every tracked change were accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import docx

from mcq_studio.documents.equations import equation_text
from mcq_studio.documents.model import Block, BlockKind
from mcq_studio.documents.office import (
    attribute,
    find_outermost,
    name_of,
    parse_xml,
    run_characters,
    text_parts,
    value_of,
)
from mcq_studio.documents.spans import (
    Span,
    could_be_title,
    is_bold,
    is_code_font,
    joined,
    make_block,
    make_row,
)
from mcq_studio.documents.word_styles import OFF, WordStyles

_STYLE_KINDS: list[tuple[str, BlockKind]] = [
    (r"toc \d|table of figures|contents \d", "label"),
    (r"caption", "caption"),
    (r"\bcode\b|preformatted|verbatim", "code"),
    (r"^list (bullet|number)", "item"),
]
_BODY_OUTLINE_LEVEL = "9"
_BOLD_HEADING_LEVEL = 7  # Below every heading style in common use.


def read_word(content: bytes) -> list[Block]:
    document = docx.Document(text_parts(content))
    return list(_WordReader(document).blocks(document.element.body))


class _WordReader:
    def __init__(self, document: Any) -> None:
        self._styles = WordStyles(document)
        self._notes = {
            (name_of(note), attribute(note, "id")): note
            for link in document.part.rels.values()
            if link.reltype.endswith(("/footnotes", "/endnotes")) and not link.is_external
            for note in parse_xml(link.target_part.blob)
        }

    def blocks(self, container: Any) -> Iterator[Block]:
        spans: list[Span] = []
        for element in find_outermost(container, ("p", "tr")):
            if name_of(element) == "tr":
                yield from self._row(element)
                continue
            spans += self._spans(element)
            # Where the paragraph mark itself was deleted, the text runs on into the next paragraph.
            if value_of(element, "pPr/rPr/del") is None:
                yield self._paragraph(element, spans)
                spans = []
            yield from self._attachments(element)
        yield make_block(spans)

    def _row(self, row: Any) -> Iterator[Block]:
        if value_of(row, "trPr/del") is not None:
            return
        cells = [
            [block for block in self.blocks(cell) if block.text] for cell in find_outermost(row, ("tc",))
        ]
        inside = [block for cell in cells for block in cell]
        if len(cells) == 1:  # A frame around ordinary paragraphs.
            yield from inside
        else:
            yield make_row(" ".join(block.text for block in cell if block.kind != "note") for cell in cells)
            yield from (block for block in inside if block.kind == "note")

    def _attachments(self, paragraph: Any) -> Iterator[Block]:
        """The text boxes and notes that hang on a paragraph."""
        for element in find_outermost(paragraph, ("txbxContent", "footnoteReference", "endnoteReference")):
            key = (name_of(element).removesuffix("Reference"), attribute(element, "id"))
            if name_of(element) == "txbxContent":
                yield from self.blocks(element)
            elif (note := self._notes.pop(key, None)) is not None:
                yield from (replace(block, kind="note", level=0) for block in self.blocks(note))

    def _paragraph(self, paragraph: Any, spans: list[Span]) -> Block:
        style = value_of(paragraph, "pPr/pStyle")
        style_name = (self._styles.of_style(style, "name") or "").lower()
        outline = self._styles.setting(paragraph, "pPr/outlineLvl", style) or _BODY_OUTLINE_LEVEL
        text = joined(spans)
        if _is_contents_entry(paragraph, text):
            return make_block(spans, "label")
        if numbered := re.fullmatch(r"heading (\d)|title", style_name):
            outline = str(int(numbered[1] or 1) - 1)
        if outline != _BODY_OUTLINE_LEVEL and (could_be_title(text) or len(text) < 80):
            return make_block(spans, "heading", int(outline) + 1)
        for pattern, kind in _STYLE_KINDS:
            if re.search(pattern, style_name):
                return make_block(spans, kind, 1)
        if self._styles.setting(paragraph, "pPr/numPr/numId", style) not in OFF:
            return make_block(spans, "item", int(value_of(paragraph, "pPr/numPr/ilvl") or 0) + 1)
        if paragraph.find("{*}oMathPara") is not None and paragraph.find("{*}r/{*}t") is None:
            return make_block(spans, "formula")
        if is_bold(spans) and could_be_title(text):
            return make_block(spans, "heading", _BOLD_HEADING_LEVEL)
        return make_block(spans)

    def _spans(self, paragraph: Any) -> Iterator[Span]:
        for element in find_outermost(paragraph, ("r", "oMath", "oMathPara")):
            if name_of(element) != "r":
                yield Span(equation_text(element))
            elif all(value_of(element, f"rPr/{look}") in OFF for look in ("vanish", "strike", "dstrike")):
                yield self._span(element)

    def _span(self, run: Any) -> Span:
        style = value_of(run, "rPr/rStyle")
        fonts = run.find("{*}rPr/{*}rFonts")
        font = "" if fonts is None else attribute(fonts, "ascii")
        position = self._styles.setting(run, "rPr/vertAlign", style) or ""
        return Span(
            "".join(run_characters(child, font) for child in run),
            bold=self._styles.setting(run, "rPr/b", style) not in OFF,
            italic=self._styles.setting(run, "rPr/i", style) not in OFF,
            code=is_code_font(font),
            shift={"superscript": 1, "subscript": -1}.get(position, 0),
        )


def _is_contents_entry(paragraph: Any, text: str) -> bool:
    """A link with a tab before its page number."""
    return text[-1:].isdigit() and paragraph.find("{*}hyperlink/{*}r/{*}tab") is not None
