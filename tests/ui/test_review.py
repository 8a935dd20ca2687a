import threading
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from bank_helpers import NOTES, add, make_question
from mcq_studio.errors import Cancelled
from mcq_studio.question import Evidence, Flag
from screen_helpers import ORGANS, add_questions, button, click, stem, wait_until_saved

MARKUP = '<img src=x onerror="window.ran=1"> ${1+1} {{7*7}} \\times &amp;'


def states(bank, ids):
    return [entry.state for entry in bank.questions.get_many(ids)]


def test_twenty_questions_by_keyboard_alone(bank, course, visit):
    ids = add_questions(bank, course, 20, spares=("Neck",))
    page = visit("review")
    keys = page.keyboard
    for number, organ in enumerate(ORGANS):
        expect(stem(page)).to_have_value(f"Where is the {organ}?")
        if number == 1:
            keys.press("e")
            keys.type(" Ask.")
            keys.press("Tab")
            keys.type("!")
            keys.press("Escape")
        if number == 2:
            keys.press("3")
        if number == 4:
            keys.press("Shift+Digit2")
            expect(page.get_by_label("Option B")).to_have_value("Neck")
        if number == 5:
            keys.press("f")
            keys.press("4")
            keys.type("A trifle")
            keys.press("Enter")
            expect(page.locator("dialog")).to_have_count(0)
        keys.press("r" if number % 4 == 3 else "a")
    expect(page.get_by_text("All reviewed")).to_be_visible()
    expect(page.locator("nav .badge")).to_be_hidden()
    assert states(bank, ids) == ["accepted", "accepted", "accepted", "rejected"] * 5
    questions = [entry.question for entry in bank.questions.get_many(ids)]
    assert (questions[1].stem, questions[1].keys) == ("Where is the bladder? Ask.", ("By the bladder!",))
    assert questions[2].keys == ("Foot",)
    assert questions[4].distractors[0] == "Neck"
    assert Flag("suitable", "A trifle", by="teacher") in questions[5].flags


def test_the_keys_work_on_a_persian_layout(studio, bank, course, window, visit):
    ids = add_questions(bank, course, 3)
    studio.settings.set("language", "fa")
    page = visit("review")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    keyboard = window.new_cdp_session(page)
    for letter, place, shown in (
        ("ت", "KeyJ", "bladder"),
        ("ن", "KeyK", "aorta"),
        ("۲", "Digit2", "aorta"),
        ("ش", "KeyA", "bladder"),
        ("ق", "KeyR", "cornea"),
    ):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": letter, "code": place})
        expect(stem(page)).to_have_value(f"Where is the {shown}?")
    page.locator(".desk summary").click()
    page.locator("[name=points]").select_text()
    page.keyboard.insert_text("۱۲")
    wait_until_saved(page)
    assert states(bank, ids) == ["accepted", "rejected", "draft"]
    assert bank.questions.get(ids[0]).question.keys == ("Head",)
    assert bank.questions.get(ids[2]).question.points == 12


def test_undo_takes_back_a_verdict_and_then_an_edit(bank, course, visit):
    first, _ = bank.questions.get_many(add_questions(bank, course, 2))
    page = visit("review")
    stem(page).fill("Changed?")
    page.keyboard.press("Control+Enter")
    expect(stem(page)).to_have_value("Where is the bladder?")
    page.keyboard.press("u")
    expect(stem(page)).to_have_value("Changed?")
    assert states(bank, [first.id]) == ["draft"]
    page.keyboard.press("Control+z")
    expect(stem(page)).to_have_value("Where is the aorta?")
    assert bank.questions.get(first.id) == first


