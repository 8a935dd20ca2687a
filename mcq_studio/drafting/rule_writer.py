"""Questions without a model, from the source's own sentences and the patterns in the language's file."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import Grammar, get_grammar
from mcq_studio.drafting.definition_questions import definition_drafts
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.gap_fills import gap_drafts
from mcq_studio.drafting.writer import Draft

_SHORTEST_STEM = 7


class RuleWriter:
    batch_size = 1

    def merit(self, fact: Fact) -> float:
        if fact.definition:
            return 1.0
        if fact.needs_previous:
            return 0.0
        if _pattern_question(fact, get_grammar(fact.passage.language)):
            return 1.0
        return 0.5 if fact.term else 0.0

    def write(self, facts: Sequence[Fact], course: Course) -> Iterator[Draft]:
        for fact in facts:
            if fact.definition:
                yield from definition_drafts(fact, fact.definition, course)
                continue
            if question := _pattern_question(fact, course.grammar):
                yield Draft(fact, *question)
            yield from gap_drafts(fact, course)


def _pattern_question(fact: Fact, grammar: Grammar) -> tuple[str, str] | None:
    """The stem and key of a question of who, when or how many."""
    for pattern, ask in _patterns(grammar):
        if found := pattern.fullmatch(fact.statement.rstrip(".")):
            stem = ask.format_map(found.groupdict(""))
            if len(stem.split()) >= _SHORTEST_STEM:
                return stem, found["key"]
    return None


@cache
def _patterns(grammar: Grammar) -> list[tuple[re.Pattern[str], str]]:
    rules = grammar.language.section("drafting").get("questions", ())
    return [(grammar.pattern(rule["pattern"]), rule["ask"]) for rule in rules]
