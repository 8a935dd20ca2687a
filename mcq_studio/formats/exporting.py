"""Export: decide what a format can hold, list the rest, and write.

A format's `review(question)` yields a sentence for each thing that the question would lose, and raises
StudioError if it must be left out. Its `write(questions, settings)` gets the questions that passed.
"""

import unicodedata
from collections.abc import Iterable
from importlib import import_module
from textwrap import shorten
from typing import Any

from mcq_studio.errors import StudioError
from mcq_studio.formats.catalogue import FORMATS, format_for
from mcq_studio.formats.model import Exported, Problem, Settings
from mcq_studio.formats.scoring import check_weights
from mcq_studio.numbered import name_numbered
from mcq_studio.question import Question


def export_questions(questions: Iterable[Question], format: str, **settings: Any) -> Exported:
    """The file's content, and every question that it does not hold whole. Keywords: see `Settings`."""
    chosen = FORMATS[format_for("", format)]
    writer = import_module(f"mcq_studio.formats.{chosen.module}")
    held: list[Question] = []
    left_out: list[Problem] = []
    losses: dict[str, list[int]] = {}
    for number, question in enumerate(questions, 1):
        try:
            if chosen.for_students:
                _check_answerable(question)
            for loss in dict.fromkeys(writer.review(question)):
                losses.setdefault(loss, []).append(number)
            held.append(question)
        except StudioError as error:
            start = shorten(question.stem[:200], 50, placeholder="…")
            left_out.append(Problem(f"Question {number} ({start})", str(error)))
    if not held:
        cause = f" {left_out[0]}" if left_out else ""
        raise StudioError(f"There is no question to write as {chosen.label}.{cause}")
    notes = [
        Problem(name_numbered("Question", numbers), loss, left_out=False) for loss, numbers in losses.items()
    ]
    return Exported(writer.write(held, Settings(**settings)), len(held), left_out + notes)


def _check_answerable(question: Question) -> None:
    """An LMS imports all of these without a word, and the students pay for it."""
    texts = [unicodedata.normalize("NFC", option.text) for option in question.options]
    if not question.stem.strip():
        raise StudioError("It has no stem.")
    if len(texts) < 2:
        raise StudioError("It has fewer than two options.")
    if "" in texts:
        raise StudioError("It has an empty option.")
    if len(set(texts)) < len(texts):
        raise StudioError("It has equal options.")
    if not question.keys:
        raise StudioError("It has no key: no option is marked as right.")
    if question.points < 0:
        raise StudioError("Its points are negative.")
    check_weights(question)
