"""Finding questions: by text and filters, as light rows or whole."""

import json
from dataclasses import dataclass
from typing import Any

from mcq_studio.bank.entry import Entry, load_entries
from mcq_studio.bank.store import Store
from mcq_studio.bank.words import match_expression, resemblance_expression
from mcq_studio.quality.repeats import RepeatIndex
from mcq_studio.question import Question

ANY_FLAG = "*"

_LIKELIEST_REPEATS = 12
_ROW_COLUMNS = "id, revision, state, stem, document, section, page, level, tags, flags"
_CONDITIONS = {
    "course_id": "course_id = ?",
    "run_id": "run_id = ?",
    "state": "state = ?",
    "document": "document = ?",
    "section": "section = ?",
    "level": "level = ?",
    "question_type": "question_type = ?",
    "subject": "subject = ?",
    "tag": "? IN (SELECT value FROM json_each(tags))",
    "flag": f"EXISTS (SELECT 1 FROM json_each(flags) WHERE ? IN (value, '{ANY_FLAG}'))",
}
_PLAIN_FACETS = ("state", "document", "section", "level", "question_type", "subject")
_LIST_FACETS = {"tag": "tags", "flag": "flags"}


@dataclass(frozen=True)
class Filter:
    """A question must meet every field that is set."""

    course_id: int | None = None
    text: str = ""
    state: str = ""
    document: str = ""
    section: str = ""
    tag: str = ""
    flag: str = ""  # A rule, or "*" for any.
    level: str = ""
    question_type: str = ""
    subject: str = ""
    run_id: int | None = None
    binned: bool = False  # True looks into the bin, and only there.


@dataclass(frozen=True)
class Row:
    """One line of a list."""

    id: int
    revision: int
    state: str
    stem: str
    document: str
    section: str
    page: int | None
    level: str
    tags: list[str]
    flags: list[str]  # The rules.


class Search:
    """Results come in the order in which the questions were added."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def rows(self, wanted: Filter, *, offset: int = 0, limit: int | None = None) -> list[Row]:
        paging = f"ORDER BY id LIMIT {-1 if limit is None else int(limit)} OFFSET {int(offset)}"
        return [_row(row) for row in self._select(f"{_ROW_COLUMNS} FROM questions", wanted, paging)]

    def count(self, wanted: Filter) -> int:
        return self._select("count(*) AS total FROM questions", wanted)[0]["total"]

    def ids(self, wanted: Filter) -> list[int]:
        return [row["id"] for row in self._select("id FROM questions", wanted, "ORDER BY id")]

    def entries(self, wanted: Filter) -> list[Entry]:
        return load_entries(self._store, self.ids(wanted))

    def exportable(self, course_id: int | None = None) -> list[Question]:
        """All but the rejected and the binned, exactly as they were stored."""
        return [entry.question for entry in self.entries(Filter(course_id)) if entry.state != "rejected"]

    def similar(self, question_id: int) -> list[Row]:
        """The near-duplicates of a question in its course, leaving out the rejected and the binned."""
        (entry,) = load_entries(self._store, [question_id])
        match = resemblance_expression(entry.question)
        if not match:
            return []
        # The index finds a few candidates, so that the cost hardly grows with the course.
        candidates = self._store.rows(
            f"""SELECT {_ROW_COLUMNS} FROM question_words(?) CROSS JOIN questions ON id = question_words.rowid
            WHERE course_id = ? AND id != ? AND state != 'rejected' AND NOT binned
            ORDER BY rank LIMIT {_LIKELIEST_REPEATS}""",
            match,
            entry.course_id,
            entry.id,
        )
        rows = {row["id"]: _row(row) for row in candidates}
        index: RepeatIndex[bool] = RepeatIndex()
        index.add(entry.question, True)
        return [
            rows[other.id] for other in load_entries(self._store, sorted(rows)) if index.find(other.question)
        ]

    def repeats(self, course_id: int) -> list[list[Row]]:
        """The course's groups of near-duplicates, leaving out those whose warning was dismissed too."""
        rows = {row.id: row for row in self.rows(Filter(course_id)) if row.state != "rejected"}
        earlier: RepeatIndex[list[Row]] = RepeatIndex()
        groups = []
        for entry in load_entries(self._store, rows):
            if "duplicate-question" in entry.question.dismissed:
                continue
            if group := earlier.find(entry.question):
                group.append(rows[entry.id])
            else:
                groups.append([rows[entry.id]])
                earlier.add(entry.question, groups[-1])
        return [group for group in groups if len(group) > 1]

    def facets(self, wanted: Filter) -> dict[str, dict[str, int]]:
        """For each field of `Filter` that is chosen from a list: its values here, and how many have each."""
        sources = {name: f"{name} AS facet, count(*) AS total FROM questions" for name in _PLAIN_FACETS}
        for name, column in _LIST_FACETS.items():
            sources[name] = f"value AS facet, count(*) AS total FROM questions, json_each({column})"
        grouping = "AND facet != '' GROUP BY facet ORDER BY min(questions.id)"
        return {
            name: {row["facet"]: row["total"] for row in self._select(source, wanted, grouping)}
            for name, source in sources.items()
        }

    def _select(self, source: str, wanted: Filter, ending: str = "") -> list[dict[str, Any]]:
        conditions = {sql: getattr(wanted, name) for name, sql in _CONDITIONS.items()}
        conditions = {sql: value for sql, value in conditions.items() if value not in (None, "")}
        conditions["binned = ?"] = wanted.binned
        if wanted.course_id is None:
            conditions["course_id IN (SELECT id FROM courses WHERE binned = ?)"] = False
        if match := match_expression(wanted.text):
            conditions["questions.id IN (SELECT rowid FROM question_words(?))"] = match
        elif wanted.text.strip():  # Signs alone, such as "____" or "≥", are not in the index.
            conditions["instr(stem, ?)"] = wanted.text.strip()
        return self._store.rows(
            f"SELECT {source} WHERE {' AND '.join(conditions)} {ending}", *conditions.values()
        )


def _row(row: dict[str, Any]) -> Row:
    return Row(**row | {"tags": json.loads(row["tags"]), "flags": json.loads(row["flags"])})
