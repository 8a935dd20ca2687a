"""The figures of a report. Rejected questions count only towards how well each model did."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from mcq_studio.bank import Bank, Entry, Filter
from mcq_studio.bank.coverage import SectionCoverage
from mcq_studio.quality import rubric
from mcq_studio.quality.flaws import flag_questions
from mcq_studio.question import Question

# That no rule objects says little about these aspects, so without a model they are "not checked".
_NEED_A_MODEL = {"answerable", "suitable", "right-key"}


@dataclass(frozen=True)
class Grading:
    graded: int
    score: float | None  # From 0 to 1; None if nothing was graded.
    by_index: dict[int, int]
    aspects: dict[str, float | None]  # The share that meets each; None if it was not checked.


@dataclass(frozen=True)
class Chance:
    """How often something is the key, beside how often it would be by luck."""

    count: int
    total: int
    expected: float  # A share of `total`.


@dataclass(frozen=True)
class Yield:
    model: str
    strategy: str
    drafted: int
    reviewed: int
    accepted: int
    unedited: int  # Accepted with the stem, options and key that the model wrote.


@dataclass(frozen=True)
class Figures:
    title: str
    questions: int
    accepted: int
    model_checked: int
    estimate: Grading
    verdict: Grading
    flaws: dict[str, int]  # Questions that have each automatic flag, commonest first.
    key_positions: list[Chance]
    longest_is_key: Chance
    coverage: list[SectionCoverage]
    yields: list[Yield]


def measure(bank: Bank, course_id: int, exam_id: int | None = None) -> Figures:
    title = bank.courses.get(course_id).name
    if exam_id is None:
        entries = bank.search.entries(Filter(course_id))
    else:
        entries, title = bank.exams.entries(exam_id), f"{title}: {bank.exams.get(exam_id).name}"
    kept = [entry for entry in entries if entry.state != "rejected"]
    # Questions may have been added without flags, and which are repeats depends on the set.
    questions = flag_questions(entry.question for entry in kept)
    verdicts = (rubric.verdict(entry.question, entry.state == "accepted") for entry in kept)
    single_key = [q for q in questions if len(q.keys) == 1 and q.distractors and q.kind != "true-false"]
    return Figures(
        title=title,
        questions=len(kept),
        accepted=sum(entry.state == "accepted" for entry in kept),
        model_checked=sum(bool(question.checked) for question in questions),
        estimate=_estimate(questions),
        verdict=_grading([verdict for verdict in verdicts if verdict]),
        flaws=_flaws(questions),
        key_positions=_key_positions(single_key),
        longest_is_key=_longest_is_key(single_key),
        coverage=bank.coverage.of(course_id, (entry.id for entry in kept)),
        yields=_yields(entries),
    )


def _grading(grades: Sequence[rubric.Grade]) -> Grading:
    counts = Counter(grade.index for grade in grades)
    by_index = {index: counts[index] for index in range(rubric.USABLE, -1, -1)}
    return Grading(len(grades), rubric.set_score(grades), by_index, rubric.aspect_shares(grades))


def _estimate(questions: Sequence[Question]) -> Grading:
    grading = _grading([rubric.estimate(question) for question in questions])
    checked = {rubric.ASPECT_OF_RULE.get(rule) for question in questions for rule in question.checked}
    unchecked = {aspect: None for aspect in _NEED_A_MODEL - checked if grading.aspects[aspect] == 1}
    return replace(grading, aspects=grading.aspects | unchecked)


def _flaws(questions: Sequence[Question]) -> dict[str, int]:
    rules = (sorted({flag.rule for flag in question.flags if flag.by != "teacher"}) for question in questions)
    return dict(Counter(rule for each in rules for rule in each).most_common())


def _key_positions(questions: Sequence[Question]) -> list[Chance]:
    counts = Counter(question.key_indexes[0] for question in questions)
    sizes = Counter(len(question.options) for question in questions)
    total = len(questions)
    return [
        Chance(counts[position], total, sum(n / size for size, n in sizes.items() if position < size) / total)
        for position in range(max(sizes, default=0))
    ]


def _longest_is_key(questions: Sequence[Question]) -> Chance:
    """Among the questions in which one option is longer than all the others."""
    hits, chances = 0, []
    for question in questions:
        second, longest = sorted(question.options, key=lambda option: len(option.text))[-2:]
        if len(longest.text) > len(second.text):
            hits += longest.correct
            chances.append(1 / len(question.options))
    return Chance(hits, len(chances), fmean(chances) if chances else 0.0)


def _yields(entries: Sequence[Entry]) -> list[Yield]:
    groups = defaultdict(list)
    for entry in entries:
        if origin := entry.question.origin:
            groups[origin.model, origin.strategy].append(entry)
    return [
        Yield(
            model,
            strategy,
            drafted=len(group),
            reviewed=sum(entry.state != "draft" for entry in group),
            accepted=sum(entry.state == "accepted" for entry in group),
            unedited=sum(entry.state == "accepted" and not entry.edited for entry in group),
        )
        for (model, strategy), group in sorted(groups.items())
    ]
