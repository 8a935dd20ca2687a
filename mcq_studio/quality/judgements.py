"""The checks that only a capable model can make. Each gives the probability that the flaw is there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mcq_studio.quality.answering import Answerer, Ask
from mcq_studio.quality.phrases import language_of
from mcq_studio.question import Question
from mcq_studio.templates import clipped

FLAGGED_ABOVE = 0.7


@dataclass(frozen=True)
class Suspicion:
    probability: float
    option: int | None = None


def also_right(answerer: Answerer, questions: Sequence[Question], sources: Sequence[str]) -> list[Suspicion]:
    """With the key taken away, a sound question leaves "none of these" as the best answer."""
    asks = [
        Ask(question.stem, (*question.distractors, _none_of_these(question)), source)
        for question, source in zip(questions, sources, strict=True)
    ]
    answers = answerer.probabilities(asks)
    return [_worst(question, chances[:-1]) for question, chances in zip(questions, answers, strict=True)]


def unclear(answerer: Answerer, questions: Sequence[Question], sources: Sequence[str]) -> list[Suspicion]:
    prompts = [answerer.prompts.render("judge-stem", stem=clipped(question.stem)) for question in questions]
    return [Suspicion(chance) for chance in answerer.says_yes(prompts)]


def implausible(answerer: Answerer, questions: Sequence[Question], sources: Sequence[str]) -> list[Suspicion]:
    prompts = [
        answerer.prompts.render(
            "judge-option", stem=clipped(question.stem), key=clipped(question.keys[0]), option=clipped(option)
        )
        for question in questions
        for option in question.distractors
    ]
    chances = iter(answerer.says_yes(prompts))
    return [_worst(question, [next(chances) for _ in question.distractors]) for question in questions]


JUDGEMENTS: dict[str, Callable[[Answerer, Sequence[Question], Sequence[str]], list[Suspicion]]] = {
    "several-keys": also_right,
    "unclear": unclear,
    "implausible-distractor": implausible,
}


def _none_of_these(question: Question) -> str:
    return language_of(question).section("examples").get("none_of_these", "None of these")


def _worst(question: Question, chances: Sequence[float]) -> Suspicion:
    places = [place for place, option in enumerate(question.options) if not option.correct]
    return Suspicion(*max(zip(chances, places, strict=True)))
