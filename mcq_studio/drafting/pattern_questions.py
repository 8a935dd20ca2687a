"""Questions of who, when, where, how many or by what name, from the patterns in the language's file."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import Grammar
from mcq_studio.distractors.sentences import without_asides
from mcq_studio.drafting.facts import Fact, clarity, cue, stands_alone
from mcq_studio.drafting.offers import Offer, with_rivals
from mcq_studio.drafting.writer import Draft

_STEM_WORDS = range(6, 27)
_LEAD_IN_WORDS = range(9, 36)
_YEAR_OR_STOP = re.compile(r"\d{4}|\w{3}\.")
_SPARE_SPACE = re.compile(r" (?=[ ?؟])")
_MOVED = {"subject", "it"}  # Groups that open the sentence, but not the question.
_PASSING = 0.82  # For an event that no word marks as a milestone,
_ASIDE = 0.9  # and for one that does not name the heading's topic.


def pattern_offers(fact: Fact, course: Course) -> Iterator[Offer]:
    grammar = course.grammar
    if cue(grammar, "subordinate").match(fact.statement):
        return
    for pattern, rule in _patterns(grammar):
        if rule.get("follows", False) != fact.needs_previous:
            continue
        if found := pattern.fullmatch(fact.statement.rstrip(".")):
            parts = {name: text.strip() for name, text in found.groupdict("").items()}
            parts |= {name: _moved_inside(parts[name], course) for name in parts.keys() & _MOVED}
            stem, key = _SPARE_SPACE.sub("", rule["ask"].format_map(parts)), found["key"]
            confidence = rule.get("confidence", 1.0)
            if fact.needs_previous:
                yield from _after_lead_in(Draft(fact, stem, key), confidence, course)
            elif _is_fair(stem, key, grammar):
                confidence *= clarity(stem, grammar, enough=4) * _weight(stem, fact, grammar)
                yield with_rivals(Draft(fact, stem, key), confidence, course)


def _moved_inside(phrase: str, course: Course) -> str:
    """The subject of an event is a name, unless its first word is known in small letters."""
    first = phrase.partition(" ")[0].lower()
    is_common = first in course.words_used or course.grammar.tag(first) in "DS"
    return phrase[:1].lower() + phrase[1:] if is_common else phrase


def _is_fair(stem: str, key: str, grammar: Grammar) -> bool:
    return (
        (not key[0].isupper() or grammar.is_term(key))
        and len(stem.split()) in _STEM_WORDS
        and not _YEAR_OR_STOP.search(stem)
        and stands_alone(stem.strip("¿?؟"), grammar)
    )


def _weight(stem: str, fact: Fact, grammar: Grammar) -> float:
    is_on_topic = grammar.content_words(fact.passage.section) & grammar.content_words(stem)
    return (1 if cue(grammar, "milestone").search(stem) else _PASSING) * (1 if is_on_topic else _ASIDE)


def _after_lead_in(draft: Draft, confidence: float, course: Course) -> Iterator[Offer]:
    """ "This process is called osmosis" can be asked after the sentence that describes the process."""
    grammar = course.grammar
    lead_in = grammar.without_opener(without_asides(draft.fact.previous))
    if (
        len(lead_in.split()) in _LEAD_IN_WORDS
        and stands_alone(lead_in, grammar)
        and not cue(grammar, "leans").match(lead_in)
        and course.term(draft.key)
        and not grammar.content_words(draft.key) <= grammar.content_words(lead_in)
    ):
        stem = f"{lead_in[0].upper()}{lead_in[1:]} {draft.stem}"
        yield with_rivals(Draft(draft.fact, stem, grammar.dictionary_form(draft.key)), confidence, course)


@cache
def _patterns(grammar: Grammar) -> list[tuple[re.Pattern[str], dict[str, Any]]]:
    """Where a question word stands in the answer's place, a rule gives only that `slot` of the `frame`."""
    drafting = grammar.language.section("drafting")
    rules = list(drafting.get("questions", ()))
    for slot, ask, confidence in drafting.get("slots", ()):
        pattern, stem = drafting["frame"]
        rules.append(
            {
                "pattern": pattern.replace("SLOT", slot),
                "ask": stem.replace("SLOT", ask),
                "confidence": confidence,
            }
        )
    return [(grammar.pattern(rule["pattern"]), rule) for rule in rules]
