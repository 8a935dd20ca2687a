"""Plan, write, distract, check and deliver."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mcq_studio.distractors import Course, Target, choose_distractors
from mcq_studio.documents.model import Passage
from mcq_studio.drafting.facts import Fact, find_facts
from mcq_studio.drafting.options import OPTION_COUNT, OptionSetter
from mcq_studio.drafting.plan import plan_facts
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.drafting.writer import Draft, Writer
from mcq_studio.engine.calls import Encoder
from mcq_studio.errors import Cancelled
from mcq_studio.quality.categories import categorize
from mcq_studio.quality.flaws import find_flaws
from mcq_studio.quality.repeats import RepeatIndex
from mcq_studio.question import Evidence, Origin, Question

# Flaws that the teacher may well accept. Any other throws the draft out.
TOLERATED = {"gap-in-stem", "absolute-term", "vague-term", "padding", "convergence"}


def draft_questions(
    passages: Sequence[Passage],
    request: DraftRequest,
    writer: Writer,
    report: DraftReport,
    *,
    existing: Sequence[Question] = (),
    encoder: Encoder | None = None,
    cancel: threading.Event | None = None,
) -> Iterator[Question]:
    courses = {
        code: Course([passage for passage in passages if passage.language == code], code)
        for code in dict.fromkeys(passage.language for passage in passages)
    }
    facts = [fact for course in courses.values() for fact in find_facts(course)]
    plan = plan_facts(facts, writer.merit, request, report, existing)
    setter = OptionSetter(request.seed)
    asked: RepeatIndex[Question] = RepeatIndex()
    for question in existing:
        asked.add(question, question)
    answered: set[Fact] = set()
    for draft, course in _drafts(plan, writer, courses, cancel):
        if draft.fact in answered:
            continue
        question = _question(draft, course, setter, encoder, request)
        if cause := _fault(question, asked):
            report.rejected[cause] += 1
            continue
        answered.add(draft.fact)
        asked.add(question, question)
        setter.record(question.options)
        report.delivered += 1
        yield categorize(question)
        if len(answered) == request.count:
            return
    report.notices.append(_shortfall(len(answered), request.count, len(facts), len(plan)))


def _drafts(
    plan: list[Fact], writer: Writer, courses: dict[str, Course], cancel: threading.Event | None
) -> Iterator[tuple[Draft, Course]]:
    for start in range(0, len(plan), writer.batch_size):
        for code, course in courses.items():
            if cancel and cancel.is_set():
                raise Cancelled
            if batch := [
                fact for fact in plan[start : start + writer.batch_size] if fact.passage.language == code
            ]:
                yield from ((draft, course) for draft in writer.write(batch, course))


def _question(
    draft: Draft, course: Course, setter: OptionSetter, encoder: Encoder | None, request: DraftRequest
) -> Question:
    fact, language = draft.fact, course.language
    target = Target(draft.stem, draft.key, fact.passage.language, fact.evidence)
    ranked = choose_distractors(target, course, extra=draft.candidates, encoder=encoder)
    options = setter.arrange(draft.key, ranked)
    question = Question(
        stem=draft.stem,
        options=options,
        feedback=language.section("drafting").get("feedback", "“{quote}”").format(quote=fact.evidence),
        source=Evidence(fact.passage.file, fact.page, fact.evidence, fact.passage.section),
        tags=(fact.keyword,) if fact.keyword else (),
        kind=draft.kind,
        language=fact.passage.language,
        level=draft.level,
        spares=tuple(text for text in ranked if all(text != option.text for option in options)),
        origin=draft.origin or Origin("none", request.strategy, "rules", seed=request.seed),
    )
    return replace(question, flags=find_flaws(question))


def _fault(question: Question, asked: RepeatIndex[Question]) -> str:
    if len(question.options) < OPTION_COUNT:
        return "too-few-distractors"
    if asked.find(question):
        return "duplicate-question"
    return next((flag.rule for flag in question.flags if flag.rule not in TOLERATED), "")


def _shortfall(delivered: int, wanted: int, facts: int, planned: int) -> str:
    if not facts:
        reason = "the chosen material has no sentence that states a fact and can be understood alone"
    elif not planned:
        reason = "none of the material's facts is both new and fit for a question"
    else:
        reason = f"of the {planned} facts that could be asked about, the rest gave no sound question"
    return f"Wrote {delivered} of {wanted} questions: {reason}. More pages or files would give more."
