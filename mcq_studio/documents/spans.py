"""Styled stretches of text, and the blocks that every reader makes of them."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from mcq_studio.documents.characters import clean, lowered, marker_length, raised, without_bullet
from mcq_studio.documents.model import Block, BlockKind

CELL_BORDER = " | "
ENDS_SENTENCE = re.compile(r"[.!?؟…][\"'”’»)\]]*$")
LEADER = re.compile(r"(?:[.·…_] ?){5}[ |]*\w{1,4}$")  # The dots and page number of a line of the contents.
_MAX_TERM_WORDS = 6
_MAX_TITLE_WORDS = 14
_CODE_FONT = re.compile(r"mono(?!type)|courier|consol|menlo|monaco|typewriter|code\b|cmtt|sftt|txtt", re.I)


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    shift: int = 0  # 1 for an exponent, -1 for an index.


def is_code_font(name: str) -> bool:
    return bool(_CODE_FONT.search(name)) and "unicode" not in name.lower()


def joined(spans: Iterable[Span]) -> str:
    parts = []
    for shift, run in groupby(spans, lambda span: span.shift):
        text = "".join(span.text for span in run)
        parts.append(text if not shift else raised(text) if shift > 0 else lowered(text))
    return "".join(parts)


def make_block(spans: list[Span], kind: BlockKind = "paragraph", level: int = 0) -> Block:
    """A clean block, whose text may be empty. Its style or a typed bullet can refine a paragraph's kind."""
    text = joined(spans)
    if kind == "code" or (kind == "paragraph" and _is_code(spans)):
        return Block("\n".join(filter(None, map(clean, text.splitlines()))), 0, "code")
    if kind == "paragraph" and (marker := marker_length(text)):
        # The number in the Basque "20. mendean" belongs to the sentence.
        is_ordinal = re.fullmatch(r"\s*\d+\.\s+", text[:marker]) and text[marker].islower()
        kind, level, text = "item", level or 1, text if is_ordinal else text[marker:]
    text = clean(without_bullet(text) if kind != "formula" else text)
    terms = () if kind == "heading" else _emphasis(spans, text)
    return Block(text, 0, kind, level if kind in ("heading", "item") else 0, emphasis=terms)


def make_row(cells: Iterable[str]) -> Block:
    texts = [clean(cell) for cell in cells]
    return Block(clean(CELL_BORDER.join(texts)) if any(texts) else "", 0, "row")


def could_be_title(text: str) -> bool:
    is_short = len(text.split(maxsplit=_MAX_TITLE_WORDS)) <= _MAX_TITLE_WORDS
    return is_short and bool(re.search(r"[^\W\d_]{3}", text)) and not text.rstrip().endswith((".", ",", ";"))


def is_bold(spans: list[Span]) -> bool:
    """Bullets and numbers are often in another weight than their words."""
    return all(span.bold for span in [span for span in spans if any(map(str.isalpha, span.text))] or spans)


def _is_code(spans: list[Span]) -> bool:
    """Whole courses get typed in Courier, so a full sentence is prose whatever its font."""
    if not all(span.code for span in spans if span.text.strip()):
        return False
    text = joined(spans).strip()
    return not (text[:1].isupper() and ENDS_SENTENCE.search(text) and len(text.split()) > 5)


def _emphasis(spans: list[Span], text: str) -> tuple[str, ...]:
    """Short stretches in bold or italics. A lone italic letter is a variable, not a term."""
    terms = []
    for (bold, italic), run in groupby(spans, lambda span: (span.bold, span.italic)):
        if bold or italic:
            term = clean(without_bullet(joined(run))).split(" – ")[0].strip(' .,:;–—-“”"«»،')
            if len(term.split()) <= _MAX_TERM_WORDS and re.search(r"[^\W\d_]{3}", term):
                terms.append(term)
    return tuple(term for term in dict.fromkeys(terms) if term in text and len(term) < len(text) - 1)
