"""Take out two words that have opposites. The four ways to fill the gaps are the options."""

from collections.abc import Iterator
from itertools import product

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import TOKEN
from mcq_studio.distractors.statements import opposites
from mcq_studio.drafting.facts import Fact, clarity, cue
from mcq_studio.drafting.gap_fills import gap_stem, is_free, is_gap_sentence
from mcq_studio.drafting.offers import Offer
from mcq_studio.drafting.writer import Draft
from mcq_studio.question import GAP

_CONFIDENCE = 0.68
_FEWEST_BETWEEN = 3  # Words. Closer ones are a pair, "high or low", which reads as well turned round.


def opposite_offers(fact: Fact, course: Course) -> Iterator[Offer]:
    text, grammar = fact.statement, course.grammar
    opposite, idle = opposites(grammar), cue(grammar, "idle_opposites")
    found = [token for token in TOKEN.finditer(text) if token[0] in opposite and not idle.fullmatch(token[0])]
    # "The hotter, the faster" stays true when both words are turned.
    if len(found) != 2 or not fact.term or not is_free(fact, course) or cue(grammar, "covaries").search(text):
        return
    first, second = found
    before, between, after = text[: first.start()], text[first.end() : second.start()], text[second.end() :]
    if len(between.split()) >= _FEWEST_BETWEEN and is_gap_sentence(fact, course):
        pairs = product((first[0], opposite[first[0]]), (second[0], opposite[second[0]]))
        key, *others = (" / ".join(pair) for pair in pairs)
        draft = Draft(fact, gap_stem(before, f"{between}{GAP}{after}"), key, tuple(others), "gap-fill")
        yield Offer(draft, _CONFIDENCE * clarity(text, grammar))
