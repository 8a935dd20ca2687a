"""Exams: a course's questions in a chosen order, picked by hand or by a blueprint."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from mcq_studio.bank.courses import clean_name
from mcq_studio.bank.entry import Entry, load_entries
from mcq_studio.bank.search import Filter, Search
from mcq_studio.bank.store import Store
from mcq_studio.errors import StudioError
from mcq_studio.quality.repeats import RepeatIndex


@dataclass(frozen=True)
class Exam:
    id: int
    course_id: int
    name: str
    question_ids: tuple[int, ...]  # Without those that have since been rejected, binned or moved.


@dataclass(frozen=True)
class Quota:
    """One line of a blueprint: so many accepted questions that meet every field that is set."""

    count: int
    document: str = ""
    section: str = ""
    level: str = ""
    tag: str = ""


class Exams:
    def __init__(self, store: Store, search: Search) -> None:
        self._store = store
        self._search = search

    def add(self, course_id: int, name: str, question_ids: Iterable[int] = ()) -> Exam:
        with self._store.writing():
            self._store.row("courses", course_id)
            exam_id = self._store.insert("exams", course_id=course_id, name=clean_name(name))
            return self.set_questions(exam_id, question_ids)

    def all(self, course_id: int) -> list[Exam]:
        rows = self._store.rows("SELECT id FROM exams WHERE course_id = ? ORDER BY id", course_id)
        return [self.get(row["id"]) for row in rows]

    def get(self, exam_id: int) -> Exam:
        exam = self._store.row("exams", exam_id)
        rows = self._store.rows(
            """SELECT id FROM exam_questions JOIN questions ON id = question_id
            WHERE exam_id = ? AND course_id = ? AND state != 'rejected' AND NOT binned ORDER BY position""",
            exam_id,
            exam["course_id"],
        )
        return Exam(**exam, question_ids=tuple(row["id"] for row in rows))

    def entries(self, exam_id: int) -> list[Entry]:
        return load_entries(self._store, self.get(exam_id).question_ids)

    def rename(self, exam_id: int, name: str) -> Exam:
        self._store.update("exams", exam_id, name=clean_name(name))
        return self.get(exam_id)

    def remove(self, exam_id: int) -> None:
        """Its questions stay in the course."""
        self._store.change("DELETE FROM exams WHERE id = ?", exam_id)

    def set_questions(self, exam_id: int, question_ids: Iterable[int]) -> Exam:
        """Pick, drop and reorder: the exam becomes exactly these, each once."""
        with self._store.writing():
            course_id = self.get(exam_id).course_id
            self._store.change("DELETE FROM exam_questions WHERE exam_id = ?", exam_id)
            for position, question_id in enumerate(dict.fromkeys(question_ids)):
                if self._store.row("questions", question_id, "course_id")["course_id"] != course_id:
                    raise StudioError(f"Question {question_id} belongs to another course.")
                self._store.insert(
                    "exam_questions", exam_id=exam_id, question_id=question_id, position=position
                )
            return self.get(exam_id)

    def fill(self, exam_id: int, blueprint: Sequence[Quota], *, seed: int = 0) -> list[int]:
        """Add questions drawn at random, none repeating another. Return how many each quota is short of."""
        with self._store.writing():
            exam = self.get(exam_id)
            generator = random.Random(seed)
            pools = [self._pool(exam.course_id, quota) for quota in blueprint]
            asked: RepeatIndex[bool] = RepeatIndex()
            for entry in self.entries(exam_id):
                asked.add(entry.question, True)
            drawn: list[list[int]] = [[] for _ in blueprint]
            # A question may suit several lines, so the line with the least to spare chooses first.
            for line in sorted(range(len(blueprint)), key=lambda n: len(pools[n]) - blueprint[n].count):
                generator.shuffle(pools[line])
                drawn[line] = sorted(islice(self._unasked(pools[line], asked), max(blueprint[line].count, 0)))
            self.set_questions(exam_id, chain(exam.question_ids, *drawn))
        return [max(quota.count - len(ids), 0) for quota, ids in zip(blueprint, drawn, strict=True)]

    def _unasked(self, ids: Iterable[int], asked: RepeatIndex[bool]) -> Iterator[int]:
        for question_id in ids:
            (entry,) = load_entries(self._store, [question_id])
            if not asked.find(entry.question):
                asked.add(entry.question, True)
                yield question_id

    def _pool(self, course_id: int, quota: Quota) -> list[int]:
        return self._search.ids(
            Filter(
                course_id,
                state="accepted",
                document=quota.document,
                section=quota.section,
                level=quota.level,
                tag=quota.tag,
            )
        )
