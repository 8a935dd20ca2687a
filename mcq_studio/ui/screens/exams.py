"""Exams: picked by hand or by a blueprint."""

from typing import Any

from fastapi import APIRouter

from mcq_studio.bank import Quota
from mcq_studio.ui.web import Sent, TheStudio

routes = APIRouter()


@routes.get("/courses/{course}/exams")
def exams(studio: TheStudio, course: int) -> Any:
    return studio.bank.exams.all(course)


@routes.post("/courses/{course}/exams")
def add(studio: TheStudio, course: int, name: Sent[str]) -> Any:
    return studio.bank.exams.add(course, name)


@routes.put("/exams/{exam}/name")
def rename(studio: TheStudio, exam: int, name: Sent[str]) -> Any:
    return studio.bank.exams.rename(exam, name)


@routes.delete("/exams/{exam}")
def remove(studio: TheStudio, exam: int) -> None:
    studio.bank.exams.remove(exam)


@routes.get("/exams/{exam}/questions")
def questions(studio: TheStudio, exam: int) -> Any:
    return studio.bank.exams.entries(exam)


@routes.put("/exams/{exam}/questions")
def set_questions(studio: TheStudio, exam: int, ids: Sent[list[int]]) -> Any:
    return studio.bank.exams.set_questions(exam, ids)


@routes.post("/exams/{exam}/fill")
def fill(studio: TheStudio, exam: int, blueprint: Sent[list[Quota]], seed: Sent[int]) -> list[int]:
    return studio.bank.exams.fill(exam, blueprint, seed=seed)
