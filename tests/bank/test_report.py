import lxml.html
import pytest

from bank_helpers import NOTES, add, edit
from mcq_studio.languages import LANGUAGES, get_language
from mcq_studio.quality.rubric import ASPECT_OF_RULE
from mcq_studio.question import Evidence, Flag, Origin
from mcq_studio.report import measure, render_report
from mcq_studio.report.figures import Chance, Yield

MARKUP = '<img src=x onerror="alert(1)"> {{ 1 + 1 }}'


@pytest.fixture
def entries(bank, course):
    bank.documents.add(course, NOTES)
    drafted = {"origin": Origin(MARKUP, "staged"), "source": Evidence("notes.md", 1)}
    unsupported = {"flags": (Flag("unsupported-key", "", by="model"),), "checked": ("unsupported-key",)}
    plain = add(bank, course, state="accepted", **drafted)
    mended = edit(bank, add(bank, course, key=3, state="accepted", **drafted), stem="What makes urine?")
    overruled = add(bank, course, "What makes bile?", key=1, state="accepted", **unsupported)
    marked = bank.edits.flag(add(bank, course, "What takes up air?", key=2, **drafted).id, "suitable")
    add(bank, course, "What stores urine?", ("Heart", "Liver", "Brain", "Bones"))
    add(bank, course, "What is not there?", key=None, state="rejected", **drafted)
    return plain, mended, overruled, marked


def test_the_figures_of_a_course(bank, course, entries):
    figures = measure(bank, course)
    assert (figures.questions, figures.accepted, figures.model_checked) == (5, 3, 1)
    assert (figures.estimate.score, figures.estimate.by_index) == (12 / 15, {3: 4, 2: 0, 1: 0, 0: 1})
    assert (figures.verdict.score, figures.verdict.by_index) == (11 / 12, {3: 3, 2: 1, 1: 0, 0: 0})
    assert (figures.estimate.aspects["answerable"], figures.estimate.aspects["right-key"]) == (0.8, None)
    assert figures.flaws == {"unsupported-key": 1}
    assert figures.key_positions == [Chance(count, 5, 0.25) for count in (2, 1, 1, 1)]
    assert figures.longest_is_key == Chance(1, 4, 0.25)
    assert figures.yields == [Yield(MARKUP, "staged", drafted=4, reviewed=3, accepted=2, unedited=1)]
    assert [(section.accepted, section.drafts) for section in figures.coverage] == [(2, 1), (0, 0), (0, 0)]


def test_an_exam_counts_only_its_own_questions(bank, course, entries):
    figures = measure(bank, course, bank.exams.add(course, "Final", [entries[1].id]).id)
    assert (figures.title, figures.questions, figures.coverage[0].questions) == ("Anatomy: Final", 1, 1)


def test_questions_that_came_without_flags_are_checked(bank, course):
    add(bank, course, key=None)
    assert measure(bank, course).flaws == {"no-key": 1}


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_page_stands_alone_and_shows_text_as_typed(bank, course, entries, code):
    bank.courses.rename(course, MARKUP)
    page = lxml.html.fromstring(render_report(measure(bank, course), code))
    assert (page.get("lang"), page.get("dir")) == (code, "rtl" if code == "fa" else "ltr")
    assert page.xpath("//script | //*[@src or @href]") == []
    assert page.findtext(".//h1/bdi") == MARKUP
    scores = [score.text.strip() for score in page.find_class("score")]
    assert scores == (["۸۰%", "۹۲%"] if code == "fa" else ["80%", "92%"])


def test_an_empty_course_in_a_language_without_labels(bank, course):
    assert "Nothing to count yet." in render_report(measure(bank, course), "fr")


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_every_label(code):
    labels, english = (get_language(each).section("report") for each in (code, "en"))
    assert labels.keys() == english.keys()
    assert labels["flaws"].keys() == english["flaws"].keys() >= ASPECT_OF_RULE.keys()
