"""The batched calls that everything above the engine is written against."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True)
class Prompt:
    """Text for the model to continue. Prompts that begin alike are computed once."""

    shared: str  # Instructions and examples. Never a user's text: its state may be kept on disk.
    text: str = ""
    # With `reply`, `shared + text` is a user's turn in the model's chat template and the answer begins so.
    reply: str | None = None


@dataclass(frozen=True)
class Generation:
    prompt: Prompt
    pattern: str  # A regular expression that the whole completion must match.
    max_tokens: int = 64
    temperature: float = 0.0
    top_p: float = 0.95
    seed: int = 0
    # For a list with ";" between its items: it should repeat neither itself nor these.
    unlike: tuple[str, ...] = ()


@dataclass(frozen=True)
class Completion:
    text: str
    complete: bool = True  # False when the tokens ran out before the pattern was met.
    logprob: float = 0.0  # The mean for a token, before the constraint was applied.


@dataclass(frozen=True)
class Scoring:
    prompt: Prompt
    continuations: tuple[str, ...]


@dataclass(frozen=True)
class Span:
    """The words `text[start:end]`, read in their sentence."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Usage:
    tokens: int = 0  # Read and written.
    decode_seconds: float = 0.0

    def __add__(self, other: Usage) -> Usage:
        return Usage(self.tokens + other.tokens, self.decode_seconds + other.decode_seconds)


@dataclass(frozen=True)
class ModelFacts:
    backend: str  # What really runs it, such as "CPU, 8 threads".
    parameters: int
    has_chat_template: bool


class Engine(Protocol):
    """A language model."""

    def generate(self, requests: Sequence[Generation]) -> list[Completion]: ...

    def score(self, requests: Sequence[Scoring]) -> list[list[float]]:
        """The summed log-probability of each continuation."""

    def count_tokens(self, texts: Sequence[str]) -> list[int]: ...

    def facts(self) -> ModelFacts: ...


class Encoder(Protocol):
    """A multilingual text encoder."""

    def encode(self, spans: Sequence[Span]) -> np.ndarray:
        """One unit vector for each span."""

    def fill_mask(self, gap: Span, candidates: Sequence[str]) -> list[float]:
        """How well each candidate fits in place of the span, as a mean log-probability."""
