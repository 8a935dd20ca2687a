"""`mcq-studio bank`."""

from pathlib import Path
from typing import Annotated

import typer

from mcq_studio.cli.questions import read_questions, write_questions
from mcq_studio.cli.terminal import Format, Out, open_studio, say

app = typer.Typer(help="Add to, export or back up the question bank.", no_args_is_help=True)


@app.command()
def add(file: Path, course: Annotated[str, typer.Option(help="Made if it is new.")] = "Imported") -> None:
    """Add every question of a file, as drafts."""
    questions = read_questions(file)
    with open_studio() as studio:
        added = studio.bank.questions.add(studio.bank.courses.ensure(course).id, questions)
    say(f"Added {len(added)} to the course {course}.")


@app.command()
def export(
    out: Out, course: Annotated[str, typer.Option(help="Default: all courses.")] = "", format: Format = None
) -> None:
    """Write all questions but the rejected."""
    with open_studio() as studio:
        questions = studio.bank.search.exportable(studio.bank.courses.named(course).id if course else None)
    write_questions(questions, out, format)


@app.command()
def backup(out: Path) -> None:
    """Copy the whole bank to one file."""
    with open_studio() as studio:
        studio.bank.backups.make(out)
    say(f"Backed up the bank to {out}.")
