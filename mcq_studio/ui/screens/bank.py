"""Bank: finding questions, changing many at once, coverage and import."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends

from mcq_studio.bank import Filter
from mcq_studio.ui.tasks import TheTasks
from mcq_studio.ui.web import Sent, TheStudio, Upload

routes = APIRouter()

Wanted = Annotated[Filter, Depends()]  # The course from the path, and the other fields from the query.
Ids = Sent[list[int]]


@routes.get("/courses/{course_id}/questions")
def find(studio: TheStudio, wanted: Wanted, offset: int = 0, limit: int = 100) -> Any:
    search = studio.bank.search
    return {"rows": search.rows(wanted, offset=offset, limit=limit), "total": search.count(wanted)}


@routes.get("/courses/{course_id}/ids")
def ids(studio: TheStudio, wanted: Wanted) -> list[int]:
    return studio.bank.search.ids(wanted)


@routes.get("/courses/{course_id}/facets")
def facets(studio: TheStudio, wanted: Wanted) -> Any:
    return studio.bank.search.facets(wanted)


@routes.get("/courses/{course}/repeats")
def repeats(studio: TheStudio, course: int) -> Any:
    return studio.bank.search.repeats(course)


@routes.get("/courses/{course}/coverage")
def coverage(studio: TheStudio, course: int) -> Any:
    return studio.bank.coverage.of(course)


@routes.post("/courses/{course}/import")
def import_questions(studio: TheStudio, course: int, path: Upload) -> Any:
    added, problems = studio.desk.import_questions(course, path)
    return {"count": len(added), "problems": problems}


@routes.post("/many/state")
def set_state(studio: TheStudio, ids: Ids, state: Sent[str]) -> None:
    studio.bank.questions.set_state(ids, state)


@routes.post("/many/bin")
def set_binned(studio: TheStudio, ids: Ids, binned: Sent[bool]) -> None:
    studio.bank.questions.set_binned(ids, binned)


@routes.post("/many/move")
def move(studio: TheStudio, ids: Ids, course: Sent[int]) -> None:
    studio.bank.questions.move(ids, course)


@routes.post("/many/tags")
def tag(studio: TheStudio, ids: Ids, add: Sent[list[str]], remove: Sent[list[str]]) -> None:
    studio.bank.edits.tag(ids, add=add, remove=remove)


@routes.post("/many/level")
def set_level(studio: TheStudio, ids: Ids, level: Sent[str] = "") -> None:
    studio.bank.edits.set_level(ids, level)


@routes.post("/many/check")
def check(studio: TheStudio, tasks: TheTasks, ids: Ids, model: Sent[str]) -> int:
    """How many of them the model could judge."""
    with tasks.running("check") as task:
        entries = studio.desk.check(ids, model=model, progress=task.note, cancel=task.cancel)
    return sum(bool(entry.question.checked) for entry in entries)
