"""A question as the bank holds it, and how it maps onto the tables."""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from mcq_studio.bank.store import Store
from mcq_studio.bank.words import indexed_words
from mcq_studio.errors import StudioError
from mcq_studio.question import Evidence, Question
from mcq_studio.question_json import question_from_dict, question_to_dict

STATES = ("draft", "accepted", "rejected")


@dataclass(frozen=True)
class Entry:
    id: int  # The bank's own; `question.id` is whatever the question came with.
    course_id: int
    revision: int  # Names this version of the question. Undo brings an earlier number back.
    state: str
    binned: bool
    edited: bool  # Whether its wording has changed since it was added.
    question: Question


class Conflict(StudioError):
    """A save was based on a version that is no longer the current one."""

    def __init__(self, current: Entry) -> None:
        super().__init__("This question was changed elsewhere meanwhile. Both versions are in its history.")
        self.current = current


def load_entries(store: Store, ids: Iterable[int]) -> list[Entry]:
    """In the order of `ids`."""
    ids = list(ids)
    rows = store.rows(
        """SELECT id, course_id, questions.revision, state, binned, edited, question
        FROM questions JOIN versions ON question_id = id AND versions.revision = questions.revision
        WHERE id IN (SELECT value FROM json_each(?))""",
        json.dumps(ids),
    )
    entries = {row["id"]: _entry(row) for row in rows}
    if missing := set(ids) - entries.keys():
        raise StudioError(f"The bank has no question {min(missing)}.")
    return [entries[question_id] for question_id in ids]


def parse_question(text: str) -> Question:
    return question_from_dict(json.loads(text))


def add_version(store: Store, question_id: int, question: Question, action: str, edited: bool) -> int:
    """Put `question` into the history and return its revision. This does not make it the current one."""
    data = question_to_dict(question)
    question_from_dict(data)  # Refuse now what could not be read back later.
    revision = latest_revision(store, question_id) + 1
    store.insert(
        "versions",
        question_id=question_id,
        revision=revision,
        action=action,
        saved_at=time.time(),
        edited=edited,
        question=json.dumps(data, ensure_ascii=False),
    )
    return revision


def latest_revision(store: Store, question_id: int) -> int:
    return (
        store.rows("SELECT max(revision) AS n FROM versions WHERE question_id = ?", question_id)[0]["n"] or 0
    )


def make_current(store: Store, question_id: int, revision: int, question: Question) -> None:
    store.update("questions", question_id, revision=revision, **listed_columns(question))
    store.change("DELETE FROM question_words WHERE rowid = ?", question_id)
    store.insert("question_words", rowid=question_id, **indexed_words(question))


def listed_columns(question: Question) -> dict[str, Any]:
    """What lists and filters need, so that they never parse a whole question."""
    source = question.source or Evidence()
    return {
        "stem": question.stem,
        "document": source.file,
        "section": source.section,
        "page": source.page,
        "level": question.level,
        "question_type": question.question_type,
        "subject": question.subject,
        "tags": _json_set(question.tags),
        "flags": _json_set(flag.rule for flag in question.flags),
    }


def _json_set(values: Iterable[str]) -> str:
    return json.dumps(list(dict.fromkeys(values)), ensure_ascii=False)


def _entry(row: dict[str, Any]) -> Entry:
    row.update(
        binned=bool(row["binned"]), edited=bool(row["edited"]), question=parse_question(row["question"])
    )
    return Entry(**row)
