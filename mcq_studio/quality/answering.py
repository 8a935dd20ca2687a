"""Having a model answer questions, as probabilities that do not depend on where an option stands."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from mcq_studio.engine.calls import Engine, Prompt, Scoring
from mcq_studio.quality.option_order import depends_on_order
from mcq_studio.question import MAX_OPTIONS, Question
from mcq_studio.templates import Prompts, clipped

Method = Literal["letter", "likelihood"]

# In bytes. With a clipped stem, they fit the model's context in any script.
_LONGEST_SOURCE, _LONGEST_OPTION = 2400, 250


@dataclass(frozen=True)
class Ask:
    stem: str
    options: tuple[str, ...]
    source: str = ""
    movable: bool = True

    @classmethod
    def of(cls, question: Question, source: str = "") -> "Ask":
        options = tuple(option.text for option in question.options)
        return cls(question.stem, options, source, movable=not depends_on_order(question))


def can_be_asked(question: Question) -> bool:
    return bool(question.keys and question.distractors) and len(question.options) <= MAX_OPTIONS


def normalized(logs: Sequence[float]) -> list[float]:
    """Probabilities from log-weights."""
    weights = [math.exp(value - max(logs)) for value in logs]
    return [weight / sum(weights) for weight in weights]


@dataclass(frozen=True)
class Answerer:
    engine: Engine
    prompts: Prompts
    method: Method

    def probabilities(self, asks: Sequence[Ask], orders: int = 2) -> list[list[float]]:
        """For each option. Letters are averaged over up to `orders` rotations of the options."""
        if self.method == "likelihood":
            return self._by_likelihood(asks)
        shifts = [(number, shift) for number, ask in enumerate(asks) for shift in _shifts(ask, orders)]
        scores = self.engine.score([self._lettered(asks[number], shift) for number, shift in shifts])
        rotations: list[list[list[float]]] = [[] for _ in asks]
        for (number, shift), logs in zip(shifts, scores, strict=True):
            rotations[number].append(logs[-shift:] + logs[:-shift])
        return [normalized([sum(logs) / len(logs) for logs in zip(*each, strict=True)]) for each in rotations]

    def says_yes(self, prompts: Sequence[Prompt]) -> list[float]:
        scores = self.engine.score([Scoring(prompt, (" Yes", " No")) for prompt in prompts])
        return [normalized(logs)[0] for logs in scores]

    def _lettered(self, ask: Ask, shift: int) -> Scoring:
        options = [clipped(text, _LONGEST_OPTION) for text in ask.options[shift:] + ask.options[:shift]]
        lettered = list(zip(ascii_uppercase, options, strict=False))
        return Scoring(self._prompt(ask, lettered), tuple(f" {letter}" for letter, _ in lettered))

    def _by_likelihood(self, asks: Sequence[Ask]) -> list[list[float]]:
        requests = [
            Scoring(
                self._prompt(ask, []), tuple(f" {clipped(text, _LONGEST_OPTION)}" for text in ask.options)
            )
            for ask in asks
        ]
        # Each further word costs probability, which would favour the shortest option.
        return [
            normalized([log / (len(text.split()) or 1) for log, text in zip(logs, ask.options, strict=True)])
            for ask, logs in zip(asks, self.engine.score(requests), strict=True)
        ]

    def _prompt(self, ask: Ask, options: list[tuple[str, str]]) -> Prompt:
        source = clipped(ask.source, _LONGEST_SOURCE)
        return self.prompts.render("answer", source=source, stem=clipped(ask.stem), options=options)


def _shifts(ask: Ask, orders: int) -> list[int]:
    count = len(ask.options)
    return sorted({turn * count // orders for turn in range(orders)}) if ask.movable else [0]
