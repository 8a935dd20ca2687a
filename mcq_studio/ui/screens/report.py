"""Report: one HTML page, shown in a frame or saved."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.responses import HTMLResponse

from mcq_studio.ui.web import TheStudio, attachment

routes = APIRouter()

# Unlike our own page, it carries its styles inline and is framed. It may run nothing and fetch nothing.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; frame-ancestors 'self'; sandbox"


def _report(studio: TheStudio, course: int, exam: int | None = None, language: str = "en") -> str:
    return studio.desk.report(course, exam, language)


TheReport = Annotated[str, Depends(_report)]


@routes.get("/courses/{course}/report")
def page(report: TheReport) -> Response:
    return HTMLResponse(report, headers={"Content-Security-Policy": POLICY})


@routes.post("/courses/{course}/report")
def file(report: TheReport) -> Response:
    return attachment(report.encode(), "report.html")
