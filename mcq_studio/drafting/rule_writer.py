"""Questions without a model, from the source's own sentences and the patterns in the language's file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import Grammar, get_grammar
from mcq_studio.distractors.layout import topic
from mcq_studio.drafting.definition_questions import definition_drafts
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.gap_fills import gap_drafts
from mcq_studio.drafting.list_questions import list_drafts
from mcq_studio.drafting.writer import Draft

_STEM_WORDS = range(7, 27)
_YEAR_OR_STOP = re.compile(r"\d{4}|\w{3}\.")


class _Asked(NamedTuple):
    stem: str
    key: str
    confidence: float


class RuleWriter:
    batch_size = 1

    def merit(self, fact: Fact) -> float:
        """Its distractors come from the course, so a question on a term is only as good as its siblings."""
        if fact.needs_previous:
            return 0.0
        asked = _pattern_question(fact, get_grammar(fact.passage.language))
        return max(asked.confidence if asked else 0.0, _term_merit(fact))

    def write(self, facts: Sequence[Fact], course: Course) -> Iterator[Draft]:
        for fact in facts:
            drafts = _term_drafts(fact, course)
            asked = _pattern_question(fact, course.grammar)
            if asked:
                draft = _with_topic(Draft(fact, asked.stem, asked.key), course)
                drafts = (
                    chain([draft], drafts)
                    if asked.confidence >= _term_merit(fact)
                    else chain(drafts, [draft])
                )
            yield from drafts


def _term_merit(fact: Fact) -> float:
    if fact.listing:
        return 0.5
    if fact.definition:
        return fact.definition.confidence * (0.1 + 0.9 * fact.kinship**1.5)
    least = 0.15 if fact.kind == "quantity" and fact.term else 0.0
    return max(least, (0.75 if fact.is_subject else 0.35) * fact.kinship**1.5)


def _term_drafts(fact: Fact, course: Course) -> Iterator[Draft]:
    if fact.definition:
        for draft in definition_drafts(fact, fact.definition, course):
            yield _with_topic(draft, course) if fact.definition.shape == "label" else draft
    elif fact.listing:
        yield from list_drafts(fact, fact.listing, course)
    else:
        yield from gap_drafts(fact, course)


def _with_topic(draft: Draft, course: Course) -> Draft:
    """A bullet or a date leans on its heading, so the stem names that, unless it would hint at the key."""
    grammar = course.grammar
    name = topic(draft.fact.passage.section, grammar)
    template = course.language.section("drafting").get("with_topic")
    words = grammar.content_words
    if not name or not template or words(name) & words(f"{draft.stem} {draft.key}"):
        return draft
    return replace(draft, stem=template.format(topic=name, stem=draft.stem))


def _pattern_question(fact: Fact, grammar: Grammar) -> _Asked | None:
    """A question of who, when, where or how many."""
    for pattern, rule in _patterns(grammar):
        if found := pattern.fullmatch(fact.statement.rstrip(".")):
            stem = rule["ask"].format_map(found.groupdict(""))
            is_key = not found["key"][0].isupper() or grammar.is_term(found["key"])
            if is_key and len(stem.split()) in _STEM_WORDS and not _YEAR_OR_STOP.search(stem):
                return _Asked(stem, found["key"], rule.get("confidence", 1.0))
    return None


@cache
def _patterns(grammar: Grammar) -> list[tuple[re.Pattern[str], dict[str, Any]]]:
    rules = grammar.language.section("drafting").get("questions", ())
    return [(grammar.pattern(rule["pattern"]), rule) for rule in rules]
