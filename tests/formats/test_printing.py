import io
import shutil
from collections import Counter
from dataclasses import replace

import docx
import pytest

from format_samples import TRICKY, choice, read_back, saved
from mcq_studio.errors import StudioError
from mcq_studio.formats import export_questions
from mcq_studio.formats.versions import make_versions
from mcq_studio.formats.words import printed_words
from mcq_studio.languages import LANGUAGES, get_language
from mcq_studio.question import Option, Question

FIXED = choice("Which are gases?", ("Argon", "Neon", "Helium", "All of the above"), (3,))
EXAM = [FIXED, *(choice(f"What is the answer to riddle {n}?", ("w", "x", "y", "z"), (0,)) for n in range(19))]
PERSIAN = [choice("پایتخت ایران کدام شهر است؟", ("تهران", "شیراز", "C#"), (0,))]


def paragraphs(questions, **settings):
    return docx.Document(io.BytesIO(export_questions(questions, "docx", **settings).content)).paragraphs


def test_versions_hold_the_same_questions_with_balanced_keys():
    versions = make_versions(EXAM, 3, seed=5)
    assert len({tuple(question.stem for question in version) for version in versions}) == 3
    for version in versions:
        assert FIXED in version
        assert {(q.stem, frozenset(q.options)) for q in version} == {
            (q.stem, frozenset(q.options)) for q in EXAM
        }
        assert Counter(question.key_indexes[0] for question in version) == {0: 5, 1: 5, 2: 5, 3: 5}
    assert versions == make_versions(EXAM, 3, seed=5) != make_versions(EXAM, 3, seed=6)
    assert make_versions(EXAM, 1, seed=5) == [EXAM]


@pytest.mark.parametrize("questions", [EXAM, PERSIAN], ids=["en", "fa"])
def test_each_answer_key_is_right_for_its_version(questions, tmp_path):
    printed = read_back(tmp_path, questions, "docx", versions=3, seed=1)
    assert Counter((q.stem, q.keys) for q in printed) == {(q.stem, q.keys): 3 for q in questions}


def test_the_exam_has_its_heading_and_no_answers_unless_asked():
    texts = [p.text for p in paragraphs(EXAM, title="Riddles", instructions="Use a pen.", answer_key=False)]
    assert texts[0] == "Riddles" and texts[1].startswith("Name:") and texts[2] == "Use a pen."
    assert len(texts) == 3 + 5 * len(EXAM)


def test_a_question_stays_on_one_page():
    question = paragraphs([choice()], answer_key=False)[3:]
    assert [bool(part.paragraph_format.keep_with_next) for part in question] == [True, True, True, False]
    assert all(part.style.paragraph_format.keep_together for part in question)


def test_persian_is_printed_in_persian_from_right_to_left():
    printed = [paragraph for paragraph in paragraphs(PERSIAN) if paragraph.text]
    assert all(paragraph._p.xpath("w:pPr/w:bidi") for paragraph in printed)
    assert printed[1].text.startswith("نام") and printed[-1].text == "۱.\tالف"


@pytest.mark.parametrize(
    ("typed", "left_to_right"),
    [
        ("C++", "C++\u200e"),
        ("10 - 3", "\u200e10 - 3"),
        ("۱۰ − ۳", "\u200e۱۰ − ۳"),
        ("-5 °C", "\u200e-5 °C"),
        ("(f(x))", "f(x)"),
    ],
)
def test_a_formula_in_persian_text_is_not_turned_round(typed, left_to_right, tmp_path):
    question = choice(f"در سال ۱۳۹۸ مقدار {typed} چیست؟", ("تهران", "شیراز"), (0,))
    stem = paragraphs([question])[3]
    assert [run.text for run in stem.runs if not run.font.rtl] == [left_to_right]
    assert read_back(tmp_path, [question], "docx")[0].stem == question.stem


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_every_printed_word(code):
    assert get_language(code).section("formats")["print"].keys() == printed_words(get_language("en")).keys()


def test_the_number_of_versions_is_checked():
    with pytest.raises(StudioError, match="from 1 to 26"):
        export_questions(EXAM, "docx", versions=0)


def test_the_practice_quiz_shows_text_as_typed_and_marks_answers(tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    options = (Option("</script><b>", True, "Yes."), Option("<img src=x>", feedback="No."))
    questions = [Question("Which <i>?", options, "Because."), choice(keys=(0, 1), points=2), *TRICKY]
    questions = [replace(question, shuffle=False) for question in questions]
    path = saved(tmp_path, "quiz.html", export_questions(questions, "html", title="<Quiz>").content)
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert page.locator("label").all_text_contents() == [o.text for q in questions for o in q.options]
        for form in page.locator("form").all()[:2]:
            form.locator("input").first.check()
            form.get_by_role("button", name="Check").click()
        assert page.locator("form").first.locator("p").all_inner_texts() == ["Yes.", "Right.", "Because."]
        assert page.locator("output").inner_text() == "Points: 2 / 3"
        assert (page.title(), requests) == ("<Quiz>", [path.as_uri()])
