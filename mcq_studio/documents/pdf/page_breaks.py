"""A sentence that a page break cuts in two is put together on the page where it starts."""

from dataclasses import dataclass, replace

from mcq_studio.documents.model import Block
from mcq_studio.documents.pdf.layout import Row
from mcq_studio.documents.pdf.lines import Sheet
from mcq_studio.documents.pdf.paragraphs import Paragraph, runs_onto_next_page
from mcq_studio.documents.spans import ENDS_SENTENCE
from mcq_studio.documents.wrapping import Unwrapper
from mcq_studio.languages import detect_language, get_language

_FOOT = 0.6  # Of the page's height. Text that stops above this had room to go on.
_SMALL_PRINT = 0.9  # Of the body's size: footnotes, captions and the words in figures.
_ASIDES = ("note", "label")


@dataclass
class ReadPage:
    sheet: Sheet
    rows: list[Row]
    blocks: list[tuple[Block, float]]  # Each with its font size.


def join_cut_sentence(
    page: ReadPage, after: ReadPage, body_size: float, unwrapper: Unwrapper, language: str
) -> None:
    foot, top = _body_places(page, body_size)[-1:], _body_places(after, body_size)[:1]
    if not (foot and top and _is_cut(page, after, body_size)):
        return
    (head, head_size), (tail, tail_size) = page.blocks[foot[0]], after.blocks[top[0]]
    if head.kind not in ("paragraph", "item") or tail.kind != "paragraph":
        return
    spans = get_language(language or detect_language(f"{head.text} {tail.text}")).sentence_spans(tail.text)
    end = spans[0][1] if spans else 0
    moved, rest = tail.text[:end], tail.text[end:].strip()
    if not (ENDS_SENTENCE.search(moved) or moved.endswith((":", ";")) or moved[:1].islower()):
        return
    whole = unwrapper.line_end(head.text, moved) + moved
    page.blocks[foot[0]] = _with_text(head, whole, head.emphasis + tail.emphasis), head_size
    after.blocks[top[0]] = _with_text(tail, rest, tail.emphasis), tail_size


def _is_cut(page: ReadPage, after: ReadPage, body_size: float) -> bool:
    if after.sheet.number != page.sheet.number + 1 or page.sheet.is_slide(body_size):
        return False
    foot, top = _body_text(page, body_size)[-1:], _body_text(after, body_size)[:1]
    if not (foot and top) or foot[0].bottom < _FOOT * page.sheet.height:
        return False
    return runs_onto_next_page(foot[0], top[0])


def _body_text(page: ReadPage, body_size: float) -> list[Paragraph]:
    return [row[0] for row in page.rows if row[0].size > _SMALL_PRINT * body_size]


def _body_places(page: ReadPage, body_size: float) -> list[int]:
    return [
        index
        for index, (block, size) in enumerate(page.blocks)
        if block.text and block.kind not in _ASIDES and size > _SMALL_PRINT * body_size
    ]


def _with_text(block: Block, text: str, terms: tuple[str, ...]) -> Block:
    return replace(block, text=text, emphasis=tuple(term for term in dict.fromkeys(terms) if term in text))
