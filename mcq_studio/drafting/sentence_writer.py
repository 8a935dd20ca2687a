"""A small model turns one sentence into a question and answers it. Code decides whether to believe it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import Grammar, get_grammar
from mcq_studio.drafting.contrast_questions import Contrasts
from mcq_studio.drafting.definition_questions import definition_drafts
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.model_writer import ModelWriter
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.drafting.vetting import explanation_fault, term_fault
from mcq_studio.drafting.writer import Draft
from mcq_studio.engine.calls import Scoring
from mcq_studio.quality.tested_model import TestedModel

_PATTERN = r" [^\n?]{8,220}\?\nAnswer: [^\n]{1,110}\n"
_MOST_TOKENS = 56
_LONGEST_SENTENCE = 38  # Words. Longer ones cost more and give muddled questions.
_CONTRAST_MERIT = 1.5
_UNFORESEEN = -9.0  # A key's log-probability from the stem alone, below which the stem is mostly at fault.
_DOUBTED_SHARE = 0.35  # Beyond it, the model rather does not know the subject.


@dataclass(frozen=True)
class _Cue:
    opening: str
    merit: float
    answer_within: str


class SentenceWriter(ModelWriter):
    name = "sentence"
    temperature = 0.0

    def __init__(self, model: TestedModel, request: DraftRequest, report: DraftReport) -> None:
        super().__init__(model, request, report)
        self._contrasts = cache(Contrasts)
        self._keys_weighed = 0

    def merit(self, fact: Fact) -> float:
        if self._contrast(fact):
            return _CONTRAST_MERIT
        if fact.listing or len(fact.statement.split()) > _LONGEST_SENTENCE:
            return 0.0
        if cue := self._cue(fact):
            return cue.merit * (0.5 if fact.needs_previous else 1)
        if self.request.level == "understanding" or not fact.term:
            return 0.0
        return _term_merit(fact) * (0.4 if fact.needs_previous else 1)

    def write(self, facts: Sequence[Fact], course: Course) -> Iterator[Draft]:
        drafts = {fact: self._by_rule(fact, course) for fact in facts}
        jobs = {fact: self._job(fact, course.grammar) for fact in facts if not drafts[fact]}
        requests = [
            self.generation(prompt, _PATTERN, _MOST_TOKENS, sentence=_text(fact), opening=opening)
            for fact, (prompt, opening) in jobs.items()
        ]
        for fact, completion in zip(jobs, self.model.engine.generate(requests), strict=True):
            prompt, opening = jobs[fact]
            stem, _, key = (opening + completion.text).strip().partition("\nAnswer: ")
            if completion.complete:
                drafts[fact] += self._vetted(
                    Draft(fact, stem, key.strip(), origin=self.origin(prompt)), course
                )
            else:
                self.report.rejected["ran-on"] += 1
        yield from self._without_doubtful([draft for own in drafts.values() for draft in own])

    def _by_rule(self, fact: Fact, course: Course) -> list[Draft]:
        """A contrast or a definition is its own best question, and costs no tokens."""
        drafts = list(filter(None, [self._contrast(fact)]))
        is_defined = fact.definition and fact.definition.is_sure and self.request.level != "understanding"
        if fact.definition and is_defined and not self._cue(fact):
            drafts += definition_drafts(fact, fact.definition, course)
        return [replace(draft, origin=self.origin()) for draft in drafts]

    def _contrast(self, fact: Fact) -> Draft | None:
        return self._contrasts(fact.course).draft(fact) if self.request.level != "recall" else None

    def _job(self, fact: Fact, grammar: Grammar) -> tuple[str, str]:
        cue = self._cue(fact)
        if cue:
            return "ask-why", cue.opening
        return "ask-term", grammar.language.section("sentence_writer")["term_opening"]

    def _vetted(self, draft: Draft, course: Course) -> Iterator[Draft]:
        text = _text(draft.fact)
        if cue := self._cue(draft.fact):
            reason = course.grammar.pattern(course.language.section("sentence_writer")["lead_in"]).sub(
                "", draft.key
            )
            draft = replace(draft, key=reason[:1].upper() + reason[1:], level="understanding")
            fault = explanation_fault(draft, text, cue.answer_within, course)
        else:
            draft = replace(draft, key=course.as_written_inside(course.grammar.bare(draft.key.rstrip("."))))
            fault = term_fault(draft, text, course)
        if fault:
            self.report.rejected[fault] += 1
        else:
            yield draft

    def _without_doubtful(self, drafts: list[Draft]) -> list[Draft]:
        """The search for distractors goes on from the same prompt, so this costs next to nothing."""
        terms = [draft for draft in drafts if draft.level == "recall" and not draft.candidates]
        render = self.model.prompts.render
        scores = self.model.engine.score(
            [Scoring(render("wrong-terms", stem=each.stem, key=""), (f" {each.key}\n",)) for each in terms]
        )
        self._keys_weighed += len(terms)
        allowed = 1 + int(_DOUBTED_SHARE * self._keys_weighed) - self.report.rejected["key-unforeseen"]
        worst = sorted(range(len(terms)), key=scores.__getitem__)[: max(0, allowed)]
        doubted = [terms[at] for at in worst if scores[at][0] < _UNFORESEEN]
        self.report.rejected.update(["key-unforeseen"] * len(doubted))
        return [draft for draft in drafts if all(draft.fact is not each.fact for each in doubted)]

    def _cue(self, fact: Fact) -> _Cue | None:
        if self.request.level != "recall":
            for pattern, opening, merit in _explanations(get_grammar(fact.passage.language)):
                if found := pattern.search(fact.statement):
                    return _Cue(opening, merit, found[1] if pattern.groups else fact.statement)
        return None


def _term_merit(fact: Fact) -> float:
    """The surest questions ask for a technical term in the sentence that brings it in."""
    term = fact.course.term(fact.term) if fact.course else None
    if term is None or term.is_generic:
        return 0.2
    position = fact.sentence.position
    if fact.definition:
        form = fact.definition.confidence
    elif position in term.introduced:
        form = 1.0
    else:
        form = (0.9 if fact.is_subject else 0.55) * (1 if position in term.positions[:2] else 0.7)
    return form * (0.5 + 0.5 * term.sureness)


def _text(fact: Fact) -> str:
    statement = fact.statement[:1].upper() + fact.statement[1:]
    return f"{fact.previous} {statement}" if fact.needs_previous else statement


@cache
def _explanations(grammar: Grammar) -> list[tuple[re.Pattern[str], str, float]]:
    cues = grammar.language.section("sentence_writer")["explanations"]
    return [(grammar.pattern(pattern), opening, merit) for pattern, opening, merit in cues]
