"""Order a small model's candidates and the course's own together, and drop those that may be right too."""

from collections.abc import Sequence
from dataclasses import dataclass

from mcq_studio.distractors.course import Course
from mcq_studio.distractors.grammar import get_grammar
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Scoring
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.templates import clipped

_WEIGHED = 6  # Candidates that the model sees. Each costs about five tokens.
_FROM_COURSE = 2  # The fewest of them that it did not list itself.
# Set after a logistic regression on whether textbook authors chose a candidate.
_LISTED, _IN_COURSE, _SIBLING, _SAME_HEAD, _SAME_ENDING = 3.0, 1.5, 1.2, 0.8, 1.0
_ENDING = 4  # Letters, as in "-emia".
_KIND_ABOVE = 2.0
# The log-probability of a candidate as the key's kind: dropped above the first, doubted above the second.
_BROADER, _MAYBE_BROADER = -5.0, -10.0
_DOUBT_COST = 0.35
_REMOTE = -12.0  # Its log-probability as the answer, below which a term of the course tempts nobody.


@dataclass(frozen=True)
class Pool:
    target: Target
    candidates: Sequence[str]  # All that passed the filters.
    listed: Sequence[str]  # By the model, in its order.

    def place(self, text: str) -> int | None:
        key = get_grammar(self.target.language).key
        return next((place for place, listed in enumerate(self.listed) if key(listed) == key(text)), None)


def as_answers(target: Target, texts: Sequence[str], model: TestedModel) -> Scoring:
    """How likely each text is as the answer to the stem alone. It shares its prompt with the model's list."""
    prompt = model.prompts.render("wrong-terms", stem=clipped(target.stem), key="")
    return Scoring(prompt, _lines(texts, target))


def rank_with_model(pools: Sequence[Pool], course: Course | None, model: TestedModel) -> list[list[str]]:
    priors = [_priors(pool, course) for pool in pools]
    requests = []
    for pool, prior in zip(pools, priors, strict=True):
        kind = model.prompts.render("broader-term", key=_lines([pool.target.key], pool.target)[0].strip())
        requests.append(Scoring(kind, _lines(list(prior), pool.target)))
        requests.append(as_answers(pool.target, [text for text in prior if pool.place(text) is None], model))
    scores = iter(model.engine.score(requests))
    ranked = []
    for pool, prior in zip(pools, priors, strict=True):
        as_kind, as_answer = dict(zip(prior, next(scores), strict=True)), iter(next(scores))
        tempting = [text for text in prior if pool.place(text) is not None or next(as_answer) > _REMOTE]
        # Without a course, the model's own order is the best that it can do.
        cost = _DOUBT_COST if course else 0.0
        weights = {text: prior[text] - cost * max(0.0, as_kind[text] - _MAYBE_BROADER) for text in tempting}
        ranked.append(
            sorted((text for text in tempting if as_kind[text] < _BROADER), key=lambda text: -weights[text])
        )
    return ranked


def _lines(texts: Sequence[str], target: Target) -> tuple[str, ...]:
    return tuple(f" {clipped(get_grammar(target.language).bare(text), 300)}\n" for text in texts)


def _priors(pool: Pool, course: Course | None) -> dict[str, float]:
    """For the most promising candidates, best first."""
    priors = {}
    for text in pool.candidates:
        place = pool.place(text)
        listed = 0.0 if place is None else _LISTED * 2 / (2 + place)
        priors[text] = listed + (_kinship(text, pool.target, course) if course else 0.0)
    best = sorted(priors, key=lambda text: -priors[text])
    # The course's terms may all prove remote, so they must not crowd out the model's.
    unlisted = [text for text in best if pool.place(text) is None]
    spare = unlisted[max(_FROM_COURSE, _WEIGHED - len(best) + len(unlisted)) :]
    return {text: priors[text] for text in best if text not in spare}


def _kinship(text: str, target: Target, course: Course) -> float:
    grammar = course.grammar
    key, term, words = course.term(target.key), course.term(text), grammar.key(text)
    closeness = min(1.0, key.siblings.get(term, 0.0)) if key and term else 0.0
    in_course = _IN_COURSE * (term.sureness if term else 0) + _SIBLING * closeness
    if len(words) > 1 and grammar.head(words) == grammar.head(grammar.key(target.key)):
        return in_course + _SAME_HEAD
    # Asked which epithelial tissue lines the vessels, a small model offers "muscle tissue".
    if len(words) > 1 and grammar.head(words) in grammar.content_words(target.stem):
        return in_course - _KIND_ABOVE
    return in_course + _SAME_ENDING * (text[-_ENDING:] == target.key[-_ENDING:])
