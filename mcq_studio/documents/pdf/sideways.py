"""Text at a right angle to the rest of its page: column heads, axis titles, or a turned table or box."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from mcq_studio.documents.model import Block
from mcq_studio.documents.pdf.kinds import PageBlocks
from mcq_studio.documents.pdf.layout import make_rows
from mcq_studio.documents.pdf.lines import Line, Sheet
from mcq_studio.documents.pdf.paragraphs import make_paragraphs
from mcq_studio.documents.spans import ENDS_SENTENCE
from mcq_studio.documents.wrapping import Unwrapper


def remove_stamps(sheets: list[Sheet]) -> None:
    """What runs up the margin of most pages is like a running header."""
    pages_with = Counter(
        words for sheet in sheets for words in {_words(line) for lines in sheet.sideways for line in lines}
    )
    most = max(1, len(sheets) / 2)
    for sheet in sheets:
        sheet.sideways = [
            [line for line in lines if pages_with[_words(line)] <= most] for lines in sheet.sideways
        ]


def sideways_blocks(sheet: Sheet, body_size: float, unwrapper: Unwrapper) -> Iterator[Block]:
    """Only sentences and table rows are asked about: a few words have lost what they stood beside."""
    for lines in sheet.sideways:
        rows = make_rows(make_paragraphs(lines, {}, body_size))
        for block, _ in PageBlocks(sheet, rows, body_size, unwrapper).blocks():
            is_whole = ENDS_SENTENCE.search(block.text) or (block.kind == "row" and len(rows) > 2)
            yield block if is_whole and block.kind != "heading" else replace(block, kind="label", level=0)


def _words(line: Line) -> str:
    return re.sub(r"\d", "", line.text) or line.text