def test_the_toast_of_the_bin_brings_its_question_back_after_other_work(bank, course, visit):
    ids = add_questions(bank, course, 3)
    page = visit("review")
    click(page, "Move to the bin")
    expect(stem(page)).to_have_value("Where is the bladder?")
    page.keyboard.press("a")
    click(page.locator("#toasts"), "Undo")
    expect(stem(page)).to_have_value("Where is the aorta?")
    assert not bank.questions.get(ids[0]).binned
    assert states(bank, ids) == ["draft", "accepted", "draft"]


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Second tab?"), ("Use this one", "First tab?")])
def test_two_tabs_that_clash_lose_nothing(bank, course, visit, choice, kept):
    (question,) = add_questions(bank, course, 1)
    first, second = visit("review"), visit("review")
    stem(first).fill("First tab?")
    wait_until_saved(first)
    stem(second).fill("Second tab?")
    expect(second.get_by_role("alert")).to_contain_text("First tab?")
    expect(second.locator(".save-state")).to_have_text("Not saved")
    click(second, choice)
    wait_until_saved(second)
    expect(stem(second)).to_have_value(kept)
    assert bank.questions.get(question).question.stem == kept
    assert {"First tab?", "Second tab?"} <= {each.question.stem for each in bank.history.versions(question)}


def test_two_tabs_that_edit_different_fields_both_win(bank, course, visit):
    (question,) = add_questions(bank, course, 1)
    first, second = visit("review"), visit("review")
    stem(first).fill("First tab?")
    wait_until_saved(first)
    second.locator("[name=feedback]").fill("Second tab.")
    wait_until_saved(second)
    expect(stem(second)).to_have_value("First tab?")
    saved = bank.questions.get(question).question
    assert (saved.stem, saved.feedback) == ("First tab?", "Second tab.")


def test_a_reload_keeps_an_edit_that_had_not_reached_the_bank(bank, course, visit):
    _, question = add_questions(bank, course, 2)
    page = visit(f"review/{question}")
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")  # Until the reload.
    stem(page).fill("Half a thou")
    expect(page.locator(".save-state")).to_have_text("Saving…")
    assert bank.questions.get(question).revision == 1
    page.reload()
    expect(stem(page)).to_have_value("Half a thou")
    wait_until_saved(page)
    assert bank.questions.get(question).question.stem == "Half a thou"


def test_a_save_that_fails_says_why_and_can_be_tried_again(bank, course, visit):
    (question,) = add_questions(bank, course, 1)
    page = visit("review")
    page.route(f"**/questions/{question}", lambda route: route.fulfill(status=400, json={"error": "Full."}))
    stem(page).fill("Mine?")
    expect(page.get_by_role("alert")).to_contain_text("Full.")
    page.unroute_all()
    click(page, "Try again")
    wait_until_saved(page)
    assert bank.questions.get(question).question.stem == "Mine?"


def test_markup_is_shown_as_typed(studio, bank, course, visit):
    bank.courses.rename(course, MARKUP)
    studio.desk.add_pasted(course, MARKUP, "notes", "en")
    source = Evidence("notes", 1, "${1+1}", MARKUP)
    entry = add(bank, course, "Plain?", (MARKUP, "B"), source=source, tags=(MARKUP,), spares=(MARKUP,))
    page = visit("review")
    stem(page).fill(MARKUP)
    wait_until_saved(page)
    assert bank.questions.get(entry.id).question.stem == MARKUP
    page.reload()
    for box in (stem(page), page.get_by_label("Option A")):
        expect(box).to_have_value(MARKUP)
    for place in (".queue .two-lines", ".spares button", ".source p", "#top option:checked"):
        expect(page.locator(place)).to_have_text(MARKUP)
    expect(page.locator(".source mark")).to_have_text("${1+1}")
    click(page, "History")
    expect(page.locator("dialog strong").first).to_have_text(MARKUP)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Bank").click()
    expect(page.locator(".row-link")).to_have_text(MARKUP)
    assert page.evaluate("window.ran") is None


