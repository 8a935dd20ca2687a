"""Finding running headers, footers and page numbers by their repetition."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import groupby, takewhile

from mcq_studio.documents.pdf.lines import Line, Sheet
from mcq_studio.documents.spans import ENDS_SENTENCE

_MARGIN = 0.14  # Of the page's height.
_MOST_ROWS = 3
_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:\d{1,4}|[ivx]{1,5})(?: ?/ ?\d{1,4})?[-–—\]) ]*")

_Row = list[Line]


def remove_running_lines(sheets: list[Sheet], body_size: float) -> None:
    """Rows are peeled from each edge while they recur, at a height where most pages have a recurring row."""
    edges = [
        (sheet, _edge_rows(sheet, from_top, body_size)) for sheet in sheets for from_top in (True, False)
    ]
    recurring = _recurring([(sheet.number, row) for sheet, rows in edges for row in rows], body_size)
    recurring_at = Counter(round(row[0].baseline) for row in recurring)
    filled_at = Counter(
        height for sheet in sheets for height in {round(line.baseline) for line in sheet.lines}
    )
    running = {id(row) for row in recurring if _is_mostly(recurring_at, filled_at, round(row[0].baseline))}
    for sheet, rows in edges:
        peeled = takewhile(lambda row: id(row) in running or _is_page_number(row), rows)
        removed = {id(line) for row in peeled for line in row}
        sheet.lines = [line for line in sheet.lines if id(line) not in removed]


def _recurring(rows: list[tuple[int, _Row]], body_size: float) -> list[_Row]:
    signs = [{sign for line in row for sign in _signs(line, page, body_size)} for page, row in rows]
    frequency = Counter(sign for of_row in signs for sign in of_row)
    pairs = zip(rows, signs, strict=True)
    return [row for (_, row), of_row in pairs if any(frequency[sign] > 1 for sign in of_row)]


def _is_mostly(part: Counter[int], whole: Counter[int], height: int) -> bool:
    """Where pages start or end with their text, like rows of a long table can recur by chance."""
    near = range(height - 6, height + 7)
    return sum(part[each] for each in near) > 0.55 * sum(whole[each] for each in near)


def _is_page_number(row: _Row) -> bool:
    """Alone, or beside the address of a page that a browser printed."""
    rest = [line for line in row if "://" not in line.text]
    return len(rest) == 1 and bool(_PAGE_NUMBER.fullmatch(rest[0].text))


def _edge_rows(sheet: Sheet, from_top: bool, body_size: float) -> list[_Row]:
    """The rows near one edge, outermost first, as far as they stand clear of the text."""
    lines = sorted(sheet.lines, key=lambda line: line.baseline, reverse=not from_top)
    rows = [list(row) for _, row in groupby(lines, lambda line: round(line.baseline))]
    near = list(takewhile(lambda row: _could_run(row, sheet, from_top, body_size), rows[:_MOST_ROWS]))
    while near and len(near) < len(rows) and _adjoin(near[-1][0], rows[len(near)][0]):
        near.pop()
    # A slide's number may sit beside its title.
    return near or [
        [line] for line in lines[:3] if sheet.is_slide(body_size) and line.text == str(sheet.number)
    ]


def _adjoin(line: Line, neighbour: Line) -> bool:
    overlap = line.start < neighbour.end and neighbour.start < line.end
    return overlap and abs(line.baseline - neighbour.baseline) < 1.5 * min(line.size, neighbour.size)


def _could_run(row: _Row, sheet: Sheet, from_top: bool, body_size: float) -> bool:
    """Slides repeat their titles, and those are not headers."""
    line = max(row, key=lambda line: len(line.text))
    in_margin = (line.baseline if from_top else sheet.height - line.baseline) < _MARGIN * sheet.height
    is_sentence = line.size >= body_size and ENDS_SENTENCE.search(line.text) and "©" not in line.text
    return (
        in_margin and line.size < (1.1 if sheet.is_slide(body_size) else 1.35) * body_size and not is_sentence
    )


def _signs(line: Line, page: int, body_size: float) -> Iterator[Hashable]:
    """What running lines share: their words, or a number that counts along with the pages."""
    could_be_heading = line.size > 1.05 * body_size or (line.bold and line.size > 0.97 * body_size)
    # Two grids, so that near heights always share a cell.
    for height in (line.baseline // 6, (line.baseline + 3) // 6 + 0.5):
        if could_be_heading:
            yield height, line.text
        else:
            yield height, re.sub(r"\b[ivx]+\b|\d| ", "", line.text)
            yield from (
                (height, int(number) - page) for number in re.findall(r"^\d{1,4}\b|\b\d{1,4}$", line.text)
            )
