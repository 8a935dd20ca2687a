"""Export: what a file would hold, and the file itself. It is made in memory, so no copy stays behind."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel

from mcq_studio.formats import FORMATS, LMS_TARGETS, Exported
from mcq_studio.ui.web import Sent, TheStudio, attachment

routes = APIRouter()


class Order(BaseModel):
    format: str
    title: str = ""
    instructions: str = ""
    versions: int = 1
    seed: int = 0
    answer_key: bool = True


def _exported(studio: TheStudio, ids: Sent[list[int]], order: Sent[Order]) -> Exported:
    return studio.desk.export(ids, **order.model_dump())


TheExport = Annotated[Exported, Depends(_exported)]


@routes.get("/export/targets")
def targets() -> Any:
    return [
        vars(target) | {"id": name, "kind": FORMATS[target.format].label}
        for name, target in LMS_TARGETS.items()
    ]


@routes.post("/export/preview")
def preview(exported: TheExport) -> Any:
    return {"count": exported.count, "problems": exported.problems}


@routes.post("/export/file")
def file(exported: TheExport, order: Sent[Order]) -> Response:
    return attachment(exported.content, (order.title or "questions") + FORMATS[order.format.lower()].suffix)
