"""Courses: each holds documents, questions and exams."""

import unicodedata
from dataclasses import dataclass

from mcq_studio.bank.store import Store
from mcq_studio.errors import StudioError

_COURSES = """
    SELECT courses.id, name,
        count(*) FILTER (WHERE state = 'draft') AS drafts,
        count(*) FILTER (WHERE state = 'accepted') AS accepted,
        count(*) FILTER (WHERE state = 'rejected') AS rejected
    FROM courses LEFT JOIN questions ON course_id = courses.id AND NOT questions.binned
    WHERE {} GROUP BY courses.id ORDER BY courses.id
"""


@dataclass(frozen=True)
class Course:
    id: int
    name: str
    drafts: int
    accepted: int
    rejected: int


class Courses:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self, *, binned: bool = False) -> list[Course]:
        return [Course(**row) for row in self._store.rows(_COURSES.format("courses.binned = ?"), binned)]

    def get(self, course_id: int) -> Course:
        self._store.row("courses", course_id)
        return Course(**self._store.rows(_COURSES.format("courses.id = ?"), course_id)[0])

    def named(self, name: str) -> Course:
        """The course of that name, in any letter case."""
        course_id = self._id_of(name)
        if course_id is None:
            names = ", ".join(course.name for course in self.all()) or "none yet"
            raise StudioError(f"The bank has no course named “{clean_name(name)}”. Its courses: {names}.")
        return self.get(course_id)

    def ensure(self, name: str) -> Course:
        """The course of that name, made or taken out of the bin if need be."""
        with self._store.writing():
            course_id = self._id_of(name) or self._store.insert("courses", name=clean_name(name))
            self.set_binned(course_id, False)
            return self.get(course_id)

    def rename(self, course_id: int, name: str) -> Course:
        with self._store.writing():
            if self._id_of(name) not in (None, course_id):
                raise StudioError(
                    f"There is already a course named “{clean_name(name)}”, perhaps in the bin."
                )
            self._store.update("courses", course_id, name=clean_name(name))
            return self.get(course_id)

    def set_binned(self, course_id: int, binned: bool) -> None:
        self._store.update("courses", course_id, binned=binned)

    def _id_of(self, name: str) -> int | None:
        ids = {row["name"].casefold(): row["id"] for row in self._store.rows("SELECT id, name FROM courses")}
        return ids.get(clean_name(name).casefold())


def clean_name(name: str) -> str:
    if not name.strip():
        raise StudioError("The name cannot be empty.")
    return " ".join(unicodedata.normalize("NFC", name).split())
