"""The three likeliest distractors that the course itself holds, and how sure it is that they are fit."""

from itertools import islice
from typing import NamedTuple

from mcq_studio.distractors.candidates import dressed, in_form_of_key
from mcq_studio.distractors.course import Course
from mcq_studio.distractors.filters import Sieve
from mcq_studio.distractors.graph import STRENGTH, chance_of_two
from mcq_studio.distractors.lookalikes import lookalikes
from mcq_studio.distractors.numbers import NUMBER, changed_series, in_series
from mcq_studio.distractors.target import Target
from mcq_studio.distractors.variations import renamings

_TRIED = 10
_SERIES = 0.9
_PART_OF_SERIES = 0.55  # "Potassium chloride" for "sodium chloride" is right in kind, but may not exist.
_UNHEARD = 0.85  # A student is more tempted by what the course mentions.
_ODD_FORM = 0.75


class Rivals(NamedTuple):
    texts: tuple[str, ...]
    fitness: float  # From 0 to 1.


def find_rivals(target: Target, course: Course) -> Rivals:
    """No texts for a number, whose distractors need no course."""
    term, grammar = course.term(target.key), course.grammar
    if not term and NUMBER.search(target.key):
        return Rivals((), 1.0)
    weight = _SERIES if not term or in_series(target.key, grammar) else _PART_OF_SERIES
    series = changed_series(target.key, grammar, target.stem)
    if term and len(term.key) > 1 and weight < _SERIES:  # "Rhombic sulfur" has no "rhombic iodine".
        series = [text for text in series if grammar.head(grammar.key(text)) == grammar.head(term.key)]
    said = grammar.content_words(target.evidence)
    fitness = {
        dressed(text, target, grammar): weight * (1 if words <= course.company.keys() else _UNHEARD)
        for text in series
        if not (words := grammar.content_words(text)) <= said
    }
    if term and not term.entity_type and (sentence := course.locate(target.evidence)):
        # A member of the key's family that the passage never names is often off its topic.
        distant = course.language.section("drafting").get("distant_series", 1.0)
        near = grammar.content_words(sentence.passage.text) if fitness and distant < 1 else set()
        fitness = {
            text: value * (1 if grammar.content_words(text) <= near else distant)
            for text, value in fitness.items()
        }
    if term and term.strength >= STRENGTH["listed"]:
        fitness = renamings(target.key, course) | fitness
        if term.positions and not target.has_gap:
            fitness = lookalikes(target.key, term, course) | fitness
    for rival, value in term.rivals[:_TRIED] if term else ():
        text = in_form_of_key(rival, target, course)
        is_odd = text.isupper() != target.key.isupper()  # An abbreviation among words, or the reverse.
        value *= _ODD_FORM if is_odd else 1
        fitness[text] = max(value, fitness.get(text, 0.0))
    sieve = Sieve(target, course)
    best: list[str] = []
    ranked = sorted(fitness, key=fitness.__getitem__, reverse=True)
    # A word of the stem must not stand in the key alone, so one rival that has it too goes first.
    echoed = grammar.content_words(target.key) & grammar.content_words(target.stem)
    cover = (text for text in ranked if echoed & grammar.content_words(text) and not sieve.fault(text))
    for text in dict.fromkeys([*islice(cover, 1), *ranked]):
        if len(best) < 3 and not sieve.fault(text):
            best = sieve.distinct([*best, text])
    best.sort(key=fitness.__getitem__, reverse=True)
    return Rivals(tuple(best), chance_of_two([fitness[text] for text in best]))
