"""Jobs that join the bank to the rest of the studio: files in and out, and a model's help with a question."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mcq_studio.bank import Entry, Filter
from mcq_studio.bank.documents import StoredDocument
from mcq_studio.bank.search import Row
from mcq_studio.documents import Document, page_picture, read_document, read_pasted
from mcq_studio.errors import Cancelled, StudioError
from mcq_studio.formats import Exported, Problem, export_questions, read_questions
from mcq_studio.quality import rubric
from mcq_studio.quality.categories import categorize
from mcq_studio.quality.flaws import flag_questions, repeat_flag
from mcq_studio.quality.repeats import RepeatIndex
from mcq_studio.question import Evidence, Option, Question
from mcq_studio.report import measure, render_report

if TYPE_CHECKING:
    from mcq_studio.studio import Cancel, Progress, Studio

_CHECKED_AT_ONCE = 16


@dataclass(frozen=True)
class SourcePage:
    document_id: int
    document: str
    page: int
    text: str
    quote: tuple[int, int] | None  # Where the question's quote stands in `text`.
    has_picture: bool


@dataclass(frozen=True)
class Review:
    """All that the teacher sees of one question."""

    entry: Entry  # With the rules' flags as of now, in her language.
    similar: list[Row]
    source: SourcePage | None
    estimate: rubric.Grade
    verdict: rubric.Grade | None


class Desk:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._bank = studio.bank

    def add_document(
        self, course_id: int, path: Path, *, pages: str = "", language: str = ""
    ) -> StoredDocument:
        document = read_document(path, pages=pages, language=language)
        return self._bank.documents.add(course_id, document, original=Path(path))

    def add_pasted(self, course_id: int, text: str, name: str, language: str = "") -> StoredDocument:
        return self._bank.documents.add(course_id, read_pasted(text, name, language))

    def review(self, question_id: int, language: str = "en") -> Review:
        entry = self._bank.questions.get(question_id)
        similar = (
            [] if "duplicate-question" in entry.question.dismissed else self._bank.search.similar(entry.id)
        )
        (question,) = flag_questions([entry.question], language)
        if similar:
            repeat = repeat_flag(self._bank.questions.get(similar[0].id).question, language)
            question = replace(question, flags=(repeat, *question.flags))
        return Review(
            entry=replace(entry, question=question),
            similar=similar,
            source=self.source_page(entry.id),
            estimate=rubric.estimate(question),
            verdict=rubric.verdict(question, accepted=entry.state == "accepted"),
        )

    def source_page(self, question_id: int) -> SourcePage | None:
        """The page that a question quotes; None if its document is not in the course."""
        entry = self._bank.questions.get(question_id)
        source = entry.question.source
        stored = source and self._bank.documents.named(entry.course_id, source.file)
        if not source or not stored:
            return None
        pages = self._bank.documents.read(stored.id).pages
        quoting = [page for page in pages if source.quote and source.quote in page.text]
        named = [page for page in pages if page.number == source.page]
        page = next(iter([page for page in named if page in quoting] or quoting or named), None)
        if page is None:
            return None
        start = page.text.find(source.quote) if quoting else -1
        quote = (start, start + len(source.quote)) if start >= 0 else None
        return SourcePage(stored.id, stored.name, page.number, page.text, quote, bool(self._pdf(stored.id)))

    def page_picture(self, document_id: int, page: int) -> bytes:
        """A PNG."""
        path = self._pdf(document_id)
        if path is None:
            raise StudioError("Only a PDF whose file is in the bank's folder has pictures of its pages.")
        return page_picture(path, page)

    def import_questions(self, course_id: int, path: Path) -> tuple[list[int], Sequence[Problem]]:
        """Add a file's questions as drafts, flagged and categorized. Return their ids, and what was amiss."""
        imported = read_questions(path)
        questions = flag_questions([categorize(question) for question in imported.questions])
        earlier: RepeatIndex[Question] = RepeatIndex()
        for question in self._bank.search.exportable(course_id):
            earlier.add(question, question)
        ids = self._bank.questions.add(course_id, (_flagged_if_repeat(each, earlier) for each in questions))
        return ids, imported.problems

    def export(self, ids: Iterable[int], format: str, **options: Any) -> Exported:
        """`options` are those of `export_questions`, such as `title`."""
        questions = [entry.question for entry in self._bank.questions.get_many(ids)]
        return export_questions(questions, format, **options)

    def report(self, course_id: int, exam_id: int | None = None, language: str = "en") -> str:
        """One HTML page on a course, or on one of its exams."""
        return render_report(measure(self._bank, course_id, exam_id), language)

    def new_distractors(self, question_id: int, *, model: str, cancel: Cancel = None) -> Entry:
        """Like `reword`, this raises `Conflict` if the question was edited while the model worked."""
        entry = self._bank.questions.get(question_id)
        old = entry.question
        if not any(key.strip() for key in old.keys) or old.kind == "true-false":
            raise StudioError("New distractors need a key, and a question that is not true/false.")
        keys_only = replace(old, options=tuple(option for option in old.options if option.correct), spares=())
        (new,) = self._studio.distract(
            [keys_only], self._documents(entry.course_id), model=model, avoid=old.distractors, cancel=cancel
        )
        return self._bank.questions.save(
            entry.id, _with_distractors(old, new), entry.revision, action="distractors"
        )

    def reword(self, question_id: int, *, model: str, cancel: Cancel = None) -> Entry:
        entry = self._bank.questions.get(question_id)
        reworded = self._studio.reword(entry.question, model=model, seed=entry.revision, cancel=cancel)
        return self._bank.questions.save(entry.id, reworded, entry.revision, action="reword")

    def another(self, question_id: int, *, model: str, cancel: Cancel = None) -> Entry:
        """A new draft on the same fact."""
        entry = self._bank.questions.get(question_id)
        if not entry.question.source or not entry.question.source.quote:
            raise StudioError("This question quotes no source to ask about.")
        return self.ask_about(entry.course_id, entry.question.source, model=model, cancel=cancel)

    def ask_about(self, course_id: int, evidence: Evidence, *, model: str, cancel: Cancel = None) -> Entry:
        """A new draft on a piece of source text."""
        existing = [entry.question for entry in self._bank.search.entries(Filter(course_id))]
        question = self._studio.draft_about(
            evidence,
            self._documents(course_id),
            model=model,
            existing=existing,
            seed=len(existing),
            cancel=cancel,
        )
        return self._bank.questions.get(*self._bank.questions.add(course_id, [question]))

    def check(
        self, ids: Iterable[int], *, model: str, progress: Progress | None = None, cancel: Cancel = None
    ) -> list[Entry]:
        """Run the model's checks. Results are saved as they come, so cancelling keeps those so far."""
        ids = list(ids)
        done: list[Entry] = []
        for start in range(0, len(ids), _CHECKED_AT_ONCE):
            if cancel and cancel.is_set():
                raise Cancelled
            if progress:
                progress("Checking", start, len(ids))
            done += self._check_together(ids[start : start + _CHECKED_AT_ONCE], model, cancel)
        return done

    def _check_together(self, ids: list[int], model: str, cancel: Cancel) -> list[Entry]:
        """A question that is edited meanwhile stays as the teacher left it."""
        entries = self._bank.questions.get_many(ids)
        checked: dict[Question, Question] = {}
        for course_id in {entry.course_id for entry in entries}:
            before = [entry.question for entry in entries if entry.course_id == course_id]
            after = self._studio.check(before, self._documents(course_id), model=model, cancel=cancel)
            checked |= zip(before, after, strict=True)
        return self._bank.questions.change(ids, "check", lambda now: checked.get(now, now))

    def _documents(self, course_id: int) -> list[Document]:
        return [self._bank.documents.read(stored.id) for stored in self._bank.documents.all(course_id)]

    def _pdf(self, document_id: int) -> Path | None:
        original = self._bank.documents.original(document_id)
        return original if original and original.suffix == ".pdf" else None


def _flagged_if_repeat(question: Question, earlier: RepeatIndex[Question]) -> Question:
    original = earlier.find(question)
    if original is None or "duplicate-question" in (
        *question.dismissed,
        *(flag.rule for flag in question.flags),
    ):
        return question
    return replace(question, flags=(repeat_flag(original), *question.flags))


def _with_distractors(old: Question, new: Question) -> Question:
    """Keys keep their places, and old distractors become spares. If some are blank, only those are filled."""
    has_blanks = not all(map(str.strip, old.distractors))
    fresh = [*new.distractors, *new.spares]
    if not fresh:
        raise StudioError("No other distractors were found for this question.")
    options = [
        option
        if option.correct or not fresh or (has_blanks and option.text.strip())
        else replace(option, text=fresh.pop(0), feedback="")
        for option in old.options
    ]
    while fresh and len(options) < len(new.options):
        options.append(Option(fresh.pop(0)))
    shown = {option.text for option in options}
    spares = (
        text for text in dict.fromkeys([*fresh, *old.spares, *old.distractors]) if text and text not in shown
    )
    return replace(old, options=tuple(options), spares=tuple(spares))
