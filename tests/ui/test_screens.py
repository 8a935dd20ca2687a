import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from bank_helpers import NOTES, add, make_question
from made_documents import lines, pdf_bytes
from mcq_studio.bank import Filter
from mcq_studio.errors import Cancelled
from mcq_studio.question import Evidence
from mcq_studio.studio import Studio
from mcq_studio.ui.server import running
from screen_helpers import add_questions, button, click, downloaded, stem, wait_until_saved

SCREENS = (
    *("draft", "review", "exams", "export", "report"),
    *(f"bank/{part}" for part in ("questions", "coverage", "repeats", "import", "bin")),
    *(f"settings/{part}" for part in ("look", "models", "courses", "prompts", "phrase", "backups")),
)
UNNAMED_CONTROLS = """() => [...document.querySelectorAll("button, input, select, textarea, a")]
  .filter((each) => !(each.ariaLabel || each.labels?.length || each.matches("a, button") && each.textContent))
  .map((each) => each.outerHTML)"""


def upload(page, name, content):
    page.locator("[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_every_screen_opens_in_persian_with_named_controls_and_fits(studio, bank, course, visit):
    bank.documents.add(course, NOTES)
    bank.exams.add(course, "Final", add_questions(bank, course, 3, "accepted"))
    studio.settings.set("language", "fa")
    page = visit("bank")
    for screen in SCREENS:
        earlier = page.locator("main > *").element_handle()
        page.evaluate("screen => { location.hash = screen; }", screen)
        earlier.wait_for_element_state("hidden")
        expect(page.locator("main > :is(.page, .workbench)")).to_be_visible()
        assert page.evaluate(UNNAMED_CONTROLS) == []
        assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth"), screen
        assert not re.search(r"undefined|null|NaN|\[object", page.locator("body").inner_text()), screen


def test_the_sample_course_is_drafted_from_the_chosen_section_with_no_model(bank, course, visit):
    page = visit("draft")
    expect(page.get_by_role("radio", name="None (rules only)")).to_be_checked()
    click(page, "Try a sample course")
    page.get_by_text("Choose sections").click()
    click(page, "None")
    page.get_by_label("Volcanoes").check()
    page.get_by_label("How many questions").fill("3")
    click(page, "Draft questions")
    expect(page.locator(".queue li")).to_have_count(3)
    questions = bank.search.exportable(course)
    assert {question.source.section for question in questions} == {"Volcanoes"}
    expect(page.locator(".source mark")).to_have_text(questions[0].source.quote)


def test_a_download_shows_its_progress_and_can_be_cancelled(studio, bank, course, visit, monkeypatch):
    def get(name, progress, cancel):
        progress("Downloading", 1, 4)
        assert cancel.wait(60)
        raise Cancelled

    monkeypatch.setattr(studio.models, "get", get)
    monkeypatch.setattr(studio.models, "recommend", lambda language: "starter")
    bank.documents.add(course, NOTES)
    page = visit("draft")
    page.get_by_role("radio", name="starter Recommended").check()
    click(page, "Get the model (3.4 GB) and draft")
    expect(page.locator("#activity")).to_contain_text("Downloading 25%")
    click(page, "Cancel")
    expect(page.locator("#activity")).to_be_empty()
    assert (studio.runs.all(course), studio.settings.get("model")) == ([], "")


def test_a_pdf_shows_the_picture_of_the_quoted_page(studio, bank, course, visit, tmp_path):
    (tmp_path / "notes.pdf").write_bytes(pdf_bytes([lines("The heart pumps blood through the body.")]))
    studio.desk.add_document(course, tmp_path / "notes.pdf")
    add(bank, course, source=Evidence("notes.pdf", 1, "pumps blood"))
    page = visit("review")
    expect(page.locator(".source mark")).to_have_text("pumps blood")
    click(page, "Page")
    expect(page.locator(".source img")).not_to_have_js_property("naturalWidth", 0)


def test_a_broken_file_is_named_and_the_next_is_still_read(visit):
    page = visit("draft")
    upload(page, "broken.pdf", b"Not a PDF")
    upload(page, "apuntes ñ.txt", "El corazón bombea la sangre por todo el cuerpo.".encode("cp1252"))
    expect(page.locator(".notice.bad")).to_contain_text("broken.pdf")
    expect(page.get_by_label("Language of apuntes ñ.txt")).to_have_value("es")
    click(page, "See the text")
    expect(page.get_by_role("dialog")).to_contain_text("El corazón bombea")


def test_review_goes_on_while_drafting_which_can_be_cancelled_and_resumed(
    studio, bank, course, visit, monkeypatch
):
    def draft(documents, request, *, existing, cancel, **_):
        if existing:
            yield from map(make_question, ("Is it the lung?", "Is it the last?"))
        else:
            yield make_question()
            cancel.wait(60)

    monkeypatch.setattr(studio.runs, "_draft", draft)
    bank.documents.add(course, NOTES)
    page = visit("bank/coverage")
    page.get_by_role("button", name="Lungs").click()
    stem(page).fill("Edited meanwhile?")
    wait_until_saved(page)
    expect(page.locator("#activity")).to_contain_text("Drafting: 1 of 3")
    click(page, "Cancel")
    expect(page.locator("#activity")).to_contain_text("Cancelled at 1 of 3.")
    click(page, "Go on")
    expect(page.locator(".queue li")).to_have_text([re.compile(each) for each in ("Edited", "lung", "last")])
    assert bank.run_log.all(course)[0].request.sections == (("notes.md", 1),)


def test_search_bulk_actions_and_the_bin(bank, course, visit):
    ids = add_questions(bank, course, 4)
    bank.edits.tag(ids[:2], add=["midterm"])
    page = visit("bank")
    rows = page.locator(".row-link")
    page.get_by_label("Tag").select_option("midterm")
    page.get_by_label("Select all (2)").click()
    click(page, "Accept")
    expect(page.locator(".lines").get_by_text("Accepted")).to_have_count(2)
    page.get_by_label("Search questions").fill("BLADD")
    expect(rows).to_have_text(["Where is the bladder?"])
    page.get_by_label("Select all (1)").click()
    click(page.locator(".bulk"), "Bin")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    assert bank.search.ids(Filter(course, binned=True)) == [ids[1]]
    click(page, "Bin")
    page.get_by_label("Select all (1)").click()
    click(page, "Restore")
    expect(page.get_by_text("The bin is empty")).to_be_visible()
    assert bank.search.ids(Filter(course, state="accepted")) == ids[:2]


def test_a_bulk_action_is_undone_in_its_own_course_after_a_change_of_course(bank, course, visit):
    other = bank.courses.ensure("Elsewhere").id
    (here,), (there,) = (add_questions(bank, each, 1) for each in (course, other))
    bank.questions.set_state([there], "accepted")
    page = visit("bank")
    page.get_by_label("Select all (1)").click()
    click(page, "Reject")
    undo = button(page.locator("#toasts"), "Undo")
    undo.wait_for()
    with page.expect_response("**/api/settings"):
        page.locator("#top select").select_option(str(other))
    with page.expect_response("**/undo"):
        undo.click()
    assert [entry.state for entry in bank.questions.get_many([here, there])] == ["draft", "accepted"]


def test_an_import_lists_what_it_left_out_and_its_repeats(bank, course, visit):
    add(bank, course)
    page = visit("bank/import")
    upload(page, "old.gift", b"Which organ pumps blood? {=Heart ~Liver ~Lung ~Kidney}\n\nDiscuss. {}\n")
    expect(page.get_by_text("Questions imported from old.gift: 1.")).to_be_visible()
    expect(page.locator(".notice.bad")).to_contain_text("Left out")
    click(page, "Near-duplicates")
    button(page, "Keep this, reject the others").first.click()
    expect(page.get_by_text("No near-duplicates")).to_be_visible()
    assert bank.courses.get(course).rejected == 1


def test_an_exam_is_drawn_reordered_and_exported(bank, course, visit):
    add_questions(bank, course, 2, "accepted", source=Evidence("notes.md", section="Heart"))
    add(bank, course, "By hand?", state="accepted")
    page = visit("exams")
    click(page, "New exam")
    click(page, "Save")
    click(page, "Draw by a blueprint…")
    page.get_by_role("spinbutton", name="Heart").fill("2")
    click(page.get_by_role("dialog"), "Add")
    expect(page.locator("[draggable]")).to_have_count(2)
    click(page, "Add all")
    button(page, "Move up").nth(2).click()
    expect(page.locator("[draggable]").nth(1)).to_contain_text("By hand?")
    page.locator("main").get_by_role("link", name="Export").click()
    page.get_by_label("MCQ Studio (JSON)").check()
    stems = [question["stem"] for question in json.loads(downloaded(page, "Download JSON"))]
    assert (len(stems), stems[1]) == (3, "By hand?")


@pytest.mark.parametrize(
    ("target", "label", "member"),
    [("Canvas", "QTI 1.2", "imsmanifest.xml"), ("Paper (Word)", "the printable exam", "word/document.xml")],
)
def test_a_question_with_no_key_is_not_exported_unnoticed(bank, course, visit, target, label, member):
    add_questions(bank, course, 2, "accepted")
    add(bank, course, key=None, state="accepted")
    page = visit("export")
    page.get_by_label(target).check()
    expect(page.get_by_text("Questions in the file: 2 of 3.")).to_be_visible()
    expect(page.locator(".notice.bad")).to_contain_text("Left out")
    assert member in zipfile.ZipFile(io.BytesIO(downloaded(page, f"Download {label}"))).namelist()


def test_the_report_is_shown_and_saved(bank, course, visit):
    add_questions(bank, course, 2, "accepted")
    page = visit("report")
    expect(page.frame_locator("iframe").locator("header")).to_contain_text("Questions: 2. Accepted: 2.")
    assert b"Questions: 2. Accepted: 2." in downloaded(page, "Download")


def test_settings_change_the_language_a_prompt_and_phrase_keywords(studio, visit):
    page = visit("settings/phrase")
    page.get_by_label("Keywords").fill("date of birth")
    page.get_by_label("Kind of answer").select_option("date")
    click(page, "Make the question")
    expect(page.locator(".notice.good")).to_have_text(studio.phrase("date of birth", "date", "en"))
    click(page, "Prompts")
    button(page, "Edit").first.click()
    page.locator("dialog textarea").fill("{% block text %}Mine{% endblock %}")
    click(page, "Save")
    click(page, "Put back the original")
    expect(page.get_by_text("Your version", exact=True)).to_have_count(0)
    click(page, "Language and theme")
    page.get_by_label("Interface language").select_option("eu")
    expect(page.locator("h1")).to_have_text("Ezarpenak")
    assert studio.settings.get("language") == "eu"


def test_a_damaged_bank_is_restored_on_screen(home, window):
    with Studio(home) as studio:
        add(studio.bank, studio.bank.courses.ensure("Anatomy").id)
    (home / "bank.db").write_bytes(b"Damaged")
    with Studio(home) as studio, running(studio) as link:
        page = window.new_page()
        page.goto(f"{link}#review")
        expect(page.locator("h1")).to_have_text("The bank cannot be opened")
        assert (home / "bank.db").read_bytes() == b"Damaged"
        button(page, "Restore").first.click()
        click(page.get_by_role("dialog"), "Restore")
        expect(stem(page)).to_have_value("Which organ pumps blood?")
