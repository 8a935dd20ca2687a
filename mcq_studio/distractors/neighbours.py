"""Candidates that an encoder picks from the course's terms."""

from functools import lru_cache
from typing import TYPE_CHECKING

from mcq_studio.distractors.course import Course
from mcq_studio.distractors.graph import STRENGTH, Term
from mcq_studio.distractors.ranking import key_in_context
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Encoder, Span

if TYPE_CHECKING:
    import numpy as np

_VOCABULARY = 400  # The most terms that are encoded, however long the course.
_KEPT = 10
_CLOSENESS = 0.6  # Of the best one, on the scale of the graph's groups.


def embedding_neighbours(target: Target, course: Course, encoder: Encoder) -> dict[Term, float]:
    terms = _vocabulary(course)
    if not terms:
        return {}
    key = encoder.encode([Span(target.key, 0, len(target.key))])[0]
    vectors = _vectors(course, encoder)  # type: ignore[arg-type]  # An encoder is hashed by identity.
    return _best(terms, (vectors @ key).tolist())


def mask_fillers(target: Target, course: Course, encoder: Encoder) -> dict[Term, float]:
    """Left to itself a fill-mask model suggests everyday words, so it chooses among the course's terms."""
    terms = _vocabulary(course)
    return (
        _best(terms, encoder.fill_mask(key_in_context(target), [term.text for term in terms]))
        if terms
        else {}
    )


def _best(terms: list[Term], scores: list[float]) -> dict[Term, float]:
    ranked = sorted(range(len(terms)), key=lambda at: -scores[at])[:_KEPT]
    return {terms[at]: _CLOSENESS * (1 - place / (2 * _KEPT)) for place, at in enumerate(ranked)}


@lru_cache(maxsize=1)
def _vocabulary(course: Course) -> list[Term]:
    terms = [
        term for term in course.terms.values() if term.strength > STRENGTH["repeated"] or term.positions[2:]
    ]
    return sorted(terms, key=lambda term: (-term.strength, -len(term.positions)))[:_VOCABULARY]


@lru_cache(maxsize=1)
def _vectors(course: Course, encoder: Encoder) -> "np.ndarray":
    return encoder.encode([Span(term.text, 0, len(term.text)) for term in _vocabulary(course)])
