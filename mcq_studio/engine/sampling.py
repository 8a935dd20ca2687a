"""Choosing tokens under a constraint."""

from collections.abc import Callable

import numpy as np
from llguidance import LLMatcher, LLTokenizer

from mcq_studio.engine.calls import Completion, Generation

_TOP_K = 40
_REPEAT_PENALTY = 2.0  # Small enough to let "vitamin" through, so that "vitamin A" can follow "vitamin D".


def log_total(logits: np.ndarray) -> float:
    """What to subtract from a logit to get a log-probability."""
    peak = logits.max()
    return float(peak + np.log(np.exp(logits - peak).sum()))


class Sampler:
    """Writes one completion, a token at a time."""

    def __init__(
        self, request: Generation, vocabulary: LLTokenizer, ends_turn: Callable[[int], bool]
    ) -> None:
        self._ends_turn = ends_turn
        self._request = request
        self._vocabulary = vocabulary
        self._matcher = LLMatcher(vocabulary, LLMatcher.grammar_from_regex(request.pattern), log_level=0)
        if self._matcher.is_error():
            raise ValueError(f"bad pattern {request.pattern!r}: {self._matcher.get_error()}")
        self._random = np.random.default_rng(request.seed % 2**32)
        self._tokens: list[int] = []
        self._logprobs: list[float] = []
        self._items = [vocabulary.tokenize_str(f" {text}") for text in request.unlike]
        self._item: list[int] = []

    def next_tokens(self, logits: np.ndarray) -> list[int]:
        """The chosen token and those that the pattern then forces; none once the text is finished."""
        if self._items:
            logits = self._with_repeats_lowered(logits)
        token = self._pick(logits)
        if self._ends_turn(token):  # The constraint knows only one of a model's ways to stop.
            token = self._vocabulary.eos_token
        if not self._matcher.validate_tokens([token]):  # The mask is dear, and rarely needed.
            allowed = np.frombuffer(self._matcher.compute_logit_bias(), dtype=np.uint8)
            token = self._pick(np.where(allowed[: len(logits)] > 0, logits, -np.inf))
        self._logprobs.append(float(logits[token]) - log_total(logits))
        self._matcher.consume_token(token)
        forced = [] if self._matcher.is_stopped() else self._matcher.compute_ff_tokens()
        self._matcher.consume_tokens(forced)
        self._tokens += [token, *forced]
        if self._items:
            self._follow_list([token, *forced])
        finished = self._matcher.is_stopped() or len(self._tokens) >= self._request.max_tokens
        return [] if finished else [token, *forced]

    def completion(self) -> Completion:
        tokens = [token for token in self._tokens if token != self._vocabulary.eos_token]
        return Completion(
            text=self._vocabulary.decode_str(tokens),
            complete=self._matcher.is_stopped() and not self._matcher.is_error(),
            logprob=float(np.mean(self._logprobs)),
        )

    def _with_repeats_lowered(self, logits: np.ndarray) -> np.ndarray:
        done = len(self._item)
        repeats = {item[done] for item in self._items if len(item) > done and item[:done] == self._item}
        lowered = logits.copy()
        lowered[list(repeats)] -= _REPEAT_PENALTY
        return lowered

    def _follow_list(self, tokens: list[int]) -> None:
        for token in tokens:
            if b";" in self._vocabulary.decode_bytes([token]):
                self._items.append(self._item)
                self._item = []
            else:
                self._item.append(token)

    def _pick(self, logits: np.ndarray) -> int:
        if self._request.temperature <= 0:
            return int(logits.argmax())
        best = np.argpartition(logits, -_TOP_K)[-_TOP_K:]
        best = best[np.argsort(-logits[best])]
        weights = np.exp((logits[best].astype(float) - logits[best[0]]) / self._request.temperature)
        weights[np.cumsum(weights) - weights > self._request.top_p * weights.sum()] = 0
        return int(self._random.choice(best, p=weights / weights.sum()))
