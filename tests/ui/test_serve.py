"""The teacher's whole path through the real command, with a real model, and what it left behind."""

import json
import os
import stat
import subprocess
from types import SimpleNamespace
from urllib.parse import urlsplit

import docx
import pytest
from playwright.sync_api import expect

from benchmarks.browser import SERVE, WINDOW, served
from mcq_studio.bank import Bank
from mcq_studio.documents import read_document, sample_courses
from mcq_studio.engine.models import Models
from mcq_studio.formats import read_questions
from mcq_studio.paths import models_folder
from screen_helpers import click, downloaded, stem, wait_until_saved

MODEL_PATIENCE_MS = 900_000  # The first run includes the model's self-test.
EDITED = "Edited: is {this} ~ that?"
# Python runs this in the server and in each of its workers.
SOCKET_LOG = """
import json, sys

def note(event, values):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg", "socket.bind"):
        host = values[1][0] if isinstance(values[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = values[0]
    else:
        return
    if host is not None:
        with open({log!r}, "a") as log:
            print(json.dumps([event, host]), file=log)

sys.addaudithook(note)
"""


def write_notes(path):
    sample = next(each for each in map(read_document, sample_courses()) if each.language == "en")
    notes = docx.Document()
    for paragraph in sample.pages[0].text.splitlines():
        notes.add_paragraph(paragraph)
    notes.save(path)


def draft_edit_and_download(page, notes):
    page.locator("[type=file]").set_input_files(notes)
    expect(page.locator(".document")).to_be_visible()
    page.get_by_role("radio", name="tiny").check()
    page.get_by_label("How many questions").fill("2")
    click(page, "Draft questions")
    rows, trouble = page.locator(".queue li"), page.locator("#activity :is(.bad, .warn), #toasts .bad")
    rows.nth(1).or_(trouble).first.wait_for(timeout=MODEL_PATIENCE_MS)
    assert (rows.count(), trouble.all_inner_texts()) == (2, [])
    stem(page).fill(EDITED)
    wait_until_saved(page)
    page.reload()
    expect(stem(page)).to_have_value(EDITED)
    click(page, "Accept")
    page.get_by_role("link", name="Export").click()
    page.get_by_label("Moodle (GIFT)").check()
    return downloaded(page, "Download GIFT")


@pytest.fixture(scope="module")
def lesson(browser, tmp_path_factory):
    if not Models(models_folder()).installed("tiny"):
        pytest.skip("needs `mcq-studio models get tiny`")
    home, temporary, hook, desk = (tmp_path_factory.mktemp(name) for name in ("home", "tmp", "hook", "desk"))
    lesson = SimpleNamespace(home=home / "studio", temporary=temporary, requests=[], log=hook / "log")
    (hook / "sitecustomize.py").write_text(SOCKET_LOG.format(log=str(lesson.log)), "utf-8")
    write_notes(desk / "notes.docx")
    environment = {"TMPDIR": str(temporary), "PYTHONPATH": str(hook), "GRADIO_ANALYTICS_ENABLED": "True"}
    with (
        served(lesson.home, **environment) as (link, process),
        browser.new_context(viewport=WINDOW) as window,
    ):
        window.on("request", lambda request: lesson.requests.append(request.url))
        page = window.new_page()
        page.goto(link)
        lesson.address, lesson.exported = urlsplit(link).netloc, desk / "exam.gift"
        lesson.exported.write_bytes(draft_edit_and_download(page, desk / "notes.docx"))
        own_home = os.environ | {"MCQ_STUDIO_HOME": str(lesson.home)}
        lesson.second = subprocess.run(SERVE, env=own_home, capture_output=True, text=True, timeout=120)
        page.get_by_role("link", name="Review").click()
        page.locator("[name=feedback]").fill("Typed just before the kill.")
        wait_until_saved(page)
        process.kill()
    with Bank(lesson.home) as bank:
        bank.claim()
        lesson.questions = bank.search.exportable()
    return lesson


def test_the_file_holds_the_accepted_question_as_it_was_edited(lesson):
    (question,) = read_questions(lesson.exported).questions
    assert (question.stem, question.keys) == (EDITED, lesson.questions[0].keys)
    assert len({option.text for option in question.options}) == 4


def test_the_questions_quote_the_upload_and_the_model_had_a_hand_in_them(lesson):
    assert [question.source.file for question in lesson.questions] == ["notes.docx"] * 2
    assert any(question.origin.model == "tiny" or question.checked for question in lesson.questions)


def test_an_edit_shown_as_saved_survives_a_kill(lesson):
    assert lesson.questions[1].feedback == "Typed just before the kill."


def test_nothing_left_the_machine(lesson):
    assert {urlsplit(url.removeprefix("blob:")).netloc for url in lesson.requests} == {lesson.address}
    used = {tuple(json.loads(line)) for line in lesson.log.read_text().splitlines()}
    assert ("socket.connect", "127.0.0.1") in used, "Gradio calls itself as it starts"
    assert {host for _, host in used} <= {"127.0.0.1", "::1"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_files_are_their_owners_alone(lesson):
    paths = [lesson.home, *lesson.home.rglob("*")]
    assert {"bank.db", "settings.json", "documents", "backups"} <= {path.name for path in paths}
    assert [path for path in paths if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)] == []


def test_no_temporary_copy_stays(lesson):
    assert [path for path in lesson.temporary.rglob("*") if path.is_file()] == []


def test_a_second_studio_on_the_same_bank_is_refused(lesson):
    assert (lesson.second.returncode, lesson.second.stdout) == (1, "")
    assert lesson.second.stderr.startswith("Another studio is already open")
