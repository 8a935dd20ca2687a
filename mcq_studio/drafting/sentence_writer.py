"""A small model turns one sentence into a question and answers it. Code decides whether to believe it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import Grammar, get_grammar
from mcq_studio.drafting.definition_questions import definition_drafts
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.model_writer import ModelWriter
from mcq_studio.drafting.vetting import explanation_fault, term_fault
from mcq_studio.drafting.writer import Draft

_PATTERN = r" [^\n?]{8,220}\?\nAnswer: [^\n]{1,110}\n"
_MOST_TOKENS = 56
_LONGEST_SENTENCE = 38  # Words. Longer ones cost more and give muddled questions.


@dataclass(frozen=True)
class _Cue:
    opening: str
    merit: float
    answer_within: str


class SentenceWriter(ModelWriter):
    name = "sentence"
    temperature = 0.0

    def merit(self, fact: Fact) -> float:
        if fact.listing or len(fact.statement.split()) > _LONGEST_SENTENCE:
            return 0.0
        if cue := self._cue(fact):
            return cue.merit * (0.5 if fact.needs_previous else 1)
        if self.request.level == "understanding" or not fact.term:
            return 0.0
        return 1.0 if fact.definition else 0.4 if fact.needs_previous else 0.9

    def write(self, facts: Sequence[Fact], course: Course) -> Iterator[Draft]:
        # A definition is its own best question, and costs no tokens.
        by_rule = {fact: list(self._definition_drafts(fact, course)) for fact in facts}
        jobs = {fact: self._job(fact, course.grammar) for fact in facts if not by_rule[fact]}
        requests = [
            self.generation(prompt, _PATTERN, _MOST_TOKENS, sentence=_text(fact), opening=opening)
            for fact, (prompt, opening) in jobs.items()
        ]
        completions = dict(zip(jobs, self.model.engine.generate(requests), strict=True))
        for fact in facts:
            if fact not in jobs:
                yield from by_rule[fact]
            elif not completions[fact].complete:
                self.report.rejected["ran-on"] += 1
            else:
                prompt, opening = jobs[fact]
                stem, _, key = (opening + completions[fact].text).strip().partition("\nAnswer: ")
                yield from self._vetted(Draft(fact, stem, key.strip(), origin=self.origin(prompt)), course)

    def _definition_drafts(self, fact: Fact, course: Course) -> Iterator[Draft]:
        if fact.definition and not self._cue(fact):
            for draft in definition_drafts(fact, fact.definition, course):
                yield replace(draft, origin=self.origin())

    def _job(self, fact: Fact, grammar: Grammar) -> tuple[str, str]:
        cue = self._cue(fact)
        if cue:
            return "ask-why", cue.opening
        return "ask-term", grammar.language.section("sentence_writer")["term_opening"]

    def _vetted(self, draft: Draft, course: Course) -> Iterator[Draft]:
        text = _text(draft.fact)
        if cue := self._cue(draft.fact):
            draft = replace(draft, level="understanding")
            fault = explanation_fault(draft, text, cue.answer_within, course)
        else:
            draft = replace(draft, key=course.as_written_inside(course.grammar.bare(draft.key.rstrip("."))))
            fault = term_fault(draft, text, course)
        if fault:
            self.report.rejected[fault] += 1
        else:
            yield draft

    def _cue(self, fact: Fact) -> _Cue | None:
        if self.request.level != "recall":
            for pattern, opening, merit in _explanations(get_grammar(fact.passage.language)):
                if found := pattern.search(fact.statement):
                    return _Cue(opening, merit, found[1] if pattern.groups else fact.statement)
        return None


def _text(fact: Fact) -> str:
    statement = fact.statement[:1].upper() + fact.statement[1:]
    return f"{fact.previous} {statement}" if fact.needs_previous else statement


@cache
def _explanations(grammar: Grammar) -> list[tuple[re.Pattern[str], str, float]]:
    cues = grammar.language.section("sentence_writer")["explanations"]
    return [(grammar.pattern(pattern), opening, merit) for pattern, opening, merit in cues]
