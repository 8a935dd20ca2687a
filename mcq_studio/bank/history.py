"""Every version of a question, and undo."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mcq_studio.bank.entry import Entry, load_entries, make_current, parse_question
from mcq_studio.bank.store import Store
from mcq_studio.errors import StudioError
from mcq_studio.question import Question

UNDO_STEPS = 200
TYPING_SECONDS = 5.0


@dataclass(frozen=True)
class Version:
    revision: int
    action: str  # What made it: add, edit, conflict, or the name that `Questions.save` was given.
    saved_at: float  # Seconds since 1970.
    current: bool
    question: Question


@dataclass(frozen=True)
class Undone:
    action: str
    entries: list[Entry]  # As they are now.


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    def versions(self, question_id: int) -> list[Version]:
        """Newest first. Of the many autosaves in one spell of typing, only the last is listed."""
        current = self._store.row("questions", question_id, "revision")["revision"]
        rows = self._store.rows(
            """SELECT revision, action, saved_at, question FROM versions
            WHERE question_id = ? AND action != 'typing' ORDER BY revision DESC""",
            question_id,
        )
        return [
            Version(question=parse_question(row.pop("question")), current=row["revision"] == current, **row)
            for row in rows
        ]

    def restore(self, question_id: int, revision: int) -> Entry:
        """Make an earlier version the current one, exactly as it was."""
        with self._store.writing():
            record_step(self._store, "restore", load_entries(self._store, [question_id]))
            self._go_to(question_id, revision)
            return load_entries(self._store, [question_id])[0]

    def undo(self, course_id: int) -> Undone | None:
        """Take back the course's last action, or return None if none is left."""
        with self._store.writing():
            step = _last_step(self._store, course_id)
            if step is None:
                return None
            earlier = json.loads(step["earlier"])
            for question_id, revision, state, binned in earlier:
                self._store.update("questions", question_id, state=state, binned=binned)
                self._go_to(question_id, revision)
                if step["action"] == "move":
                    self._store.update("questions", question_id, course_id=course_id)
            self._store.change("DELETE FROM steps WHERE id = ?", step["id"])
            return Undone(step["action"], load_entries(self._store, (item[0] for item in earlier)))

    def _go_to(self, question_id: int, revision: int) -> None:
        if self._store.row("questions", question_id, "revision")["revision"] == revision:
            return
        rows = self._store.rows(
            "SELECT question FROM versions WHERE question_id = ? AND revision = ?", question_id, revision
        )
        if not rows:
            raise StudioError(f"Question {question_id} has no version {revision}.")
        make_current(self._store, question_id, revision, parse_question(rows[0]["question"]))


def record_step(store: Store, action: str, earlier: Sequence[Entry]) -> None:
    """Remember how these questions were, so that one undo brings them all back."""
    for course_id in {entry.course_id for entry in earlier}:
        states = [(e.id, e.revision, e.state, e.binned) for e in earlier if e.course_id == course_id]
        step_id = store.insert("steps", course_id=course_id, action=action, earlier=json.dumps(states))
        store.change("DELETE FROM steps WHERE id <= ?", step_id - UNDO_STEPS)


def record_typing(store: Store, earlier: Entry) -> None:
    """Autosaves that follow each other closely are one step, so that undo takes back more than a letter."""
    if _is_being_typed(store, earlier):
        # Else the bank would grow by a whole question for every letter.
        store.change("DELETE FROM versions WHERE question_id = ? AND action = 'typing'", earlier.id)
        store.change(
            "UPDATE versions SET action = 'typing' WHERE question_id = ? AND revision = ?",
            earlier.id,
            earlier.revision,
        )
    else:
        record_step(store, "edit", [earlier])


def _is_being_typed(store: Store, entry: Entry) -> bool:
    """Whether the last action was an edit of this question, a moment ago, with no conflict or undo since."""
    step = _last_step(store, entry.course_id)
    if step is None or step["action"] != "edit":
        return False
    ((edited_id, *_),) = json.loads(step["earlier"])
    (latest,) = store.rows(
        "SELECT max(revision) AS revision, saved_at FROM versions WHERE question_id = ?", entry.id
    )
    recent = time.time() - latest["saved_at"] < TYPING_SECONDS
    return recent and (edited_id, latest["revision"]) == (entry.id, entry.revision)


def _last_step(store: Store, course_id: int) -> dict[str, Any] | None:
    rows = store.rows("SELECT * FROM steps WHERE course_id = ? ORDER BY id DESC LIMIT 1", course_id)
    return rows[0] if rows else None
