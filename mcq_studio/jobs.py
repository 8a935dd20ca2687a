"""Work on questions, for one choice of model, sources and language. None of it touches the bank."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from mcq_studio.distractors import Course
from mcq_studio.distractors.filling import fill_options
from mcq_studio.distractors.finder import DistractorFinder
from mcq_studio.documents import Document, Passage, choose_passages
from mcq_studio.drafting.on_demand import facts_quoted
from mcq_studio.drafting.pipeline import Pipeline
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.drafting.strategies import choose_writers
from mcq_studio.errors import StudioError
from mcq_studio.languages import get_language
from mcq_studio.quality.categories import categorize
from mcq_studio.quality.evidence import EvidenceIndex
from mcq_studio.quality.flaws import flag_questions
from mcq_studio.quality.metrics import Evaluation, evaluate
from mcq_studio.quality.model_checks import MODEL_CHECKS, run_model_checks
from mcq_studio.quality.phrases import language_of
from mcq_studio.question import Evidence, Question

_STEP = 16  # Questions between two reports of progress.
_PERSISTENT = (0.0, 0.8, 1.1)  # A draft can be replaced by another, but not a teacher's own question.


class Jobs:
    def __init__(
        self,
        finder: DistractorFinder,
        documents: Sequence[Document],
        language: str,
        progress: Callable[[str, int, int], None],
        cancel: threading.Event | None,
    ) -> None:
        self._model, self._finder, self._progress, self._cancel = finder.model, finder, progress, cancel
        self._language = get_language(language).code
        self._documents = [replace(each, language=self._language or each.language) for each in documents]

    def draft(
        self,
        request: DraftRequest,
        report: DraftReport,
        existing: Sequence[Question],
        examples: Sequence[Question],
    ) -> Iterator[Question]:
        passages = self._passages(request)
        self._progress("Drafting", 0, request.count)
        for question in self._pipeline(passages, request, report, existing, examples).draft(passages):
            self._progress("Drafting", report.delivered, request.count)
            yield question

    def draft_about(self, evidence: Evidence, existing: Sequence[Question], seed: int) -> Question:
        self._documents = [each for each in self._documents if each.name == evidence.file]
        everything = tuple(
            (each.name, index) for each in self._documents for index in range(len(each.sections))
        )
        passages = self._passages(DraftRequest(sections=everything))
        # Without their quotes, earlier questions still count as repeats but no longer rule out the sentence.
        unquoted = [replace(question, source=None) for question in existing]
        for level, temperature in (("", None), ("recall", 0.9)):
            request = DraftRequest(count=1, level=level, temperature=temperature, seed=seed)
            pipeline = self._pipeline(passages, request, DraftReport(), unquoted)
            if question := next(pipeline.draft(passages, partial(facts_quoted, evidence)), None):
                return question
        raise StudioError("No new, sound question came of that text. Select a sentence that states a fact.")

    def distract(self, questions: Sequence[Question], avoid: Sequence[str]) -> list[Question]:
        passages = choose_passages(self._documents)
        course = Course(passages, _commonest(each.language for each in passages)) if passages else None
        finder = replace(self._finder, temperatures=_PERSISTENT)
        fill = partial(fill_options, finder=finder, course=course, index=self._index, avoid=avoid)
        return flag_questions(self._in_steps("Finding distractors", fill, self._in_language(questions)))

    def check(self, questions: Sequence[Question], notices: list[str]) -> list[Question]:
        questions = self._in_language(questions)
        if self._model:
            check = partial(run_model_checks, model=self._model, index=self._index)
            questions = self._in_steps("Checking", check, questions)
        if self._index:
            questions = [self._index.with_quote(question, language_of(question)) for question in questions]
        if unchecked := [
            rule for rule in MODEL_CHECKS if not any(rule in each.checked for each in questions)
        ]:
            notices.append(
                f"Not checked, for want of a source or of a model that can: {', '.join(unchecked)}."
            )
        return flag_questions(map(categorize, questions))

    def evaluate(self, questions: Sequence[Question]) -> Evaluation:
        if self._model is None:
            raise StudioError("Only a model can sit the test. Name one in place of none.")
        questions = self._in_language(questions)
        language = _commonest(language_of(question).code for question in questions)
        return evaluate(questions, self._model.answerer(language))

    def _passages(self, request: DraftRequest) -> list[Passage]:
        # Only these strategies show a model a whole passage, and must fit its context.
        engine = self._model.engine if self._model and request.strategy != "staged" else None
        passages = choose_passages(
            self._documents,
            pages=request.pages,
            sections=request.sections,
            topic=request.topic,
            count_tokens=(lambda text: engine.count_tokens([text])[0]) if engine else None,
        )
        if not passages and request.topic:
            raise StudioError(f"The chosen material says nothing about “{request.topic}”.")
        if not passages:
            raise StudioError(
                "The chosen material has no text to ask about, apart from covers, contents and the like."
            )
        return passages

    def _pipeline(
        self,
        passages: Sequence[Passage],
        request: DraftRequest,
        report: DraftReport,
        existing: Sequence[Question],
        examples: Sequence[Question] = (),
    ) -> Pipeline:
        languages = dict.fromkeys(passage.language for passage in passages)
        writers = choose_writers(languages, self._model, request, report, examples)
        finder = replace(self._finder, seed=request.seed)
        return Pipeline(request, report, writers, finder, existing, self._cancel)

    @cached_property
    def _index(self) -> EvidenceIndex | None:
        return EvidenceIndex(self._documents) if self._documents else None

    def _in_language(self, questions: Sequence[Question]) -> list[Question]:
        """The language asked for; else a question's own; else that of the sources."""
        fallback = _commonest(each.language for each in self._documents)
        return [replace(each, language=self._language or each.language or fallback) for each in questions]

    def _in_steps(
        self, label: str, work: Callable[[Sequence[Question]], list[Question]], questions: Sequence[Question]
    ) -> list[Question]:
        done: list[Question] = []
        for start in range(0, len(questions), _STEP):
            self._progress(label, start, len(questions))
            done += work(questions[start : start + _STEP])
        self._progress(label, len(done), len(questions))
        return done


def _commonest(codes: Iterator[str]) -> str:
    return next((code for code, _ in Counter(codes).most_common(1)), "")
