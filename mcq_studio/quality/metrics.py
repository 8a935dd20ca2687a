"""A model sits the test without the source (Heydari Rad et al.)."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, mean

from mcq_studio.errors import StudioError
from mcq_studio.quality.answering import Answerer, Ask, can_be_asked
from mcq_studio.quality.categories import categorize
from mcq_studio.question import MAX_OPTIONS, Question


@dataclass(frozen=True)
class Sitting:
    question: Question
    chances: Sequence[float]

    @property
    def key_chance(self) -> float:
        return sum(self.chances[key] for key in self.question.key_indexes)

    @property
    def credit(self) -> float:
        """1 if the likeliest option is a key. A tie is shared, so that no position wins it."""
        likeliest = [place for place, chance in enumerate(self.chances) if chance == max(self.chances)]
        return mean(place in self.question.key_indexes for place in likeliest)

    @property
    def entropy(self) -> float:
        return -sum(chance * math.log(chance) for chance in self.chances if chance) / math.log(
            len(self.chances)
        )


@dataclass(frozen=True)
class Measures:
    questions: int
    hard_accuracy: float
    soft_accuracy: float
    normalized_entropy: float
    confidence: float
    correlation: float | None  # Of confidence with the key's probability; None if either never varies.


@dataclass(frozen=True)
class Evaluation:
    method: str
    skipped: int  # Questions with no key, no distractor or too many options.
    overall: Measures
    by_question_type: dict[str, Measures]
    by_subject: dict[str, Measures]

    def table(self) -> str:
        rows = [("all", self.overall), *self.by_question_type.items(), *self.by_subject.items()]
        lines = [f"{'':<22}questions   hard   soft  entropy  confidence  correlation"]
        for name, each in rows:
            related = "-" if each.correlation is None else f"{each.correlation:.2f}"
            lines.append(
                f"{name:<22}{each.questions:>9}{each.hard_accuracy:>7.0%}{each.soft_accuracy:>7.0%}"
                f"{each.normalized_entropy:>9.2f}{each.confidence:>12.2f}{related:>13}"
            )
        return "\n".join([*lines, f"Answered by {self.method}; {self.skipped} skipped."])


def evaluate(questions: Sequence[Question], answerer: Answerer) -> Evaluation:
    asked = [categorize(question) for question in questions if can_be_asked(question)]
    if not asked:
        raise StudioError(f"No question has a key, a distractor and at most {MAX_OPTIONS} options.")
    answers = answerer.probabilities([Ask.of(question) for question in asked], orders=MAX_OPTIONS)
    sittings = [Sitting(question, chances) for question, chances in zip(asked, answers, strict=True)]
    return Evaluation(
        answerer.method,
        len(questions) - len(asked),
        measure(sittings),
        _grouped(sittings, lambda question: question.question_type),
        _grouped(sittings, lambda question: question.subject),
    )


def measure(sittings: Sequence[Sitting]) -> Measures:
    confidences = [1 - sitting.entropy for sitting in sittings]
    key_chances = [sitting.key_chance for sitting in sittings]
    try:
        related = correlation(confidences, key_chances)
    except StatisticsError:
        related = None
    hard = mean(sitting.credit for sitting in sittings)
    return Measures(len(sittings), hard, mean(key_chances), 1 - mean(confidences), mean(confidences), related)


def _grouped(sittings: list[Sitting], category: Callable[[Question], str]) -> dict[str, Measures]:
    groups: dict[str, list[Sitting]] = {}
    for sitting in sittings:
        groups.setdefault(category(sitting.question) or "other", []).append(sitting)
    return {name: measure(group) for name, group in sorted(groups.items())}
