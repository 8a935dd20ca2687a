"""Models: choosing, getting and testing them, on the Draft screen and in Settings."""

from typing import Any

from fastapi import APIRouter

from mcq_studio.ui.tasks import TheTasks
from mcq_studio.ui.web import Sent, TheStudio

routes = APIRouter()


@routes.get("/models")
def models(studio: TheStudio, language: str = "") -> Any:
    return {"models": studio.models.list(), "recommended": studio.models.recommend(language)}


@routes.post("/models/get")
def get(studio: TheStudio, tasks: TheTasks, name: Sent[str]) -> None:
    with tasks.running("download", name) as task:
        studio.models.get(name, task.note, task.cancel)


@routes.post("/models/add")
def add(studio: TheStudio, path: Sent[str]) -> str:
    return studio.models.add(path)


@routes.post("/models/remove")
def remove(studio: TheStudio, name: Sent[str]) -> None:
    studio.models.remove(name)


@routes.post("/models/test")
def self_test(studio: TheStudio, tasks: TheTasks, name: Sent[str], language: Sent[str]) -> Any:
    with tasks.running("self-test", name) as task:
        return studio.self_test(name, language, again=True, cancel=task.cancel).summary


@routes.post("/models/backend")
def backend(studio: TheStudio, name: Sent[str]) -> str:
    return studio.backend(name)


@routes.post("/doctor")
def doctor(studio: TheStudio) -> Any:
    return studio.doctor()
