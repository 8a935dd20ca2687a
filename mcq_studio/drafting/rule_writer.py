"""Questions without a model, from the source's own sentences and the patterns in the language's file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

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


class RuleWriter:
    batch_size = 1

    def merit(self, fact: Fact) -> float:
        """Its distractors come from the course, so a question is only as good as its key's siblings."""
        if fact.definition:
            return fact.definition.confidence * (0.25 + 0.75 * fact.kinship)
        if fact.listing:
            return 0.5
        if fact.needs_previous:
            return 0.0
        if _pattern_question(fact, get_grammar(fact.passage.language)):
            return 1.0
        return 0.55 * fact.kinship

    def write(self, facts: Sequence[Fact], course: Course) -> Iterator[Draft]:
        for fact in facts:
            if fact.definition:
                drafts = definition_drafts(fact, fact.definition, course)
                is_bare = fact.definition.shape == "label"
                yield from (_with_topic(draft, course) if is_bare else draft for draft in drafts)
            elif fact.listing:
                yield from list_drafts(fact, fact.listing, course)
            elif question := _pattern_question(fact, course.grammar):
                yield _with_topic(Draft(fact, *question), course)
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


def _pattern_question(fact: Fact, grammar: Grammar) -> tuple[str, str] | None:
    """The stem and key of a question of who, when, where or how many."""
    for pattern, ask in _patterns(grammar):
        if found := pattern.fullmatch(fact.statement.rstrip(".")):
            stem = ask.format_map(found.groupdict(""))
            if len(stem.split()) in _STEM_WORDS and not _YEAR_OR_STOP.search(stem):
                return stem, found["key"]
    return None


@cache
def _patterns(grammar: Grammar) -> list[tuple[re.Pattern[str], str]]:
    rules = grammar.language.section("drafting").get("questions", ())
    return [(grammar.pattern(rule["pattern"]), rule["ask"]) for rule in rules]
