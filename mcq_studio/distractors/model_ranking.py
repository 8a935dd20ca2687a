"""Order a small model's candidates and the course's own together, and drop those that may be right too."""

from collections.abc import Sequence
from dataclasses import dataclass

from mcq_studio.distractors.course import Course
from mcq_studio.distractors.grammar import get_grammar
from mcq_studio.distractors.model_samples import list_prompt
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Scoring
from mcq_studio.quality.answering import clipped
from mcq_studio.quality.tested_model import TestedModel

_WEIGHED = 7  # Candidates that the model sees. Each costs about four tokens.
# From a logistic regression on whether textbook authors chose a candidate.
_LISTED, _IN_COURSE, _SIBLING, _LOGPROB = 2.4, 1.5, 1.2, 0.36
_SAME_HEAD, _SAME_ENDING, _KIND_ABOVE = 0.8, 1.0, 2.0
_ENDING = 4  # Letters, as in "-emia".
_ALONE = 6.0  # The weight of the model's order where there is no course.
# Log-probabilities: as a wrong answer, and as the key's kind.
_ABSURD, _LISTED_LOGPROB = -12.0, -4.5
_BROADER, _MAYBE_BROADER = -5.0, -10.0
_DOUBT_COST = 0.35  # For each unit above _MAYBE_BROADER.


@dataclass(frozen=True)
class Pool:
    target: Target
    candidates: Sequence[str]  # All that passed the filters.
    listed: Sequence[str]  # By the model, in its order.


def rank_with_model(pools: Sequence[Pool], course: Course | None, model: TestedModel) -> list[list[str]]:
    priors = [_priors(pool, course) for pool in pools]
    unlisted = [
        [text for text in prior if _place(text, pool) is None]
        for pool, prior in zip(pools, priors, strict=True)
    ]
    requests = []
    for pool, prior, others in zip(pools, priors, unlisted, strict=True):
        bare = get_grammar(pool.target.language).bare
        kind = model.prompts.render("broader-term", key=clipped(bare(pool.target.key), 300))
        requests.append(Scoring(kind, tuple(f" {bare(text)}\n" for text in prior)))
        requests.append(Scoring(list_prompt(pool.target, model), tuple(f" {bare(text)};" for text in others)))
    scores = iter(model.engine.score(requests))
    return [
        _ordered(prior, next(scores), dict(zip(others, next(scores), strict=True)))
        for prior, others in zip(priors, unlisted, strict=True)
    ]


def _ordered(priors: dict[str, float], as_kind: list[float], as_wrong: dict[str, float]) -> list[str]:
    weights = {}
    for (text, prior), kind in zip(priors.items(), as_kind, strict=True):
        wrong = as_wrong.get(text, _LISTED_LOGPROB)
        if kind < _BROADER and wrong > _ABSURD:
            weights[text] = prior + _LOGPROB * wrong - _DOUBT_COST * max(0.0, kind - _MAYBE_BROADER)
    return sorted(weights, key=weights.__getitem__, reverse=True)


def _place(text: str, pool: Pool) -> int | None:
    """In the model's list."""
    key = get_grammar(pool.target.language).key
    return next((place for place, listed in enumerate(pool.listed) if key(listed) == key(text)), None)


def _priors(pool: Pool, course: Course | None) -> dict[str, float]:
    """For the most promising candidates."""
    grammar = get_grammar(pool.target.language)
    key = course.term(pool.target.key) if course else None
    asked = grammar.content_words(pool.target.stem)
    priors = {}
    for text in pool.candidates:
        words, term = grammar.key(text), course.term(text) if course else None
        place = 0.0 if (at := _place(text, pool)) is None else 2 / (2 + at)
        closeness = min(1.0, key.siblings.get(term, 0.0)) if key and term else 0.0
        shares_head = len(words) > 1 and grammar.head(words) == grammar.head(grammar.key(pool.target.key))
        # Asked which epithelial tissue lines the vessels, a small model offers "muscle tissue".
        is_kind_above = not shares_head and len(words) > 1 and grammar.head(words) in asked
        in_course = _IN_COURSE * (term.sureness if term else 0) + _SIBLING * closeness + _SAME_HEAD * shares_head
        in_course += _SAME_ENDING * (not shares_head and text[-_ENDING:] == pool.target.key[-_ENDING:])
        priors[text] = _LISTED * place + in_course - _KIND_ABOVE * is_kind_above if course else _ALONE * place
    kept = sorted(priors, key=lambda text: (_place(text, pool) is None, -priors[text]))[:_WEIGHED]
    return {text: priors[text] for text in kept}
