"""What the frame around every screen needs: settings, courses, and the work going on in the background."""

from typing import Any

from fastapi import APIRouter

from mcq_studio.documents import SUFFIXES
from mcq_studio.drafting.request import STRATEGIES
from mcq_studio.errors import StudioError
from mcq_studio.formats import READ_SUFFIXES
from mcq_studio.languages import get_language
from mcq_studio.phrasing import KINDS
from mcq_studio.quality.categories import QUESTION_TYPES, SUBJECTS
from mcq_studio.quality.model_checks import MODEL_CHECKS
from mcq_studio.question import LEVELS, MAX_OPTIONS, RUBRIC_ASPECTS
from mcq_studio.ui.tasks import TheTasks
from mcq_studio.ui.web import Sent, TheStudio

routes = APIRouter()

CHOICES = {
    "answer_kinds": KINDS,
    "aspects": RUBRIC_ASPECTS,
    "document_suffixes": list(SUFFIXES),
    "levels": LEVELS,
    "max_options": MAX_OPTIONS,
    "model_checks": MODEL_CHECKS,
    "question_suffixes": list(READ_SUFFIXES),
    "question_types": QUESTION_TYPES,
    "strategies": STRATEGIES,
    "subjects": SUBJECTS,
}


@routes.get("/studio")
def overview(studio: TheStudio) -> Any:
    """The page opens even on a bank that cannot be used, so that a backup can be restored."""
    try:
        studio.bank.check()
        problem = ""
    except StudioError as error:
        problem = str(error)
    return {"settings": studio.settings.all(), "bankProblem": problem, "choices": CHOICES}


@routes.get("/names/{language}")
def names(language: str) -> dict[str, str]:
    """The screens call flaws, aspects and strategies what the report calls them."""
    report = get_language(language).section("report")
    groups = {"flaws": "flag", "aspects": "aspect", "strategies": "strategy"}
    return {f"{groups[table]}.{key}": name for table in groups for key, name in report.get(table, {}).items()}


@routes.put("/settings")
def set_setting(studio: TheStudio, name: Sent[str], value: Sent[str | int]) -> None:
    studio.settings.set(name, value)


@routes.get("/courses")
def courses(studio: TheStudio, binned: bool = False) -> Any:
    return studio.bank.courses.all(binned=binned)


@routes.post("/courses")
def add_course(studio: TheStudio, name: Sent[str]) -> Any:
    return studio.bank.courses.ensure(name)


@routes.get("/courses/{course}/activity")
def activity(studio: TheStudio, tasks: TheTasks, course: int) -> Any:
    return {"runs": studio.runs.all(course), "tasks": tasks.all()}


@routes.post("/tasks/{task}/cancel")
def cancel_task(tasks: TheTasks, task: int) -> None:
    tasks.cancel(task)


@routes.post("/runs/{run}/cancel")
def cancel_run(studio: TheStudio, run: int) -> None:
    studio.runs.cancel(run)


@routes.post("/runs/{run}/resume")
def resume_run(studio: TheStudio, run: int) -> Any:
    return studio.runs.resume(run)


@routes.delete("/runs/{run}")
def forget_run(studio: TheStudio, run: int) -> None:
    studio.runs.forget(run)
