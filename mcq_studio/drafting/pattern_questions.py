"""Questions of who, when, where, how many or by what name, from the patterns in the language's file."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import Grammar
from mcq_studio.distractors.layout import section_of
from mcq_studio.distractors.sentences import without_asides
from mcq_studio.drafting.facts import Fact, clarity, cue, stands_alone
from mcq_studio.drafting.offers import Offer, with_rivals
from mcq_studio.drafting.writer import Draft

_STEM_WORDS = range(6, 27)
_LEAD_IN_WORDS = range(9, 36)
_YEAR_OR_STOP = re.compile(r"\d{4}|\w{3}\.")
_SPARE_SPACE = re.compile(r" (?=[ ?؟])")
_MOVED = {"subject", "it"}  # Groups that open the sentence, but not the question.
_PASSING = 0.75  # For an event that no word marks as a milestone,
_ASIDE = 0.75  # and for one that is not about the heading's topic.
_SUBJECT_WORDS = 5
_LEAD = 6  # Sentences. What matters most about a topic is said first.
_LATE = 0.9


def pattern_offers(fact: Fact, course: Course) -> Iterator[Offer]:
    if not cue(course.grammar, "subordinate").match(fact.statement):
        yield from _offers(fact, fact.statement, course)
    # "X is a school that was founded in 1851" says that X was founded then.
    if fact.definition and (found := cue(course.grammar, "goes_on").search(fact.statement)):
        yield from _offers(fact, f"{fact.definition.term} {fact.statement[found.end() :]}", course)


def _offers(fact: Fact, statement: str, course: Course) -> Iterator[Offer]:
    grammar = course.grammar
    for pattern, rule in _patterns(grammar):
        if rule.get("follows", False) != fact.needs_previous:
            continue
        if found := pattern.fullmatch((fact.evidence if rule.get("asides") else statement).rstrip(".")):
            parts = {name: text.strip() for name, text in found.groupdict("").items()}
            parts |= {name: _moved_inside(parts[name], course) for name in parts.keys() & _MOVED}
            stem, key = _SPARE_SPACE.sub("", rule["ask"].format_map(parts)), found["key"]
            confidence = rule.get("confidence", 1.0)
            if fact.needs_previous:
                yield from _after_lead_in(Draft(fact, stem, key), confidence, course)
            elif _is_fair(stem, key, grammar):
                confidence *= clarity(stem, grammar, enough=4) * _weight(stem, key, fact, rule, course)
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


def _weight(stem: str, key: str, fact: Fact, rule: dict[str, Any], course: Course) -> float:
    """A date or a number is worth asking only if it is central to the topic, or stands in a timeline."""
    grammar, at = course.grammar, fact.sentence.position
    weight = 1 if cue(grammar, "milestone").search(stem) else _PASSING
    if rule.get("timeline"):
        return weight
    topic = grammar.content_words(fact.passage.section) - grammar.vague
    place = sum(
        section_of(each) == section_of(fact.sentence) for each in course.sentences[max(0, at - _LEAD) : at]
    )
    is_on_topic = (
        not fact.passage.section
        or place == 0
        or topic.intersection(grammar.content_sequence(stem)[:_SUBJECT_WORDS])
    )
    weight *= 1 if is_on_topic else _ASIDE
    return (weight**2 if key[0].isdigit() else weight) * (1 if place < _LEAD else _LATE)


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
