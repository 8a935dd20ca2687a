"""Gather candidates, filter them and rank them."""

from collections import defaultdict
from collections.abc import Sequence, Set

from mcq_studio.distractors.candidates import Candidate, dressed, in_form_of_key, nearby, siblings
from mcq_studio.distractors.course import Course
from mcq_studio.distractors.filters import Sieve
from mcq_studio.distractors.grammar import get_grammar
from mcq_studio.distractors.graph import Term
from mcq_studio.distractors.neighbours import embedding_neighbours, mask_fillers
from mcq_studio.distractors.numbers import NUMBER, changed_numbers, changed_series, in_series
from mcq_studio.distractors.ranking import rank
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Encoder

_SOURCES = {"siblings": siblings, "nearby": nearby}
_ENCODER_SOURCES = {"embedding": embedding_neighbours, "fill-mask": mask_fillers}
_TERMS_TRIED = 40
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
    on: Set[str] = frozenset(),
) -> list[str]:
    """Up to `limit` distractors, best first.

    `extra` holds the caller's own candidates, best first. `off` names sources, filters and rankers to skip,
    and `on` the encoder's sources to add.
    """
    sieve = Sieve(target, course, off)
    pool: dict[str, Candidate] = {}
    if course and _takes_terms(target, course):
        for term, closeness in _close_terms(target, course, encoder, off, on):
            text = in_form_of_key(term, target, course)
            pool.setdefault(text.casefold(), Candidate(text, term, closeness))
    for texts, prior in ((extra, _TRUSTED), *_changed_keys(target, course, off)):
        for at, text in enumerate(dressed(text, target, sieve.grammar) for text in texts):
            candidate = pool.setdefault(
                text.casefold(), Candidate(text, course.term(text) if course else None)
            )
            candidate.prior = max(candidate.prior, prior * (1 - at / len(texts) / 2))
    # Outside a gap, a writer's own choice of singular or plural reads well enough.
    lenient = sieve if target.has_gap else Sieve(target, course, {*off, "form"})
    proposed = {dressed(text, target, sieve.grammar).casefold() for text in extra}
    passed = [
        each for name, each in pool.items() if not (lenient if name in proposed else sieve).fault(each.text)
    ]
    ranked = rank(passed, target, course, encoder, off)
    return sieve.distinct(candidate.text for candidate in ranked[: 3 * limit])[:limit]


def _changed_keys(target: Target, course: Course | None, off: Set[str]) -> list[tuple[list[str], float]]:
    """Each list with its prior. In a term such as "second messenger", a change is a long shot."""
    if target.is_clause or target.is_combination:
        return []
    numbers = [] if "numbers" in off else changed_numbers(target.key)
    series = [] if "series" in off else changed_series(target.key, get_grammar(target.language), target.stem)
    if course and course.term(target.key) and " " in target.key and not in_series(target.key, course.grammar):
        return [(numbers + series, 0.0)]
    return [(numbers, _CERTAIN), (series, _TRUSTED if numbers else _CERTAIN)]


def _takes_terms(target: Target, course: Course) -> bool:
    if target.is_clause or target.is_combination:
        return False
    return course.term(target.key) is not None or not NUMBER.search(target.key)


def _close_terms(
    target: Target, course: Course, encoder: Encoder | None, off: Set[str], on: Set[str]
) -> list[tuple[Term, float]]:
    sources = [source(target, course) for name, source in _SOURCES.items() if name not in off]
    if encoder:
        sources += [
            source(target, course, encoder) for name, source in _ENCODER_SOURCES.items() if name in on
        ]
    closeness: dict[Term, float] = defaultdict(float)
    for source in sources:
        for term, weight in source.items():
            closeness[term] += weight
    return sorted(closeness.items(), key=lambda each: -each[1] - 0.3 * each[0].strength)[:_TERMS_TRIED]
