"""Order candidates by the normalized mean of similarity in context and closeness in the course's graph."""

import math
from collections.abc import Sequence, Set

from rapidfuzz.distance import Postfix, Prefix

from mcq_studio.distractors.candidates import Candidate
from mcq_studio.distractors.course import Course
from mcq_studio.distractors.graph import Term
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Encoder, Span
from mcq_studio.question import GAP

_ENCODED = 16  # An encoder takes a pass for each candidate, so it sees only the best by cheaper means.


def rank(
    candidates: Sequence[Candidate],
    target: Target,
    course: Course | None,
    encoder: Encoder | None,
    off: Set[str],
) -> list[Candidate]:
    key = course.term(target.key) if course else None
    context = [_likeness(candidate, target.key, key) for candidate in candidates]
    ranked = _ordered(candidates, context, off)
    if encoder is None or len(ranked) < 2 or "context" in off:
        return ranked
    best = ranked[:_ENCODED]
    likeness = _normalized([_likeness(candidate, target.key, key) for candidate in best])
    cosines = _normalized(_cosines(best, target, encoder))
    return _ordered(best, [a + b for a, b in zip(likeness, cosines, strict=True)], off) + ranked[_ENCODED:]


def key_in_context(target: Target) -> Span:
    """The key in the evidence, else in the stem's gap, else after the question."""
    for text in (target.evidence, target.stem.replace(GAP, target.key, 1)):
        if (start := text.lower().find(target.key.lower())) >= 0:
            return Span(text, start, start + len(target.key))
    text = f"{target.stem} {target.key}"
    return Span(text, len(text) - len(target.key), len(text))


def _ordered(candidates: Sequence[Candidate], context: list[float], off: Set[str]) -> list[Candidate]:
    rankers = {"context": context, "graph": [candidate.closeness for candidate in candidates]}
    columns = [_normalized(scores) for name, scores in rankers.items() if name not in off]
    scores = [
        candidate.prior + sum(column[at] for column in columns) / len(rankers)
        for at, candidate in enumerate(candidates)
    ]
    return [candidates[at] for at in sorted(range(len(scores)), key=lambda at: -scores[at])]


def _normalized(scores: Sequence[float]) -> list[float]:
    low, high = min(scores, default=0), max(scores, default=0)
    return [(score - low) / (high - low) if high > low else 0.0 for score in scores]


def _cosines(candidates: Sequence[Candidate], target: Target, encoder: Encoder) -> list[float]:
    key = key_in_context(target)
    before, after = key.text[: key.start], key.text[key.end :]
    spans = [Span(before + each.text + after, key.start, key.start + len(each.text)) for each in candidates]
    vectors = encoder.encode([key, *spans])
    return (vectors[1:] @ vectors[0]).tolist()


def _likeness(candidate: Candidate, key_text: str, key: Term | None) -> float:
    """Similarity without an encoder: terms of one kind end alike, and keep the same company."""
    ours, theirs = candidate.text.lower(), key_text.lower()
    ending = min(Postfix.similarity(ours, theirs), 5) / 5
    opening = min(Prefix.similarity(ours, theirs), 5) / 5
    same_length = len(ours.split()) == len(theirs.split())
    score = 0.6 * ending**2 + 0.3 * opening**2 + 0.3 * same_length
    if candidate.term:
        score += 0.7 * candidate.term.strength
        score += _cosine(candidate.term.neighbours, key.neighbours) if key else 0
    return score


def _cosine(one: set[str], other: set[str]) -> float:
    shared = len(one & other)
    return shared / math.sqrt((len(one) + 2) * (len(other) + 2))
