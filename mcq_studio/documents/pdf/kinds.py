"""What each row of a page is: heading, prose, list item, code, formula, footnote or figure label."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from mcq_studio.documents.characters import marker_length
from mcq_studio.documents.model import Block, BlockKind
from mcq_studio.documents.pdf.layout import Row
from mcq_studio.documents.pdf.lines import Sheet
from mcq_studio.documents.pdf.paragraphs import Paragraph
from mcq_studio.documents.spans import ENDS_SENTENCE, Span, could_be_title, make_block, make_row
from mcq_studio.documents.wrapping import Unwrapper

# Three letters or more that are not an exponent, a call such as "area(" or a mathematical function.
_FUNCTION = "(?:mod|log|exp|max|min|arg|lim|sin|cos|tan)"
_WORD = re.compile(rf"(?<![^\W_])(?<!\^)(?!{_FUNCTION}\b)[^\W\d_]{{3,}}(?![^\W_]|[(^])")
_OPERATOR = re.compile(r"[=<>≤≥≈∑∏∫√←∈⇔]")
_FOOTNOTE_MARK = re.compile(r"\d{1,3}")
_LARGER = 1.13  # Than the body, for a heading.


class PageBlocks:
    """Makes the blocks of one page."""

    def __init__(self, sheet: Sheet, rows: list[Row], body_size: float, unwrapper: Unwrapper) -> None:
        self._sheet, self._rows, self._body_size, self._unwrapper = sheet, rows, body_size, unwrapper
        self._is_slide = sheet.is_slide(body_size)
        self._title = self._slide_title() if self._is_slide else None
        self._notes = {id(row[0]): mark for row in rows if (mark := self._footnote_mark(row[0]))}

    def blocks(self) -> Iterator[tuple[Block, float]]:
        """Each block with its font size, by which headings are ranked later."""
        rows = sorted(self._rows, key=lambda row: row[0] is not self._title)
        made = [self._block(row[0]) if len(row) == 1 else self._table_row(row) for row in rows]
        for block, row in _with_formulas_whole(_with_levels(_with_lone_cells(made), rows)):
            yield replace(block, page=self._sheet.number), 0 if self._is_slide else row[0].size

    def _slide_title(self) -> Paragraph | None:
        """The largest text in the top third, or anywhere on a slide with little else."""
        alone = [
            row[0]
            for row in self._rows
            if len(row) == 1 and len(row[0].text) < 150 and _WORD.search(row[0].text)
        ]
        upper = [each for each in alone if each.top < self._sheet.height / 3 or len(self._rows) <= 3]
        title = max(upper, key=lambda each: (round(each.size), -each.top), default=None)
        return title if title and (title.size > 1.1 * self._body_size or title.lines[0].bold) else None

    def _footnote_mark(self, paragraph: Paragraph) -> str:
        first = paragraph.lines[0].spans[0]
        mark = first.text.strip()
        is_raised_number = first.shift > 0 and _FOOTNOTE_MARK.fullmatch(mark)
        is_note = (
            is_raised_number
            and paragraph.size < 1.02 * self._body_size
            and re.match(r"\S+? ?[^\W\d]{3}", paragraph.text)
        )
        return mark if is_note else ""

    def _block(self, paragraph: Paragraph) -> Block:
        if all(line.code for line in paragraph.lines):
            listing = make_block([Span("\n".join(line.text for line in paragraph.lines), code=True)])
            if listing.kind == "code":
                return listing
        kind = self._kind(paragraph)
        return make_block(self._spans(paragraph), kind, 1)

    def _kind(self, paragraph: Paragraph) -> BlockKind:
        text = paragraph.text
        if paragraph is self._title:
            return "heading"
        if id(paragraph) in self._notes:
            return "note"
        if _is_formula(paragraph):
            return "formula"
        if not self._is_slide and self._is_heading(paragraph):
            return "heading"
        is_phrase = not marker_length(text) and not ENDS_SENTENCE.search(text) and not text.endswith(":")
        is_small = paragraph.size < 0.85 * self._body_size and len(text.split()) <= 5
        return "label" if is_phrase and (is_small or not _WORD.search(text)) else "paragraph"

    def _is_heading(self, paragraph: Paragraph) -> bool:
        text = paragraph.text
        if len(paragraph.lines) > 3 or not could_be_title(re.sub(r"(?<=\d)\.$", "", text)):
            return False
        if paragraph.size >= _LARGER * self._body_size:
            return True
        is_bulleted = marker_length(text) and text[0] in "•●○■▪-–"
        is_bold = all(line.bold for line in paragraph.lines) and paragraph.size > 0.93 * self._body_size
        return is_bold and not is_bulleted and not text[0].islower()

    def _table_row(self, row: Row) -> Block:
        whole = Paragraph([line for cell in row for line in cell.lines])
        if all(line.code for line in whole.lines):
            return make_block([Span(whole.text)], "code")
        if _is_formula(whole):
            return make_block([Span(whole.text)], "formula")
        block = make_row(make_block(self._spans(cell), "row").text or cell.text for cell in row)
        return block if _WORD.search(block.text) or self._is_in_table(row) else replace(block, kind="label")

    def _is_in_table(self, row: Row) -> bool:
        """A row of bare numbers is data if a row of words with as many cells heads it."""
        return any(
            len(other) == len(row)
            and other[0].top < row[0].top
            and all(_WORD.search(cell.text) for cell in other)
            for other in self._rows[:100]
        )

    def _spans(self, paragraph: Paragraph) -> list[Span]:
        """The lines joined, without the marks that point to footnotes."""
        spans: list[Span] = []
        for line, after in zip(paragraph.lines, [*paragraph.lines[1:], None], strict=True):
            for span in line.spans:
                before = "".join(each.text[-5:] for each in spans[-3:])
                spans.append(Span("") if self._is_mark(span, before) else span)
            if after:
                ending = self._unwrapper.line_end(line.text, after.text)
                if len(ending) < len(line.text):
                    spans[-1] = spans[-1]._replace(text=spans[-1].text[:-1])
                elif len(ending) > len(line.text):
                    spans.append(spans[-1]._replace(text=" ", shift=0))
        return spans

    def _is_mark(self, span: Span, before: str) -> bool:
        """After a number or a lone letter it is an exponent, whatever the footnotes are called."""
        could_be = not before or re.search(r"(?:[^\W\d_]{3}|[\u0600-\u06ef.,;:”\"»]) ?$", before)
        return span.shift > 0 and span.text.strip() in self._notes.values() and bool(could_be)


def _with_lone_cells(blocks: list[Block]) -> list[Block]:
    """A bold word between two rows is a cell with pictures beside it, not a heading."""
    kinds = ["", *(block.kind for block in blocks), ""]
    return [
        replace(block, kind="row", level=0)
        if kinds[index : index + 3] == ["row", "heading", "row"] and " " not in block.text
        else block
        for index, block in enumerate(blocks)
    ]


def _with_levels(blocks: list[Block], rows: list[Row]) -> Iterator[tuple[Block, Row]]:
    """A list item is as deep as it is indented."""
    indents: list[float] = []
    for block, row in zip(blocks, rows, strict=True):
        if block.kind == "item":
            start = row[0].lines[0].start
            indents = [indent for indent in indents if start - 20 * row[0].size < indent < start - 4]
            indents.append(start)
            block = replace(block, level=len(indents))
        elif block.kind in ("heading", "paragraph"):
            indents = []
        if block.text:
            yield block, row


def _with_formulas_whole(blocks: Iterator[tuple[Block, Row]]) -> Iterator[tuple[Block, Row]]:
    """Limits and fractions come as stacked scraps. In one line they would say something false: a label."""
    for is_maths, group in groupby(blocks, lambda each: _could_be_maths(each[0])):
        run = list(group)
        if not (is_maths and any(block.kind == "formula" for block, _ in run)):
            yield from run
            continue
        lines = [line for _, row in run for cell in row for line in cell.lines]
        heights = {round(line.baseline) for line in lines}
        is_flat = heights == {round(line.baseline) for line in lines if _OPERATOR.search(line.text)}
        kind: BlockKind = "formula" if is_flat or len(heights) == 1 else "label"
        yield Block(" ".join(block.text for block, _ in run), 0, kind), run[0][1]


def _could_be_maths(block: Block) -> bool:
    return block.kind == "formula" or (block.kind == "label" and len(block.text) < 12)


def _is_formula(paragraph: Paragraph) -> bool:
    """More symbols than words."""
    text = paragraph.text
    if not (_OPERATOR.search(text) or any(line.maths > 0.2 for line in paragraph.lines)):
        return False
    words = _WORD.findall(text)
    most_words = 2 if text.endswith(".") else 4
    return sum(map(len, words)) < 0.4 * len(text.replace(" ", "")) and len(set(words)) <= most_words
