"""Gather candidates, filter them and rank them."""

from collections import Counter
from collections.abc import Sequence, Set

from mcq_studio.distractors.candidates import Candidate, dressed, in_form_of_key, nearby, siblings
from mcq_studio.distractors.course import Course, Term
from mcq_studio.distractors.filters import Sieve
from mcq_studio.distractors.numbers import NUMBER, changed_numbers, changed_series
from mcq_studio.distractors.ranking import rank
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Encoder

_TERMS_TRIED = 60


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
    for texts, weight in ((extra, 1.0), (_changed_keys(target, sieve, off), 1.0)):
        for at, text in enumerate(texts):
            text = dressed(text, target, sieve.grammar)
            candidate = pool.setdefault(
                text.casefold(), Candidate(text, course.term(text) if course else None)
            )
            candidate.prior = max(candidate.prior, weight * (2 - at / len(texts)))
    passed = [candidate for candidate in pool.values() if not sieve.fault(candidate.text)]
    ranked = rank(passed, target, course, encoder, off)
    return sieve.distinct(candidate.text for candidate in ranked[: 3 * limit])[:limit]


def _changed_keys(target: Target, sieve: Sieve, off: Set[str]) -> list[str]:
    if target.is_clause:
        return []
    numbers = [] if "numbers" in off else changed_numbers(target.key)
    return numbers + ([] if "series" in off else changed_series(target.key, sieve.grammar))


def _from_course(target: Target, course: Course, off: Set[str]) -> list[Candidate]:
    term = course.term(target.key)
    if target.is_clause or (term is None and NUMBER.search(target.key)):
        return []
    closeness: Counter[Term] = Counter()
    if "siblings" not in off:
        closeness.update(siblings(target.key, course))
    sentence = course.locate(target.evidence)
    positions = [sentence.position] if sentence else term.positions[:1] if term else []
    if positions and "nearby" not in off:
        closeness.update(nearby(positions[0], course))
    best = sorted(closeness, key=lambda each: -closeness[each] - 0.3 * each.strength)[:_TERMS_TRIED]
    return [Candidate(in_form_of_key(each, target, course), each, closeness[each]) for each in best]
