"""Versions of a printed exam: the same questions in other orders, with the keys spread evenly."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from mcq_studio.formats.scoring import keeps_order
from mcq_studio.question import Question


def make_versions(questions: Sequence[Question], count: int, seed: int) -> list[list[Question]]:
    """A single version is the exam as it was written. Of several, each is shuffled."""
    if count == 1:
        return [list(questions)]
    fixed = [question for question in questions if keeps_order(question)]
    free = [question for question in questions if not keeps_order(question)]
    return [_version(fixed, free, random.Random(f"{seed}-{number}")) for number in range(count)]


def _version(fixed: list[Question], free: list[Question], chance: random.Random) -> list[Question]:
    uses = Counter(index for question in fixed for index in question.key_indexes)
    version = list(fixed)
    # Questions with few options have the least choice of position, so they choose first.
    for question in sorted(chance.sample(free, len(free)), key=lambda question: len(question.options)):
        count = len(question.options)
        options = sorted(chance.sample(question.options, count), key=lambda option: not option.correct)
        least_used = sorted(chance.sample(range(count), count), key=lambda position: uses[position])
        uses.update(least_used[: len(question.keys)])
        placed = dict(zip(least_used, options, strict=True))
        version.append(replace(question, options=tuple(placed[position] for position in range(count))))
    chance.shuffle(version)  # Also hides the rhythm in which positions were handed out.
    return version
