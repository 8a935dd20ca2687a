"""Adding, saving and sorting questions."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from mcq_studio.bank.entry import (
    STATES,
    Conflict,
    Entry,
    add_version,
    listed_columns,
    load_entries,
    make_current,
)
from mcq_studio.bank.history import record_step, record_typing
from mcq_studio.bank.store import Store
from mcq_studio.bank.words import indexed_words
from mcq_studio.errors import StudioError
from mcq_studio.quality.flaws import flag_questions
from mcq_studio.question import Question


class Questions:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(
        self,
        course_id: int,
        questions: Iterable[Question],
        *,
        state: str = "draft",
        run_id: int | None = None,
    ) -> list[int]:
        """Keep every question exactly as it is, all of them or none. Return their ids in the bank."""
        _require_state(state)
        # Stemming is the slow part, and needs no lock on the bank.
        indexed = [(question, indexed_words(question)) for question in questions]
        ids = []
        with self._store.writing():
            self._store.row("courses", course_id)
            for question, words in indexed:
                place = {"course_id": course_id, "run_id": run_id, "state": state}
                question_id = self._store.insert("questions", revision=1, **place, **listed_columns(question))
                add_version(self._store, question_id, question, "add", edited=False)
                self._store.insert("question_words", rowid=question_id, **words)
                ids.append(question_id)
        return ids

    def get(self, question_id: int) -> Entry:
        return self.get_many([question_id])[0]

    def get_many(self, ids: Iterable[int]) -> list[Entry]:
        return load_entries(self._store, ids)

    def save(self, question_id: int, question: Question, revision: int, *, action: str = "edit") -> Entry:
        """Replace the version `revision`, and refresh the flags.

        If another version has become current, `question` only goes into the history and `Conflict` is raised.
        """
        with self._store.writing():
            current = self.get(question_id)
            question = _refreshed(question, current.question)
            if question == current.question:
                return current
            if revision == current.revision:
                if action == "edit":
                    record_typing(self._store, current)
                else:
                    record_step(self._store, action, [current])
                self._replace(current, question, action)
                return self.get(question_id)
            add_version(self._store, question_id, question, "conflict", _is_edited(current, question))
        raise Conflict(current)

    def change(self, ids: Iterable[int], action: str, change: Callable[[Question], Question]) -> list[Entry]:
        """Apply `change` to the current version of each question, as one step to undo."""
        with self._store.writing():
            entries = self.get_many(dict.fromkeys(ids))
            versions = [(entry, _refreshed(change(entry.question), entry.question)) for entry in entries]
            changed = [(entry, question) for entry, question in versions if question != entry.question]
            record_step(self._store, action, [entry for entry, _ in changed])
            for entry, question in changed:
                self._replace(entry, question, action)
            return self.get_many(entry.id for entry in entries)

    def set_state(self, ids: Iterable[int], state: str) -> None:
        _require_state(state)
        self._set(ids, state, "state", state)

    def set_binned(self, ids: Iterable[int], binned: bool) -> None:
        self._set(ids, "bin" if binned else "unbin", "binned", binned)

    def move(self, ids: Iterable[int], course_id: int) -> None:
        self._store.row("courses", course_id)
        self._set(ids, "move", "course_id", course_id)

    def _set(self, ids: Iterable[int], action: str, column: str, value: object) -> None:
        with self._store.writing():
            entries = [
                entry for entry in self.get_many(dict.fromkeys(ids)) if getattr(entry, column) != value
            ]
            record_step(self._store, action, entries)
            for entry in entries:
                self._store.update("questions", entry.id, **{column: value})

    def _replace(self, entry: Entry, question: Question, action: str) -> None:
        revision = add_version(self._store, entry.id, question, action, _is_edited(entry, question))
        make_current(self._store, entry.id, revision, question)


def _refreshed(question: Question, earlier: Question) -> Question:
    """Renew the rules' flags. What a model said, and that it repeats another, hold until it is reworded."""
    (flagged,) = flag_questions([question])
    if _wording(question) != _wording(earlier):
        flags = tuple(flag for flag in flagged.flags if flag.by != "model")
        return replace(flagged, flags=flags, checked=(), difficulty=None)
    repeats = (flag for flag in question.flags if flag.rule == "duplicate-question" and flag.by == "rule")
    return replace(flagged, flags=(*repeats, *flagged.flags))


def _is_edited(entry: Entry, question: Question) -> bool:
    return entry.edited or _wording(question) != _wording(entry.question)


def _wording(question: Question) -> tuple[object, ...]:
    return question.stem, [(option.text, option.correct) for option in question.options]


def _require_state(state: str) -> None:
    if state not in STATES:
        raise StudioError(f"A question's state is one of: {', '.join(STATES)}.")
