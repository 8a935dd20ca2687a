"""Take out two words that have opposites, with four combinations as options, or one word of a set."""

from collections.abc import Iterator
from itertools import combinations, product

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import Grammar
from mcq_studio.distractors.graph import chance_of_two
from mcq_studio.distractors.statements import opposites
from mcq_studio.distractors.swaps import is_in_family
from mcq_studio.distractors.variations import Slot, are_independent, find_slots, slot_fitness
from mcq_studio.drafting.facts import Fact, clarity
from mcq_studio.drafting.gap_fills import gap_draft, is_free, is_gap_sentence, is_technical
from mcq_studio.drafting.offers import Offer, weighed
from mcq_studio.question import GAP

_CONFIDENCE, _ONE_GAP = 0.66, 0.5
_UNRELATED = 0.8  # Against a word and its own opposite, which the sentence means to contrast.
_FEWEST_BETWEEN = 3  # Words. Closer ones are a pair, "high or low", which reads as well turned round.


def opposite_offers(fact: Fact, course: Course) -> Iterator[Offer]:
    text, grammar = fact.statement, course.grammar
    if not fact.term or not is_free(fact, course) or not is_gap_sentence(fact, course):
        return
    slots = [slot for slot in find_slots(text, grammar) if slot.start]
    yield from _two_gaps(fact, [slot for slot in slots if len(slot.others) == 1], grammar)
    if (term := course.term(fact.term)) and is_technical(term):
        yield from _one_gap(fact, [slot for slot in slots if not is_in_family(slot.word, grammar)], course)


def _one_gap(fact: Fact, slots: list[Slot], course: Course) -> Iterator[Offer]:
    text, grammar = fact.statement, course.grammar
    said = grammar.key(text)
    for slot in slots:
        others = dict(slot_fitness(text, slot, course, but=said))
        if len(others) >= 3 and said.count(grammar.base(slot.word)) == 1:
            draft = gap_draft(fact, text[: slot.start], slot.word, text[slot.end :], others)
            trust = course.language.section("drafting").get("gap_trust", 1.0)
            yield weighed(draft, _ONE_GAP * trust * clarity(text, grammar), chance_of_two([*others.values()]))


def _two_gaps(fact: Fact, slots: list[Slot], grammar: Grammar) -> Iterator[Offer]:
    text = fact.statement
    for first, second in combinations(slots, 2):
        before, between, after = text[: first.start], text[first.end : second.start], text[second.end :]
        hidden = {grammar.base(word) for slot in (first, second) for word in (slot.word, *slot.others)}
        is_pair = grammar.base(second.word) == grammar.base(first.others[0])
        if (
            len(between.split()) >= _FEWEST_BETWEEN
            and (is_pair or (len(hidden) == 4 and {first.word, second.word} <= opposites(grammar).keys()))
            and are_independent(text, first, second, grammar)
            and hidden.isdisjoint(grammar.key(f"{before} {between} {after}"))
        ):
            pairs = product((first.word, *first.others), (second.word, *second.others))
            key, *others = (" / ".join(pair) for pair in pairs)
            draft = gap_draft(fact, before, key, f"{between}{GAP}{after}", others)
            yield Offer(draft, _CONFIDENCE * clarity(text, grammar) * (1 if is_pair else _UNRELATED))
            return
