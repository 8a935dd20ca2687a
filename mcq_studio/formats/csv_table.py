"""CSV: a row a question. The reader also takes the layouts that people make for themselves."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase as LETTERS
from typing import Any

from mcq_studio.errors import StudioError
from mcq_studio.formats.model import Entry, Settings, attempt
from mcq_studio.formats.scoring import decimal, read_number
from mcq_studio.formats.words import letter_positions, means, named_positions
from mcq_studio.question import Question
from mcq_studio.question_json import question_from_dict, question_to_dict
from mcq_studio.tables import Row, read_table, table_bytes

_FIELDS = ("feedback", "id", "name", "category", "tags", "points", "shuffle", "kind", "language", "level")
_SOURCE = {"source file": "file", "source page": "page", "source section": "section", "source quote": "quote"}
_MAX_CELL = 32_767  # Excel's limit.


def review(question: Question) -> Iterator[str]:
    if len(question.options) > len(LETTERS):
        raise StudioError(f"It has more than {len(LETTERS)} options, which is all that the columns hold.")
    if not question.stem or not all(option.text for option in question.options):
        raise StudioError("Its stem or an option is empty, and an empty cell means that there is none.")
    cells = _cells(question).values()
    if any(len(cell) >= _MAX_CELL for cell in cells):
        raise StudioError(f"It has a text of more than the {_MAX_CELL:,} characters that a cell holds.")
    if any("\r" in cell for cell in cells):
        yield "A carriage return becomes an ordinary line break."
    if any("," in tag or tag != tag.strip() for tag in question.tags):
        yield "A tag with a comma becomes two, and spaces around a tag are lost."


def write(questions: Sequence[Question], settings: Settings) -> bytes:
    rows = [_cells(question) for question in questions]
    used = {"correct"} | {name for row in rows for name, cell in row.items() if cell}
    for_options = [f"{what} {letter}" for what in ("feedback", "weight") for letter in LETTERS]
    header = [
        name for name in ("question", *LETTERS, "correct", *_FIELDS, *for_options, *_SOURCE) if name in used
    ]
    return table_bytes([header, *([row.get(name, "") for name in header] for row in rows)], exact=True)


def _cells(question: Question) -> dict[str, str]:
    data = question_to_dict(question)
    cells = {name: _cell(data[name]) for name in _FIELDS if name in data}
    cells |= {column: _cell(data.get("source", {}).get(name)) for column, name in _SOURCE.items()}
    cells |= {
        "question": question.stem,
        "correct": ", ".join(LETTERS[index] for index in question.key_indexes),
    }
    for letter, option in zip(LETTERS, question.options, strict=False):
        cells |= {
            letter: option.text,
            f"feedback {letter}": option.feedback,
            f"weight {letter}": _cell(option.weight),
        }
    return cells


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return decimal(value)
    return ", ".join(value) if isinstance(value, list) else value or ""


@dataclass
class _Columns:
    """Where each thing stands in a row."""

    single: dict[str, int] = field(default_factory=dict)
    # For "option", "feedback" and "weight": the column of each option's position.
    by_position: dict[str, dict[int, int]] = field(default_factory=dict)
    distractors: list[int] = field(default_factory=list)
    width: int = 0

    @property
    def options(self) -> dict[int, int]:
        return dict(sorted(self.by_position.get("option", {}).items()))

    def cell(self, row: Row, name: str) -> str:
        return row.cells[self.single[name]] if name in self.single else ""

    def option_cell(self, row: Row, what: str, position: int) -> str:
        column = self.by_position.get(what, {}).get(position)
        return "" if column is None else row.cells[column]


_KeyReading = Callable[[str, dict[int, str]], list[int] | None]


def read(path: Path) -> Iterator[Entry]:
    table = read_table(path, _is_header, "a question column and options (question, A, B, C, D, correct)")
    columns = _columns(table.names)
    reading = _key_reading(table.rows, columns)
    for row in table.rows:
        yield attempt(f"Row {row.number}", _question, row, columns, reading)


def _is_header(names: list[str]) -> bool:
    meanings = set(map(_meaning, names))
    return "question" in meanings and ("correct" in meanings or bool(_columns(names).options))


def _columns(names: list[str]) -> _Columns:
    columns = _Columns(width=len(names))
    first_number = 0 if any(re.search(r"(?<!\d)0$", name) for name in names) else 1
    for column, name in enumerate(names):
        word, position = _split_name(name, first_number)
        if means(word, "distractor") or means(name, "distractor"):
            columns.distractors.append(column)
        elif meaning := _meaning(name):
            if meaning in ("question", "correct") and meaning in columns.single:
                other = names[columns.single[meaning]]
                raise StudioError(f"The columns “{other}” and “{name}” stand for the same thing. Rename one.")
            columns.single.setdefault(meaning, column)
        elif position is not None and (what := _option_meaning(word)):
            known = columns.by_position.setdefault(what, {})
            if position in known:
                raise StudioError(f"Two columns stand for “{name}”.")
            known[position] = column
    return columns


def _split_name(name: str, first_number: int) -> tuple[str, int | None]:
    """The word and the position in "option b" or "option2"."""
    word, _, last = re.sub(r"(?<=[^\d ])(?=\d+$)", " ", name).rpartition(" ")
    if last.isdecimal() and len(last) < 3:
        return word, int(last) - first_number
    if last in letter_positions():
        return word, letter_positions()[last]
    if means(name[:-1], "option") and name[-1] in letter_positions():
        return name[:-1], letter_positions()[name[-1]]
    return name, None


def _meaning(name: str) -> str:
    if name in _FIELDS or name in _SOURCE:
        return name
    meanings = {"question": "question", "answer": "correct", "feedback": "feedback", "points": "points"}
    return next((column for meaning, column in meanings.items() if means(name, meaning)), "")


def _option_meaning(word: str) -> str:
    if not word or means(word, "option") or means(word, "answer"):
        return "option"
    return "feedback" if means(word, "feedback") else "weight" if word == "weight" else ""


def _by_letter(answer: str, options: dict[int, str]) -> list[int] | None:
    positions = named_positions(_without_option_word(answer))
    return positions if positions and all(position in options for position in positions) else None


def _by_number(answer: str, options: dict[int, str], first: int = 1) -> list[int] | None:
    numbers = re.split(r"[\s,;|]+", _without_option_word(answer).removesuffix(".0"))
    if not all(
        number.isdecimal() and len(number) < 3 and int(number) - first in options for number in numbers
    ):
        return None
    return [int(number) - first for number in numbers]


def _by_index(answer: str, options: dict[int, str]) -> list[int] | None:
    return _by_number(answer, options, first=0)


def _by_text(answer: str, options: dict[int, str]) -> list[int] | None:
    exact = [position for position, text in options.items() if text == answer]
    alike = [position for position, text in options.items() if text.casefold() == answer.casefold()]
    return exact[:1] or (alike if len(alike) == 1 else None)


def _without_option_word(answer: str) -> str:
    word, _, rest = answer.partition(" ")
    return rest if rest and means(word, "option") else answer


def _key_reading(rows: Sequence[Row], columns: _Columns) -> _KeyReading:
    """A 2 may be the second option, the third, or an option's text. Take the way that fits most rows."""
    answered = [(answer, _options(row, columns)) for row in rows if (answer := columns.cell(row, "correct"))]
    readings: list[_KeyReading] = [_by_letter, _by_number, _by_text]
    if any(answer == "0" for answer, _ in answered):
        readings.insert(2, _by_index)
    keys = {reading: [reading(answer, options) for answer, options in answered] for reading in readings}
    fits = {reading: sum(map(bool, found)) for reading, found in keys.items()}
    best = max(readings, key=lambda reading: fits[reading])
    if best is not _by_letter and any(
        fits[other] == fits[best] and keys[other] != keys[best] for other in readings
    ):
        raise StudioError("The numbers in its answer column can be read in two ways. Use letters: A, B, C.")
    return best


