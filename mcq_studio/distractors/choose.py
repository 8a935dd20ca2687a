"""Gather candidates, filter them and rank them."""

from collections.abc import Sequence, Set

from mcq_studio.distractors.candidates import Candidate, dressed, in_form_of_key, nearby, siblings
from mcq_studio.distractors.course import Course
from mcq_studio.distractors.filters import Sieve
from mcq_studio.distractors.grammar import get_grammar
from mcq_studio.distractors.numbers import NUMBER, changed_numbers, changed_series, in_series
from mcq_studio.distractors.ranking import rank
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Encoder

_TERMS_TRIED = 50
# Priors. The rankers add at most 1, so they can reorder trusted candidates but hardly certain ones.
_TRUSTED = 2.0
_CERTAIN = 20.0


def choose_distractors(
    target: Target,
    course: Course | None = None,
    *,
    extra: Sequence[str] = (),
    encoder: Encoder | None = None,
    limit: int = 8,
    off: Set[str] = frozenset(),
) -> list[str]:
    """Up to `limit` distractors, best first.

    `extra` holds the caller's own candidates, best first. `off` names sources, filters and rankers to skip.
    """
    sieve = Sieve(target, course, off)
    pool: dict[str, Candidate] = {}
    for candidate in _from_course(target, course, off) if course else ():
        pool.setdefault(candidate.text.casefold(), candidate)
    for texts, prior in ((extra, _TRUSTED), *_changed_keys(target, course, off)):
        for at, text in enumerate(dressed(text, target, sieve.grammar) for text in texts):
            term = course.term(text) if course else None
            candidate = pool.setdefault(text.casefold(), Candidate(text, term))
            candidate.prior = max(candidate.prior, prior * (1 - at / len(texts) / 2))
    passed = [candidate for candidate in pool.values() if not sieve.fault(candidate.text)]
    ranked = rank(passed, target, course, encoder, off)
    return sieve.distinct(candidate.text for candidate in ranked[: 3 * limit])[:limit]


def _changed_keys(target: Target, course: Course | None, off: Set[str]) -> list[tuple[list[str], float]]:
    """Each list with its prior. In a term such as "second messenger", a change is a long shot."""
    if target.is_clause:
        return []
    numbers = [] if "numbers" in off else changed_numbers(target.key)
    series = [] if "series" in off else changed_series(target.key, get_grammar(target.language))
    if course and course.term(target.key) and " " in target.key and not in_series(target.key, course.grammar):
        return [(numbers + series, 0.0)]
    return [(numbers, _CERTAIN), (series, _TRUSTED if numbers else _CERTAIN)]


def _from_course(target: Target, course: Course, off: Set[str]) -> list[Candidate]:
    term = course.term(target.key)
    if target.is_clause or (term is None and NUMBER.search(target.key)):
        return []
    closeness = {} if "siblings" in off else dict(siblings(target.key, course))
    sentence = course.locate(target.evidence)
    positions = [sentence.position] if sentence else term.positions[:1] if term else []
    if positions and "nearby" not in off:
        for each, weight in nearby(positions[0], course).items():
            closeness[each] = closeness.get(each, 0.0) + weight
    best = sorted(closeness, key=lambda each: -closeness[each] - 0.3 * each.strength)[:_TERMS_TRIED]
    return [Candidate(in_form_of_key(each, target, course), each, closeness[each]) for each in best]
