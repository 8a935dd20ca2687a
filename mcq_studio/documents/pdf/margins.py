"""Finding running headers, footers and page numbers by their repetition."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from mcq_studio.documents.pdf.lines import Line
from mcq_studio.documents.spans import ENDS_SENTENCE

_MARGIN = 0.14  # Of the page's height.
_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:\d{1,4}|[ivx]{1,5})(?: ?/ ?\d{1,4})?[-–—\]) ]*")


@dataclass
class Sheet:
    """The lines of one page."""

    number: int
    lines: list[Line]
    width: float
    height: float


def remove_running_lines(sheets: list[Sheet], body_size: float) -> None:
    """A line runs if it recurs at one height on other pages, or counts along with the pages."""
    candidates = [(sheet, line) for sheet in sheets for line in _in_margins(sheet, body_size)]
    pages_with: dict[Hashable, set[int]] = defaultdict(set)
    for sheet, line in candidates:
        for sign in _signs(line, sheet.number):
            pages_with[sign].add(sheet.number)
    running_heights = defaultdict(list)
    for sheet, line in candidates:
        # Body text may open two pages alike; a header does so on more, or in smaller type.
        needed = 2 if len(sheets) <= 4 or line.size < 0.95 * body_size else 3
        recurs = any(len(pages_with[sign]) >= needed for sign in _signs(line, sheet.number))
        if recurs or _PAGE_NUMBER.fullmatch(line.text):
            running_heights[sheet.number].append(line.baseline)
    # A chapter's name beside the page number goes with it.
    doomed = {
        id(line)
        for sheet, line in candidates
        if any(abs(line.baseline - height) < 2 for height in running_heights[sheet.number])
    }
    for sheet in sheets:
        sheet.lines = [line for line in sheet.lines if id(line) not in doomed]


def _in_margins(sheet: Sheet, body_size: float) -> Iterator[Line]:
    """Small lines near the top or bottom edge that stand clear of the text."""
    for depth in (lambda line: line.baseline, lambda line: sheet.height - line.baseline):
        lines = sorted(sheet.lines, key=depth)[:12]
        near = [line for line in lines if depth(line) < _MARGIN * sheet.height]
        while near and len(near) < len(lines) and _runs_on(near[-1], lines[len(near)]):
            near.pop()
        yield from (line for line in near if _could_run(line, body_size))


def _runs_on(line: Line, neighbour: Line) -> bool:
    return abs(line.baseline - neighbour.baseline) < 1.5 * min(line.size, neighbour.size)


def _could_run(line: Line, body_size: float) -> bool:
    is_body_sentence = line.size >= body_size and ENDS_SENTENCE.search(line.text) and "©" not in line.text
    return (line.size < 1.15 * body_size or line.text.isdigit()) and not is_body_sentence


def _signs(line: Line, page: int) -> Iterator[Hashable]:
    """What a running line shares with its fellows. Two grids, so that near heights always share a cell."""
    numbers = re.findall(r"^\d{1,4}\b|\b\d{1,4}$", line.text)
    for height in (line.baseline // 6, (line.baseline + 3) // 6 + 0.5):
        yield height, re.sub(r"[\d ]+", "", line.text)
        yield from ((height, int(number) - page) for number in numbers)
