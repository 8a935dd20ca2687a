"""Draft: a course's material, and starting a run on it."""

from typing import Any

from fastapi import APIRouter

from mcq_studio.documents import sample_courses
from mcq_studio.drafting.request import DraftRequest
from mcq_studio.ui.web import Sent, TheStudio, Upload

routes = APIRouter()


@routes.get("/courses/{course}/documents")
def documents(studio: TheStudio, course: int) -> Any:
    return studio.bank.documents.all(course)


@routes.post("/courses/{course}/documents")
def add_file(studio: TheStudio, course: int, path: Upload) -> Any:
    return studio.desk.add_document(course, path)


@routes.post("/courses/{course}/documents/pasted")
def add_pasted(studio: TheStudio, course: int, text: Sent[str], name: Sent[str]) -> Any:
    return studio.desk.add_pasted(course, text, name)


@routes.post("/courses/{course}/documents/sample")
def add_sample(studio: TheStudio, course: int, language: Sent[str]) -> Any:
    samples = {studio.read(path).language: path for path in sample_courses()}
    return studio.desk.add_document(course, samples.get(language, samples["en"]))


@routes.get("/documents/{document}/text")
def text(studio: TheStudio, document: int) -> Any:
    return studio.bank.documents.read(document).pages


@routes.get("/documents/{document}/sections")
def sections(studio: TheStudio, document: int) -> Any:
    return studio.bank.documents.read(document).sections


@routes.put("/documents/{document}/language")
def set_language(studio: TheStudio, document: int, language: Sent[str]) -> None:
    studio.bank.documents.set_language(document, language)


@routes.delete("/documents/{document}")
def remove_document(studio: TheStudio, document: int) -> None:
    studio.bank.documents.remove(document)


@routes.post("/courses/{course}/runs")
def start(studio: TheStudio, course: int, document_ids: Sent[list[int]], request: Sent[DraftRequest]) -> Any:
    return studio.runs.start(course, document_ids, request)
