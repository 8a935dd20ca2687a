"""Settings: courses, prompts, keywords to a question, and backups."""

from typing import Any

from fastapi import APIRouter

from mcq_studio.ui.web import Sent, TheStudio, Upload

routes = APIRouter()


@routes.put("/courses/{course}/name")
def rename_course(studio: TheStudio, course: int, name: Sent[str]) -> Any:
    return studio.bank.courses.rename(course, name)


@routes.put("/courses/{course}/bin")
def bin_course(studio: TheStudio, course: int, binned: Sent[bool]) -> None:
    studio.bank.courses.set_binned(course, binned)


@routes.get("/prompts")
def prompts(studio: TheStudio) -> Any:
    return [
        {"name": name, "text": studio.prompts.read(name), "overridden": studio.prompts.is_overridden(name)}
        for name in studio.prompts.names()
    ]


@routes.put("/prompts")
def override_prompt(studio: TheStudio, name: Sent[str], text: Sent[str]) -> None:
    studio.prompts.override(name, text)


@routes.delete("/prompts")
def reset_prompt(studio: TheStudio, name: str) -> None:
    studio.prompts.reset(name)


@routes.post("/phrase")
def phrase(studio: TheStudio, keywords: Sent[str], kind: Sent[str], language: Sent[str]) -> str:
    return studio.phrase(keywords, kind, language)


@routes.get("/backups")
def backups(studio: TheStudio) -> Any:
    return studio.bank.backups.all()


@routes.post("/backups")
def make_backup(studio: TheStudio) -> None:
    studio.bank.backups.make()


@routes.post("/backups/restore")
def restore_backup(studio: TheStudio, name: Sent[str]) -> None:
    studio.runs.stop_all()
    studio.bank.backups.restore(name)


@routes.post("/backups/restore-file")
def restore_backup_file(studio: TheStudio, path: Upload) -> None:
    studio.runs.stop_all()
    studio.bank.backups.restore_file(path)
