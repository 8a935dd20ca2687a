"""A practice quiz: one web page that needs nothing else."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from mcq_studio.formats.markup import is_rtl, tex_losses
from mcq_studio.formats.model import Settings
from mcq_studio.formats.scoring import keeps_order, takes_several, weights
from mcq_studio.formats.words import language_of, printed_words
from mcq_studio.question import Question

_PAGE = Path(__file__).with_suffix(".html")


def review(question: Question) -> Iterator[str]:
    yield from tex_losses(question)


def write(questions: Sequence[Question], settings: Settings) -> bytes:
    language = language_of(questions, settings.language)
    words = printed_words(language)
    quiz = {
        "title": settings.title or words["practice"],
        "instructions": settings.instructions,
        "language": language.code,
        "rtl": language.rtl,
        "words": words,
        "questions": [_data(question) for question in questions],
    }
    # With no "<" in the data, no text can close the script element.
    data = json.dumps(quiz, ensure_ascii=False).replace("<", "\\u003c")
    return _PAGE.read_text("utf-8").replace("QUIZ_DATA", data).encode()


def _data(question: Question) -> dict[str, object]:
    options = [
        {"text": option.text, "correct": option.correct, "feedback": option.feedback, "weight": weight}
        for option, weight in zip(question.options, weights(question), strict=True)
    ]
    return {
        "stem": question.stem,
        "rtl": is_rtl(question.stem),
        "options": options,
        "feedback": question.feedback,
        "points": question.points,
        "several": takes_several(question),
        "shuffle": not keeps_order(question),
    }