def test_a_question_written_by_hand(bank, course, visit):
    page = visit("review")
    click(page, "Write my own")
    expect(stem(page)).to_be_focused()
    page.keyboard.type("Which are gases?")
    wait_until_saved(page)
    expect(page.locator(".option .notice")).to_have_count(0)
    for text in ("Neon", "Iron", "Gold", "Lead"):
        page.keyboard.press("Tab")
        page.keyboard.type(text)
    click(page, "Add an option")
    page.keyboard.type("Argon")
    click(page, "Remove D")
    page.get_by_label("Kind of question").select_option("several")
    page.get_by_role("checkbox", name="D is right").click()
    click(page, "Feedback for each option")
    page.get_by_label("Feedback for B").fill("A metal.")
    page.get_by_text("Points, level").click()
    page.get_by_label("Tags").fill("unit 1, gases")
    page.get_by_label("Level").select_option("recall")
    wait_until_saved(page)
    (question,) = bank.search.exportable(course)
    assert (question.keys, question.distractors) == (("Neon", "Argon"), ("Iron", "Gold"))
    assert (question.options[1].feedback, question.level) == ("A metal.", "recall")
    assert question.tags == ("unit 1", "gases")
    page.get_by_label("Kind of question").select_option("true-false")
    expect(page.get_by_label("Option B")).to_have_value("False")


def test_flags_follow_an_edit_and_can_be_dismissed(bank, course, visit):
    entry = add(bank, course)
    page = visit("review")
    page.get_by_label("Option B").fill("Always the liver")
    expect(page.locator(".option").nth(1).locator("mark")).to_have_text("Always")
    page.keyboard.press("Escape")
    page.get_by_label("Option B").focus()
    for name in ("Remove B", "Dismiss: Absolute term"):  # Once she has stopped editing, Tab reaches these.
        page.keyboard.press("Tab")
        expect(button(page, name)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".option mark")).to_have_count(0)
    assert bank.questions.get(entry.id).question.dismissed == ("absolute-term",)


def test_flags_of_a_model_are_in_the_language_of_the_interface(studio, bank, course, visit):
    add(bank, course, flags=(Flag("several-keys", "In English.", by="model", option=1),))
    studio.settings.set("language", "es")
    flag = visit("review").locator(".option").nth(1).locator(".notice")
    expect(flag).to_have_text(
        "Varias opciones correctas El modelo cree que esta también podría ser correcta."
    )


def test_any_spare_can_take_any_distractors_place_and_history_brings_it_back(bank, course, visit):
    add(bank, course, spares=("Brain", "Skin"))
    page = visit("review")
    click(page, "Skin")
    click(page.get_by_role("dialog"), "Lung")
    expect(page.get_by_label("Option C")).to_have_value("Skin")
    click(page, "History")
    click(page, "Restore")
    expect(page.get_by_label("Option C")).to_have_value("Lung")


def test_selected_source_text_becomes_a_question(studio, bank, course, visit, monkeypatch):
    bank.documents.add(course, NOTES)
    add(bank, course, source=Evidence("notes.md", 1, "pumps blood"))
    monkeypatch.setattr(studio, "draft_about", lambda quoted, *_, **__: make_question("New?", source=quoted))
    page = visit("review")
    page.locator(".source .paragraphs").select_text()
    click(page, "Draft a question on this")
    expect(stem(page)).to_have_value("New?")
    assert bank.search.exportable(course)[1].source.quote == NOTES.pages[0].text


def test_a_models_reply_never_overwrites_a_later_edit(studio, bank, course, visit, monkeypatch):
    entry, asked, edited = add(bank, course), threading.Event(), threading.Event()

    def reword(question, **_):
        asked.set()
        edited.wait(30)
        return replace(question, stem="The model's?")

    monkeypatch.setattr(studio, "reword", reword)
    page = visit("review")
    click(page, "Reword")
    assert asked.wait(30)
    stem(page).fill("Hers?")
    wait_until_saved(page)
    edited.set()
    expect(page.get_by_text("your version stays")).to_be_visible()
    expect(stem(page)).to_have_value("Hers?")
    assert bank.questions.get(entry.id).question.stem == "Hers?"


def test_a_models_help_can_be_cancelled(studio, bank, course, visit, monkeypatch):
    def reword(question, *, cancel, **_):
        assert cancel.wait(60)
        raise Cancelled

    monkeypatch.setattr(studio, "reword", reword)
    add(bank, course)
    page = visit("review")
    click(page, "Reword")
    click(page, "Cancel")
    expect(page.locator("#activity")).to_be_empty()
    expect(button(page, "Reword")).not_to_have_attribute("aria-busy", "true")
    expect(page.get_by_role("alert")).to_have_count(0)
