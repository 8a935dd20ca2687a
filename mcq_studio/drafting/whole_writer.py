"""The zero-shot and few-shot strategies (López de Lacalle et al.): whole questions from a passage."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mcq_studio.distractors import Course
from mcq_studio.documents.model import Passage
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.model_writer import ModelWriter
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.drafting.writer import Draft
from mcq_studio.engine.calls import Generation
from mcq_studio.quality.self_test import example_questions
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.question import Question

_ONE = r" [^\n]{8,300}\nRight: [^\n]{1,150}\n(Wrong: [^\n]{1,150}\n){3}"
_THREE = rf"{_ONE}(\n?Question:{_ONE}){{2}}"
_PARTS = re.compile(r"(.+)\nRight: (.+)\nWrong: (.+)\nWrong: (.+)\nWrong: (.+)\n")
_TOKENS_EACH = 200
_LONGEST_EXAMPLE = 700  # Bytes.


class WholeWriter(ModelWriter):
    """Zero-shot asks for three questions on a passage, once. Few-shot asks for one each time it comes up."""

    name = "whole"
    batch_size = 8

    def __init__(
        self,
        model: TestedModel,
        request: DraftRequest,
        report: DraftReport,
        accepted: Sequence[Question] = (),
    ) -> None:
        super().__init__(model, request, report)
        self._accepted = [question for question in accepted if _is_fit_example(question)]
        self._done: set[Passage] = set()

    def merit(self, fact: Fact) -> float:
        return 1.0

    def write(self, facts: Sequence[Fact], course: Course) -> Iterator[Draft]:
        if self.request.strategy == "zero-shot":
            facts = list({fact.passage: fact for fact in facts if fact.passage not in self._done}.values())
            self._done.update(fact.passage for fact in facts)
        completions = self.model.engine.generate([self._request(fact.passage, course) for fact in facts])
        origin = self.origin(self.request.strategy)
        for fact, completion in zip(facts, completions, strict=True):
            self.report.rejected.update([] if completion.complete else ["ran-on"])
            for parts in _PARTS.findall(completion.text):
                stem, key, *wrong = (part.removeprefix("Question:").strip() for part in parts)
                backing = _backing(f"{stem} {key} {key}", fact, course)
                yield Draft(backing, stem, key, tuple(wrong), level=self.request.level, origin=origin)

    def _request(self, passage: Passage, course: Course) -> Generation:
        values = {"passage": passage.text, "language": course.language.english_name}
        if self.request.strategy == "zero-shot":
            values |= {"section": passage.section[:200], "level": self.request.level}
            return self.generation("zero-shot", _THREE, 3 * _TOKENS_EACH, **values)
        code = course.language.code
        own = [question for question in self._accepted if question.language in ("", code)]
        examples = [*own, *example_questions(code, "reading")][: self.request.examples]
        return self.generation("few-shot", _ONE, _TOKENS_EACH, examples=examples, **values)


def _is_fit_example(question: Question) -> bool:
    whole = " ".join([question.quote, question.stem, *(option.text for option in question.options)])
    is_usual = len(question.keys) == 1 and len(question.distractors) >= 3
    return bool(question.quote) and is_usual and len(whole.encode()) <= _LONGEST_EXAMPLE


def _backing(text: str, fact: Fact, course: Course) -> Fact:
    """The model may have asked about any sentence of the passage."""
    stems = course.language.content_stems(text)

    def overlap(sentence: str) -> int:
        own = set(course.language.content_stems(sentence))
        return sum(stem in own for stem in stems)

    sentences = (each for each in course.sentences if each.passage is fact.passage)
    best = max(sentences, key=lambda each: overlap(each.text))
    return replace(fact, sentence=best, statement=best.text, needs_previous=False)
