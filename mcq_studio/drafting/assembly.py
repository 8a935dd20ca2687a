"""From drafts to sound questions: distract, check, repair once, check again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from mcq_studio.distractors import Course
from mcq_studio.distractors.finder import DistractorFinder
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.options import OptionSetter
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.drafting.writer import Draft
from mcq_studio.languages import get_language
from mcq_studio.quality.categories import categorize
from mcq_studio.quality.flaws import find_flaws
from mcq_studio.quality.model_checks import run_model_checks
from mcq_studio.quality.repeats import RepeatIndex
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.question import Evidence, Flag, Option, Origin, Question

# Flaws that the teacher may well accept. Any other throws the draft out.
_TOLERATED = {"gap-in-stem", "absolute-term", "vague-term", "padding", "convergence", "logical-cue"}
_MODEL_CHECKS = ("unsupported-key", "several-keys")


class Assembler:
    """Remembers what one run has asked."""

    def __init__(
        self,
        request: DraftRequest,
        report: DraftReport,
        finder: DistractorFinder,
        courses: Mapping[str, Course],
        existing: Sequence[Question],
    ) -> None:
        self.courses = courses
        self._request, self._report, self._finder = request, report, finder
        self._setter = OptionSetter(request.seed)
        self._sentences_asked: set[str] = set()
        self._asked: RepeatIndex[Question] = RepeatIndex()
        for question in existing:
            self._asked.add(question, question)

    def has_asked(self, fact: Fact) -> bool:
        return fact.evidence in self._sentences_asked

    def assemble(self, drafts: Sequence[Draft]) -> Iterator[Question]:
        pending = {}
        for draft, ranked in self._with_distractors(drafts):
            question = self._question(draft, ranked)
            if not self._rejects(question):
                self._setter.record(question.options)  # Now, or one round would put all keys in one place.
                pending[draft] = question
        for draft, question in zip(pending, self._model_checked(list(pending.values())), strict=True):
            if self.has_asked(draft.fact):
                self._report.rejected["duplicate-question"] += 1
            elif not self._rejects(question):
                self._sentences_asked.add(draft.fact.evidence)
                self._asked.add(question, question)
                yield categorize(question)

    def _with_distractors(self, drafts: Sequence[Draft]) -> list[tuple[Draft, list[str]]]:
        ranked: dict[Draft, list[str]] = {}
        for code, course in self.courses.items():
            own = [draft for draft in drafts if draft.fact.passage.language == code]
            found = self._finder.find(
                [each.target for each in own], course, [each.candidates for each in own]
            )
            ranked |= zip(own, found, strict=True)
        return [(draft, ranked[draft]) for draft in drafts]

    def _question(self, draft: Draft, ranked: list[str]) -> Question:
        fact, code = draft.fact, draft.fact.passage.language
        quote = _quote(fact)
        options = self._setter.arrange(draft.key, ranked, code)
        question = Question(
            stem=draft.stem,
            options=options,
            feedback=get_language(code).section("drafting").get("feedback", "“{quote}”").format(quote=quote),
            source=Evidence(fact.passage.file, fact.page, quote, fact.passage.section),
            tags=(fact.keyword,) if fact.keyword else (),
            kind=draft.kind,
            language=code,
            level=draft.level,
            spares=tuple(text for text in ranked if all(text != option.text for option in options)),
            origin=draft.origin or Origin("none", self._request.strategy, "rules", seed=self._request.seed),
        )
        return _repaired(replace(question, flags=find_flaws(question)))

    def _model_checked(self, questions: list[Question]) -> list[Question]:
        model = self._finder.model
        if model is None:
            return questions
        checked = self._answered(questions, model)
        repairs = {
            at: repaired for at, each in enumerate(checked) if (repaired := _repaired(each)) is not each
        }
        again = dict(zip(repairs, self._answered(list(repairs.values()), model), strict=True))
        return [again.get(at, question) for at, question in enumerate(checked)]

    def _answered(self, questions: list[Question], model: TestedModel) -> list[Question]:
        """A key taken from the quote needs no small model to find it there: that would double the cost."""
        is_invented = self._request.strategy != "staged"
        open_ = [each for each in questions if is_invented or model.abilities(each.language).reasons]
        checked = dict(zip(open_, run_model_checks(open_, model, rules=_MODEL_CHECKS), strict=True))
        return [checked.get(question, question) for question in questions]

    def _rejects(self, question: Question) -> bool:
        if question.lacks_distractors:
            cause = "too-few-distractors"
        elif self._asked.find(question):
            cause = "duplicate-question"
        else:
            cause = next((flag.rule for flag in _faults(question)), "")
        if cause:
            self._report.rejected[cause] += 1
        return bool(cause)


def _faults(question: Question) -> list[Flag]:
    return [flag for flag in question.flags if flag.rule not in _TOLERATED]


def _repaired(question: Question) -> Question:
    """With the best spare in place of a faulty distractor. A fault elsewhere would only be hidden so."""
    places = [flag.option for flag in _faults(question)]
    if not places or not question.spares or any(at is None or question.options[at].correct for at in places):
        return question
    place = min(at for at in places if at is not None)
    options = (*question.options[:place], Option(question.spares[0]), *question.options[place + 1 :])
    repaired = replace(question, options=options, spares=question.spares[1:], checked=())
    return replace(repaired, flags=find_flaws(repaired))


def _quote(fact: Fact) -> str:
    """A sentence that opens with "it" proves nothing without the one before."""
    both = f"{fact.previous} {fact.evidence}"
    return both if fact.needs_previous and both in fact.sentence.block.text else fact.evidence
