import pytest

from flaw_questions import question
from mcq_studio.languages import LANGUAGES, get_language
from mcq_studio.quality.categories import QUESTION_TYPES, SUBJECTS, categorize


@pytest.mark.parametrize(
    ("code", "line", "question_type", "subject"),
    [
        ("en", "How many bones are in the hand? | *27", "how many", "health and medicine"),
        ("en", "When an atom gains energy, what happens? | *It glows", "what", "science"),
        ("en", "In which year did the war end? | *1945", "when", "history"),
        ("en", "The empire fell in ____. | *1453", "when", "history"),
        ("en", "Who is she? | *Ana", "who", "other"),
        ("es", "¿Dónde nace el río Ebro? | *Cantabria", "where", "geography"),
        ("es", "¿Cómo se llama el impuesto? | *IVA", "what", "economy and commerce"),
        ("pl", "Kto napisał tę powieść? | *Prus", "who", "art and culture"),
        ("pl", "Który protokół szyfruje hasła? | *TLS", "which", "technology"),
        ("eu", "Zenbat jokalari daude futbolean? | *11", "how many", "sport"),
        ("eu", "Nola aukeratzen da gobernua? | *Botoz", "how", "politics"),
        ("fa", "نخستین مسجد در کجا ساخته شد؟ | *قبا", "where", "religion"),
        ("fa", "جنگ در چه سالی پایان یافت؟ | *۱۹۴۵", "when", "history"),
    ],
)
def test_categories(code, line, question_type, subject):
    found = categorize(question(line, code))
    assert (found.question_type, found.subject) == (question_type, subject)


def test_a_value_that_is_set_stays():
    found = categorize(question("Who won the war? | *Rome", subject="sport"))
    assert (found.question_type, found.subject) == ("who", "sport")


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_covers_every_category(code):
    language = get_language(code)
    assert set(language.section("question_types")) == set(QUESTION_TYPES)
    assert {*language.section("subjects"), "other"} == set(SUBJECTS)
