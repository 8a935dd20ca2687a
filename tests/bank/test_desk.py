import json
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bank_helpers import NOTES, add, edit, make_question, rules
from mcq_studio.bank import Conflict, Filter
from mcq_studio.desk import Desk
from mcq_studio.errors import Cancelled, StudioError
from mcq_studio.question import Evidence, Option
from mcq_studio.settings import Settings

SOURCE = Evidence("notes.md", 1, "pumps blood")


@pytest.fixture
def studio(bank, course):
    bank.documents.add(course, NOTES)
    return SimpleNamespace(bank=bank)


@pytest.fixture
def desk(studio):
    return Desk(studio)


@pytest.mark.parametrize("page", [1, 3, None])
def test_the_quote_is_found_even_if_its_page_is_wrong(bank, course, desk, page):
    shown = desk.source_page(add(bank, course, source=replace(SOURCE, page=page)).id)
    assert (shown.page, shown.text[slice(*shown.quote)], shown.has_picture) == (1, "pumps blood", False)


def test_a_source_that_is_not_there(bank, course, desk):
    assert desk.source_page(add(bank, course).id) is None
    assert desk.source_page(add(bank, course, source=replace(SOURCE, file="gone.pdf")).id) is None
    assert desk.source_page(add(bank, course, source=replace(SOURCE, quote="not said")).id).quote is None


def test_a_pdf_keeps_its_pictures_after_the_upload_is_gone(course, desk, corpus, tmp_path):
    upload = tmp_path / "Repair.PDF"
    upload.write_bytes((corpus / "documents" / "es-repair.pdf").read_bytes())
    document = desk.add_document(course, upload, pages="2")
    upload.unlink()
    assert desk.page_picture(document.id, 2).startswith(b"\x89PNG")


def test_an_import_is_flagged_and_can_be_exported(bank, course, desk, tmp_path):
    path = tmp_path / "in.json"
    path.write_text(
        json.dumps([{"stem": "Which is red?", "options": ["Blood", "All of the above"], "correct": 0}])
    )
    ids, problems = desk.import_questions(course, path)
    assert "all-of-the-above" in rules(bank.questions.get(*ids))
    assert (problems, desk.export(ids, "gift").count) == ([], 1)
    again, _ = desk.import_questions(course, path)
    bank.edits.tag(again, add=["second"])
    assert bank.search.ids(Filter(flag="duplicate-question")) == again


def test_review_shows_fresh_flags_and_repeats_without_changing_the_question(bank, course, desk):
    first, second = (add(bank, course, options=("Heart", "Liver", "All of the above")) for _ in range(2))
    review = desk.review(second.id)
    assert rules(review.entry) == {"duplicate-question", "all-of-the-above"}
    assert ([row.id for row in review.similar], review.verdict) == ([first.id], None)
    assert bank.questions.get(second.id) == second
    bank.edits.dismiss(second.id, "duplicate-question")
    assert rules(desk.review(second.id).entry) == {"all-of-the-above"}


def test_new_distractors_leave_the_key_in_place(bank, course, studio, desk):
    def distract(questions, documents, *, avoid, **_):
        assert (questions[0].options, avoid) == ((Option("Heart", True),), ("Liver", "Lung"))
        return [make_question(options=("Heart", "Brain", "Spleen", "Skin"), spares=("Bone",))]

    studio.distract = distract
    entry = add(bank, course, options=("Liver", "Heart", "Lung"), key=1)
    question = desk.new_distractors(entry.id, model="none").question
    assert [option.text for option in question.options] == ["Brain", "Heart", "Spleen", "Skin"]
    assert (question.keys, question.spares) == (("Heart",), ("Bone", "Liver", "Lung"))


def test_new_distractors_fill_the_blanks_of_a_question_being_written(bank, course, studio, desk):
    def distract(questions, documents, *, avoid, **_):
        assert "Liver" in avoid
        return [make_question(options=("Heart", "Brain", "Spleen", "Skin"))]

    studio.distract = distract
    entry = add(bank, course, options=("Heart", "", "Liver", " "))
    assert desk.new_distractors(entry.id, model="none").question.distractors == ("Brain", "Liver", "Spleen")
    with pytest.raises(StudioError, match="need a key"):
        desk.new_distractors(add(bank, course, options=("", "Liver")).id, model="none")


def test_a_late_reply_never_overwrites_an_edit(bank, course, studio, desk):
    def reword(question, **_):
        edit(bank, entry, stem="Hers?")
        return replace(question, stem="The model's?")

    studio.reword = reword
    entry = add(bank, course)
    with pytest.raises(Conflict):
        desk.reword(entry.id, model="starter")
    assert bank.questions.get(entry.id).question.stem == "Hers?"


def test_checks_reach_only_questions_that_were_not_edited_meanwhile(bank, course, studio, desk):
    def check(questions, documents, **_):
        edit(bank, first, stem="Hers?")
        return [replace(question, checked=("unsupported-key",)) for question in questions]

    studio.check = check
    first, second = add(bank, course, "First?"), add(bank, course, "Second?")
    results = [
        (e.question.stem, e.question.checked) for e in desk.check([first.id, second.id], model="starter")
    ]
    assert results == [("Hers?", ()), ("Second?", ("unsupported-key",))]


def test_cancelled_checks_keep_what_was_done(bank, course, studio, desk):
    def check(questions, documents, *, cancel, **_):
        cancel.set()
        return [replace(question, checked=("unclear",)) for question in questions]

    studio.check = check
    ids = bank.questions.add(course, [make_question(f"Is it {number}?") for number in range(20)])
    with pytest.raises(Cancelled):
        desk.check(ids, model="starter", cancel=threading.Event())
    assert [bool(entry.question.checked) for entry in bank.questions.get_many(ids)] == [True] * 16 + [
        False
    ] * 4


def test_another_question_is_a_new_draft_on_the_same_quote(bank, course, studio, desk):
    studio.draft_about = lambda evidence, documents, **_: make_question("Another?", source=evidence)
    entry = desk.another(add(bank, course, source=SOURCE, state="accepted").id, model="none")
    assert (entry.id, entry.state, entry.question.source) == (2, "draft", SOURCE)
    with pytest.raises(StudioError, match="quotes no source"):
        desk.another(add(bank, course).id, model="none")


def test_settings_are_kept_and_a_broken_file_is_not_overwritten(home):
    Settings(home).set("model", "starter")
    Settings(home).set("theme", "dark")
    assert (Settings(home).get("model"), Settings(home).get("language", "en")) == ("starter", "en")
    (home / "settings.json").write_text('{\n"model": starter}')
    with pytest.raises(StudioError, match="line 2"):
        Settings(home).set("theme", "light")
