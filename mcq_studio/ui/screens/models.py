"""Models: choosing, getting and testing them, on the Draft screen and in Settings."""

import threading
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request

from mcq_studio.errors import Cancelled, StudioError
from mcq_studio.ui.web import Sent, TheStudio

routes = APIRouter()


class Download:
    """Kept apart from its request, so that any tab can watch it or stop it."""

    def __init__(self, name: str) -> None:
        self.cancel = threading.Event()
        self.progress = {"name": name, "label": "", "done": 0, "total": 0}

    def note(self, label: str, done: int, total: int) -> None:
        self.progress = self.progress | {"label": label, "done": done, "total": total}


async def _downloads(request: Request) -> dict[str, Download]:
    return request.app.state.downloads


Downloads = Annotated[dict[str, Download], Depends(_downloads)]


@routes.get("/models")
def models(studio: TheStudio, language: str = "") -> Any:
    return {"models": studio.models.list(), "recommended": studio.models.recommend(language)}


@routes.post("/models/get")
def get(studio: TheStudio, downloads: Downloads, name: Sent[str]) -> bool:
    """False if she cancelled it."""
    download = Download(name)
    if downloads.setdefault(name, download) is not download:
        raise StudioError(f"{name} is being downloaded already.")
    try:
        studio.models.get(name, download.note, download.cancel)
    except Cancelled:
        return False
    finally:
        del downloads[name]
    return True


@routes.post("/models/cancel")
def cancel(downloads: Downloads, name: Sent[str]) -> None:
    if download := downloads.get(name):
        download.cancel.set()


@routes.post("/models/add")
def add(studio: TheStudio, path: Sent[str]) -> str:
    return studio.models.add(path)


@routes.post("/models/remove")
def remove(studio: TheStudio, name: Sent[str]) -> None:
    studio.models.remove(name)


@routes.post("/models/test")
def self_test(studio: TheStudio, name: Sent[str], language: Sent[str]) -> Any:
    return studio.self_test(name, language, again=True).summary


@routes.post("/models/backend")
def backend(studio: TheStudio, name: Sent[str]) -> str:
    return studio.backend(name)


@routes.post("/doctor")
def doctor(studio: TheStudio) -> Any:
    return studio.doctor()
