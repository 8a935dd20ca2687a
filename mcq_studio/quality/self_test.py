"""A short test that decides which jobs a model gets in a language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mean

from mcq_studio.engine.calls import Engine
from mcq_studio.languages import get_language
from mcq_studio.quality.answering import Answerer, Ask, Method
from mcq_studio.quality.judgements import FLAGGED_ABOVE, JUDGEMENTS
from mcq_studio.question import Evidence, Option, Question
from mcq_studio.templates import Prompts

_READS = 0.75  # The mean probability given to the key; chance is 0.25.
_REASONS = 0.6
_JUDGES = 0.85  # The share of sound and spoiled questions told apart.


@dataclass(frozen=True)
class Abilities:
    method: Method
    reading: float
    reasoning: float = 0.0
    judgements: tuple[str, ...] = ()

    @property
    def reads(self) -> bool:
        """It finds an answer that a text states."""
        return self.reading >= _READS

    @property
    def reasons(self) -> bool:
        """It applies a rule to a new case: a capable model."""
        return self.reads and self.reasoning >= _REASONS

    @property
    def checks(self) -> tuple[str, ...]:
        # Likelihood finds what a text repeats, and says nothing of what can be guessed without it.
        guessing = ("guessable",) if self.method == "letter" else ()
        return ("unsupported-key", *guessing, *self.judgements) if self.reads else ()

    @property
    def summary(self) -> list[str]:
        return [
            f"Finds a stated answer: {'yes' if self.reads else 'no'} ({self.reading:.0%}, by {self.method})",
            f"Applies a rule to a new case: {'yes' if self.reasons else 'no'} ({self.reasoning:.0%})",
            f"Checks that it may make: {', '.join(self.checks) or 'none'}",
        ]


def example_questions(code: str, kind: str) -> list[Question]:
    """Our own questions from a language's file, or the English ones where it has none. The key is first."""
    code = code if get_language(code).section("examples") else "en"
    return [
        Question(
            stem,
            (Option(key, correct=True), *map(Option, wrong)),
            source=Evidence(quote=text),
            language=code,
        )
        for text, stem, key, *wrong in get_language(code).section("examples")[kind]
    ]


def run_self_test(engine: Engine, prompts: Prompts, code: str) -> Abilities:
    reading = example_questions(code, "reading")
    answerer = Answerer(engine, prompts, "letter")
    score = _soft_accuracy(answerer, reading)
    if score < _READS:
        likelihood = _soft_accuracy(replace(answerer, method="likelihood"), reading)
        return Abilities("likelihood", likelihood) if likelihood > score else Abilities("letter", score)
    abilities = Abilities("letter", score, _soft_accuracy(answerer, example_questions(code, "reasoning")))
    if not abilities.reasons:
        return abilities
    return replace(
        abilities, judgements=tuple(rule for rule in JUDGEMENTS if _judges(answerer, rule, reading))
    )


def _soft_accuracy(answerer: Answerer, questions: Sequence[Question]) -> float:
    asks = [Ask.of(question, question.quote) for question in questions]
    return mean(chances[0] for chances in answerer.probabilities(asks))


def _judges(answerer: Answerer, rule: str, sound: list[Question]) -> bool:
    spoiled = [_spoiled(question, rule, sound[number - 1]) for number, question in enumerate(sound)]
    suspicions = JUDGEMENTS[rule](answerer, sound + spoiled, [each.quote for each in sound + spoiled])
    flagged = [suspicion.probability > FLAGGED_ABOVE for suspicion in suspicions]
    return mean([not each for each in flagged[: len(sound)]] + flagged[len(sound) :]) >= _JUDGES


def _spoiled(question: Question, rule: str, unrelated: Question) -> Question:
    if rule == "unclear":
        return replace(question, stem=get_language(question.language).section("examples")["unclear_stem"])
    planted = question.keys[0] if rule == "several-keys" else unrelated.distractors[0]
    return replace(question, options=(*question.options[:-1], Option(planted)))
