"""Columns and table rows."""

from collections.abc import Iterator
from functools import reduce

from mcq_studio.documents.characters import marker_length
from mcq_studio.documents.pdf.lines import Line
from mcq_studio.documents.pdf.paragraphs import Paragraph, runs_into
from mcq_studio.documents.spans import ENDS_SENTENCE

Row = list[Paragraph]  # Side by side. Ordinary text is a row of one.

_MIN_COLUMN_LINES = 3
_MIN_COLUMN_WORDS = 3.5  # A line, on average.
_NO_GUTTER = (0.0, 0.0)
_NARROWEST_GUTTER = 4  # Points.
_LONG_CELL = 250  # Characters.
_MAX_FLOWS = 60


def untangle_columns(lines: list[Line]) -> list[Line]:
    """Some files draw straight across their columns, line by line."""
    result: list[Line] = []
    for band in _bands(lines):
        columns = _columns([line for row in band for line in row]) if len(band) >= _MIN_COLUMN_LINES else []
        is_prose = len(columns) > 1 and all(map(_is_prose, columns)) and any(map(_wraps, columns))
        result += [line for group in (columns if is_prose else band) for line in group]
    return result


def _bands(lines: list[Line]) -> Iterator[list[list[Line]]]:
    """Stretches of rows that keep a gutter free."""
    band: list[list[Line]] = []
    gutter = _NO_GUTTER
    for row in _side_by_side(lines):
        gutter = reduce(_narrowed, row, gutter)
        if gutter[1] - gutter[0] < _NARROWEST_GUTTER:
            yield band
            band, gutter = [], (row[0].end, row[1].start) if len(row) > 1 else _NO_GUTTER
        band.append(row)
    yield band


def _side_by_side(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in lines:
        last = rows[-1][-1] if rows else None
        if last and line.start > last.end and abs(line.baseline - last.baseline) < 0.8 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _narrowed(gutter: tuple[float, float], line: Line) -> tuple[float, float]:
    start, end = gutter
    return (max(start, line.end), end) if line.start <= start else (start, min(end, line.start))


def _columns(lines: list[Line]) -> list[list[Line]]:
    columns: list[list[Line]] = []
    edge = -float("inf")
    for line in sorted(lines, key=lambda line: line.start):
        if line.start > edge:
            columns.append([])
        columns[-1].append(line)
        edge = max(edge, line.end)
    return [sorted(column, key=lambda line: line.baseline) for column in columns]


def _is_prose(column: list[Line]) -> bool:
    """Long lines; or, in a narrow side box, short ones that make sentences."""
    text = " ".join(line.text for line in column)
    is_wide = len(text.split()) >= _MIN_COLUMN_WORDS * len(column)
    is_side_box = text.endswith(".") and sum(line.text[0].islower() for line in column) > 0.6 * len(column)
    return len(column) >= _MIN_COLUMN_LINES and "." in text and (is_wide or is_side_box)


def _wraps(column: list[Line]) -> bool:
    """Unlike the cells of a table, most lines stop in mid-sentence and go on in lower case."""
    open_ended = sum(not ENDS_SENTENCE.search(line.text) for line in column)
    return min(open_ended, sum(not line.text[0].isupper() for line in column)) >= 0.4 * len(column)


def make_rows(paragraphs: list[Paragraph]) -> list[Row]:
    rows: list[Row] = []
    for paragraph in paragraphs:
        if rows and _is_next_cell(rows[-1], paragraph):
            _gather_first_cell(rows, paragraph)
            rows[-1].append(paragraph)
        elif rows and _is_rest_of_cell(rows[-1], paragraph):
            rows[-1][-1].lines += paragraph.lines
        else:
            rows.append([paragraph])
    return _joined_across_columns(_in_reading_order(rows))


def _is_next_cell(row: Row, paragraph: Paragraph) -> bool:
    last = row[-1]
    level = (
        paragraph.top < max(cell.bottom for cell in row) and min(cell.top for cell in row) < paragraph.bottom
    )
    if paragraph.start < last.end - 1 or not level:
        return False
    lengths = len(last.text), len(paragraph.text)
    is_two_columns = min(len(last.lines), len(paragraph.lines)) >= 3 and min(lengths) > 60
    return not is_two_columns and lengths[0] < _LONG_CELL and not runs_into(last, paragraph)


def _gather_first_cell(rows: list[Row], second: Paragraph) -> None:
    """The short lines of a first cell look like paragraphs until the cell beside them turns up."""
    while len(rows) > 1 and len(rows[-1]) == len(rows[-2]) == 1:
        above, cell = rows[-2][0], rows[-1][0]
        is_beside = above.end < second.start and second.top < above.bottom - 2
        if not (is_beside and 0 <= cell.top - above.bottom + 2 < above.size and len(above.text) < 60):
            return
        above.lines += rows.pop()[0].lines


def _is_rest_of_cell(row: Row, paragraph: Paragraph) -> bool:
    if len(row) < 2 or paragraph.start < row[-2].end or paragraph.start > row[-1].end:
        return False
    return -2 < paragraph.top - row[-1].bottom < 0.5 * paragraph.size and not marker_length(paragraph.text)


def _in_reading_order(rows: list[Row]) -> list[Row]:
    """The order of drawing is kept, unless a later run of text stands above or before an earlier one."""
    flows: list[list[Row]] = []
    for row in rows:
        if not flows or row[0].top < flows[-1][-1][0].bottom - 2 * row[0].size:
            flows.append([])
        flows[-1].append(row)
    if len(flows) > _MAX_FLOWS:  # A map or a chart.
        return rows
    boxes = [
        Paragraph(
            sorted(
                (line for row in flow for cell in row for line in cell.lines), key=lambda line: line.baseline
            )
        )
        for flow in flows
    ]
    order: list[int] = []
    for index, box in enumerate(boxes):
        place = len(order)
        while place and _comes_before(box, boxes[order[place - 1]]):
            place -= 1
        order.insert(place, index)
    return [row for index in order for row in flows[index]]


def _comes_before(box: Paragraph, other: Paragraph) -> bool:
    if box.start < other.end and other.start < box.end:
        return box.bottom <= other.top
    return box.end <= other.start and box.top < other.bottom


def _joined_across_columns(rows: list[Row]) -> list[Row]:
    joined: list[Row] = []
    for row in rows:
        if joined and len(joined[-1]) == len(row) == 1 and runs_into(joined[-1][0], row[0]):
            joined[-1][0].lines += row[0].lines
        else:
            joined.append(row)
    return joined
