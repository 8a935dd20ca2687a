"""Completing a teacher's own questions with distractors."""

from collections.abc import Sequence
from dataclasses import replace

from mcq_studio.distractors.course import Course
from mcq_studio.distractors.finder import DistractorFinder
from mcq_studio.distractors.target import Target
from mcq_studio.quality.evidence import EvidenceIndex
from mcq_studio.quality.phrases import language_of
from mcq_studio.question import USUAL_OPTIONS, Option, Question


def fill_options(
    questions: Sequence[Question],
    finder: DistractorFinder,
    course: Course | None = None,
    index: EvidenceIndex | None = None,
    avoid: Sequence[str] = (),
) -> list[Question]:
    """Her options keep their places, and new ones follow, best first. The rest become spares."""
    filled = list(questions)
    places = [
        place for place, question in enumerate(questions) if question.lacks_distractors and question.keys
    ]
    targets = [_target(questions[place], index, avoid) for place in places]
    for place, ranked in zip(places, finder.find(targets, course), strict=True):
        question = questions[place]
        missing = USUAL_OPTIONS - len(question.options)
        options = (*question.options, *map(Option, ranked[:missing]))
        filled[place] = replace(question, options=options, spares=tuple(ranked[missing:]), checked=())
    return filled


def _target(question: Question, index: EvidenceIndex | None, avoid: Sequence[str]) -> Target:
    language = language_of(question)
    quote = (index.with_quote(question, language) if index else question).quote
    key, *other_keys = question.keys
    taken = tuple(text for text in (*other_keys, *question.distractors, *avoid) if text.strip())
    return Target(question.stem, key, language.code, quote, taken)
