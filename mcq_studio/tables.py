"""CSV as people save it, and CSV that a spreadsheet opens without running anything."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mcq_studio.errors import StudioError
from mcq_studio.text_files import read_text

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 50

# Apostrophes already there are counted in, so that taking one off always undoes putting one on.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_NUMBER = re.compile(r"-\d+(?:[.,]\d+)?")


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
            return _table(_records(text, separator, path), start)
    raise StudioError(f"{path.name} has no header row with {expected}.")


def table_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """Comma-separated UTF-8, with the byte order mark without which Excel garbles it."""
    stream = io.StringIO()
    csv.writer(stream).writerows([_guarded(cell) for cell in row] for row in rows)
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


def _records(text: str, separator: str, path: Path) -> list[list[str]]:
    # The reader takes an unclosed quote to run to the end. A last line of our own shows when it did.
    stream = io.StringIO(f"{text}\nend", newline="")
    records: list[list[str]] = []
    try:
        records.extend(csv.reader(stream, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise StudioError(f"{path.name}, row {len(records) + 1}: {error}. Is a quote left open?") from error
    if records.pop() != ["end"]:
        raise StudioError(f"{path.name}, row {len(records) + 1}: a quotation mark is never closed.")
    return records


def _table(records: list[list[str]], start: int) -> Table:
    header = _trimmed(records[start])
    rows = []
    for number, record in enumerate(records[start + 1 :], start + 2):
        cells = _trimmed(record)
        if cells and cells != header:
            rows.append(Row(number, cells + ("",) * (len(header) - len(cells))))
    return Table(header, tuple(rows))


def _trimmed(record: list[str]) -> tuple[str, ...]:
    cells = [_unguarded(cell.strip()) for cell in record]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
