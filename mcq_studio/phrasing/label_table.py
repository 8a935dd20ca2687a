"""A CSV of labels to the same CSV with their questions."""

from collections.abc import Callable
from pathlib import Path

from mcq_studio.errors import StudioError
from mcq_studio.files import write_whole
from mcq_studio.phrasing.questions import phrase, phrasing_language
from mcq_studio.tables import Row, Table, read_table, table_bytes

_KEYWORDS = ("keywords", "keyword", "key words", "label")


def phrase_table(
    in_path: Path, out_path: Path, language: str, rewrite: Callable[[str], str] = str
) -> list[str]:
    """Write every row with its `question`, left empty where there can be none. Returns why, row by row."""
    phrasing_language(language)
    table = read_table(in_path, _is_header, "the columns keywords and kind")
    if not table.rows:
        raise StudioError(f"{in_path.name} has no labels under its header.")
    # A `question` column that is already there is filled afresh, so an output can be edited and run again.
    place = table.names.index("question") if "question" in table.names else len(table.header)
    written = [_with_cell(table.header, place, "question")]
    problems = []
    for row in table.rows:
        try:
            question = _question(row, table, language)
        except StudioError as error:
            question = ""
            problems.append(f"Row {row.number}: {error}")
        question = question and rewrite(question)
        cells, surplus = row.cells[: len(table.header)], row.cells[len(table.header) :]
        written.append(_with_cell(cells, place, question) + surplus)
    if len(problems) == len(table.rows):
        raise StudioError(f"No label in {in_path.name} could be phrased. {problems[0]}")
    write_whole(out_path, table_bytes(written))
    return problems


def _is_header(names: list[str]) -> bool:
    return "kind" in names and any(name in names for name in _KEYWORDS)


def _question(row: Row, table: Table, language: str) -> str:
    if len(row.cells) > len(table.header):
        raise StudioError(
            "It has more cells than the header. Put quotes round text that holds the separator."
        )
    names = table.names
    keywords = next(names.index(name) for name in _KEYWORDS if name in names)
    return phrase(row.cells[keywords], row.cells[names.index("kind")], language)


def _with_cell(cells: tuple[str, ...], place: int, cell: str) -> tuple[str, ...]:
    return (*cells[:place], cell, *cells[place + 1 :])
