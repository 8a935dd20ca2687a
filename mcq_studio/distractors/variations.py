"""Wrong copies of a true text, each with a telling word or two exchanged."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import combinations

from mcq_studio.distractors.course import Course
from mcq_studio.distractors.grammar import TOKEN, Grammar
from mcq_studio.distractors.statements import opposites
from mcq_studio.distractors.swaps import is_in_family, swaps

# A word in a list could be replaced and leave the list as true, or merely reordered.
_LISTED = re.compile(r"(?:C[DPO]?|[NGA],D?)#|#(?:C(?![SV])|,D?[NGA][,C])")
_LIKELY, _USUAL, _POSSIBLE, _UNHEARD = 0.8, 0.64, 0.52, 0.42
_DENIAL_REACH = 5  # Words.
_RENAMED = 0.72
_INVENTED = 0.55  # From a larger set, a word that the course never puts there is no natural counterpart.
_NAME_BONUS = 0.1  # A name need only sound like one, where a statement must make sense.


@dataclass(frozen=True)
class Slot:
    start: int
    end: int
    word: str
    others: tuple[str, ...]


def find_slots(text: str, grammar: Grammar) -> list[Slot]:
    spans = list(TOKEN.finditer(text))
    tokens = [span[0] for span in spans]
    tags, idle = grammar.tags(tokens), grammar.rule("idle_swaps")
    frozen = {at for found in idle.finditer(text) for at in range(*found.span())}
    return [
        Slot(*span.span(), span[0], tuple(others))
        for at, span in enumerate(spans)
        if (others := swaps(tokens, at, grammar))
        and span.start() not in frozen
        and not (at and span[0][0].isupper())
        and not _is_denied(tokens[:at], grammar)
        and not _LISTED.search(f"{tags[:at]}#{tags[at + 1 :]}")
    ]


def _is_denied(before: list[str], grammar: Grammar) -> bool:
    """What "forms no covalent bonds" may form no ionic ones either."""
    return not grammar.word_set("negations").isdisjoint(map(grammar.base, before[-_DENIAL_REACH:]))


def are_independent(text: str, first: Slot, second: Slot, grammar: Grammar) -> bool:
    """ "Weak bonds give a low boiling point" stays true when both words are turned."""
    between = text[first.end : second.start]
    if not between.strip() or max(len(first.others), len(second.others)) > 1:
        return True
    if grammar.rule("covaries").search(between) or grammar.rule("mutual").search(text[: first.start]):
        return False
    if grammar.rule("contrast_joint").search(between):
        return True
    is_predicate = "V" in grammar.tags_of(text[: first.start])
    return is_predicate and "C" in grammar.tags_of(between)


def variations(text: str, stem: str, course: Course, *, nouns: bool = True) -> dict[str, float]:
    """Up to three, with their fitness. They vary one word, or two in every combination: none stands out."""
    grammar = course.grammar
    said = [grammar.base(token) for token in TOKEN.findall(f"{stem} {text}")]
    slots = {
        slot: fitness
        for slot in find_slots(text, grammar)
        if said.count(grammar.base(slot.word)) == 1
        and (nouns or not is_in_family(slot.word, grammar))
        and (fitness := slot_fitness(text, slot, course, but=said))
    }
    choices = [
        {_filled(text, slot, word): value for word, value in words[:3]} for slot, words in slots.items()
    ]
    for first, second in combinations(slots, 2):
        if set(first.others).isdisjoint(second.others) and are_independent(text, first, second, grammar):
            (one, ours), (other, theirs) = slots[first][0], slots[second][0]
            turned = _filled(text, second, other)
            choices.append(
                {
                    _filled(text, first, one): ours,
                    turned: theirs,
                    _filled(turned, first, one): min(ours, theirs),
                }
            )
    best = max(choices, key=lambda choice: sum(choice.values()), default={})
    return dict(sorted(best.items(), key=lambda each: -each[1]))


def renamings(term: str, course: Course) -> dict[str, float]:
    """Names made like the term's, as "relative threshold" is from "absolute threshold"."""
    grammar = course.grammar
    return {
        _filled(term, slot, word): min(
            value + _NAME_BONUS, _RENAMED if value == _LIKELY or len(slot.others) == 1 else _INVENTED
        )
        for slot in (find_slots(term, grammar) if " " in term else ())
        if not is_in_family(slot.word, grammar) or grammar.base(slot.word) != grammar.head(grammar.key(term))
        for word, value in slot_fitness(term, slot, course)
    }


def slot_fitness(text: str, slot: Slot, course: Course, but: Container[str] = ()) -> list[tuple[str, float]]:
    """Of each other word in the slot, best first. One that the course never uses may be nonsense there."""
    grammar = course.grammar
    before = grammar.content_sequence(text[: slot.start])[-1:]
    after = grammar.content_sequence(text[slot.end :])[:1]

    def value(word: str) -> float:
        company = course.company.get(grammar.base(word), set())
        if word.lower() == opposites(grammar).get(slot.word.lower()) or company.intersection(before + after):
            return _LIKELY
        if is_in_family(word, grammar):
            return _POSSIBLE if company else _UNHEARD
        return _USUAL if company or len(slot.others) == 1 else _POSSIBLE

    found = [(word, value(word)) for word in slot.others if grammar.base(word) not in but]
    return sorted(found, key=lambda each: -each[1])


def _filled(text: str, slot: Slot, word: str) -> str:
    return text[: slot.start] + word + text[slot.end :]
