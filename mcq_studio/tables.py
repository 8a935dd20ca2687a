"""CSV as people save it, and CSV that a spreadsheet opens without running anything."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mcq_studio.errors import StudioError
from mcq_studio.text_files import read_text

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 50
MAX_ROWS = 200_000  # Empty ones do not count.
MAX_COLUMNS = 500

# Both skip apostrophes that are there already, so that taking one off always undoes putting one on.
_FORMULA = re.compile(r"'*+(?!-\d+(?:[.,]\d+)?\Z)(?:[\t\r]|\s*[=+\-@])")
# What a spreadsheet trims or rewrites: " a", "007", "1/2", "1.50", "1e5", "true". A short integer is safe.
_REWRITTEN = re.compile(
    r"'*+(?!(?:0|-?[1-9]\d{0,10})\Z)(?:\s|.*\s\Z|(?:\W*+\d[\W\d]*+(?:e[+-]?\d+)?|true|false)\Z)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet numbers it
    cells: tuple[str, ...]  # at least one for each column of the header


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]  # as typed
    rows: tuple[Row, ...]

    @property
    def names(self) -> list[str]:
        return [column_name(cell) for cell in self.header]


def column_name(cell: str) -> str:
    """A header cell without its case, spacing and punctuation: " Option_A: " is "option a"."""
    return " ".join(re.findall(r"[^\W_]+", cell.casefold()))


def read_table(path: Path, is_header: Callable[[list[str]], bool], expected: str) -> Table:
    """The rows under the first row whose column names `is_header` accepts, less empty rows.

    The separator is the one under which such a row exists. `expected` describes the columns to the user.
    """
    text = read_text(path)
    for separator in SEPARATORS:
        start = _header_index(text, separator, is_header)
        if start is not None:
            return _table(_rows(text, separator, path), start + 1, path)
    raise StudioError(f"{path.name} has no header row with {expected}.")


def table_bytes(rows: Iterable[Sequence[str]], *, exact: bool = False) -> bytes:
    """Comma-separated UTF-8, with the byte order mark without which Excel garbles it.

    An apostrophe keeps a formula as text. With `exact`, it also keeps numbers and outer spaces as typed.
    """
    stream = io.StringIO()
    writer = csv.writer(stream)
    for row in rows:
        writer.writerow(f"'{cell}" if _needs_apostrophe(cell, exact) else cell for cell in row)
    return stream.getvalue().encode("utf-8-sig")


def _header_index(text: str, separator: str, is_header: Callable[[list[str]], bool]) -> int | None:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for index, cells in zip(range(MAX_TITLE_ROWS + 1), reader, strict=False):
            if is_header([column_name(cell) for cell in cells]):
                return index
    except csv.Error:
        pass  # Under the wrong separator, quotes can swallow the whole file.
    return None


def _rows(text: str, separator: str, path: Path) -> Iterator[Row]:
    # The reader takes an unclosed quote to run to the end. A last line of our own shows when it did.
    reader = csv.reader(io.StringIO(f"{text}\nend", newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        record = next(reader)
        for number, following in enumerate(reader, 1):
            if any(record):
                yield Row(number, _trimmed(record))
            record = following
    except csv.Error as error:
        raise StudioError(f"{path.name}, row {number + 2}: {error}. Is a quote left open?") from error
    if record != ["end"]:
        raise StudioError(f"{path.name}, row {number + 1}: a quotation mark is never closed.")


def _table(rows: Iterator[Row], header_number: int, path: Path) -> Table:
    header = next(row.cells for row in rows if row.number == header_number)
    if len(header) > MAX_COLUMNS:
        raise StudioError(f"{path.name} has more than the limit of {MAX_COLUMNS} columns.")
    filled = list(islice((row for row in rows if row.cells and row.cells != header), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        raise StudioError(f"{path.name} has more than the limit of {MAX_ROWS:,} rows. Split it.")
    padded = (Row(row.number, row.cells + ("",) * (len(header) - len(row.cells))) for row in filled)
    return Table(header, tuple(padded))


def _trimmed(record: list[str]) -> tuple[str, ...]:
    cells = [_cell_text(cell) for cell in record]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _needs_apostrophe(cell: str, exact: bool) -> bool:
    return bool(_FORMULA.match(cell) or (exact and _REWRITTEN.match(cell)))


def _cell_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell, exact=True) else cell.strip()