def _options(row: Row, columns: _Columns) -> dict[int, str]:
    return {position: row.cells[column] for position, column in columns.options.items() if row.cells[column]}


def _question(row: Row, columns: _Columns, reading: _KeyReading) -> Question:
    if len(row.cells) > columns.width:
        raise StudioError("It has more cells than the header. Put text that holds the separator in quotes.")
    stem, answer, options = (
        columns.cell(row, "question"),
        columns.cell(row, "correct"),
        _options(row, columns),
    )
    if not columns.options:  # The key's text, then the wrong answers.
        texts = [answer, *(row.cells[column] for column in columns.distractors)]
        options = {position: text for position, text in enumerate(texts) if text}
        reading = _by_text
    if not stem or not options:
        raise StudioError("It has no question." if options else "It has no options.")
    keys = reading(answer, options) or _unambiguous_keys(answer, options) if answer else []
    weights = [columns.option_cell(row, "weight", position).removesuffix("%") for position in options]
    return question_from_dict(
        _optional_fields(row, columns)
        | {
            "stem": stem,
            "options": list(options.values()),
            "correct": [index for index, position in enumerate(options) if position in keys],
            "option_feedback": [columns.option_cell(row, "feedback", position) for position in options],
            "weights": [read_number(weight, "weight") if weight else None for weight in weights],
        }
    )


def _unambiguous_keys(answer: str, options: dict[int, str]) -> list[int]:
    """For a row that gives its key in another way than the rest of the file."""
    keys = _by_letter(answer, options) or _by_text(answer, options)
    if keys is None:
        raise StudioError(f"Its answer “{answer[:40]}” names no option. Use the option's letter.")
    return keys


def _optional_fields(row: Row, columns: _Columns) -> dict[str, Any]:
    data: dict[str, Any] = {name: cell for name in _FIELDS if (cell := columns.cell(row, name))}
    source: dict[str, Any] = {
        name: cell for column, name in _SOURCE.items() if (cell := columns.cell(row, column))
    }
    data["tags"] = [tag.strip() for tag in data.get("tags", "").split(",") if tag.strip()]
    data["points"] = read_number(data.get("points", "1"), "points")
    data["shuffle"] = data.get("shuffle", "").lower() not in ("no", "false", "0")
    if data.get("kind") not in ("gap-fill", "true-false"):
        data["kind"] = "choice"
    if "page" in source:
        source["page"] = int(read_number(source["page"], "page"))
    return data | {"source": source or None}
