import pytest

from bank_helpers import add, edit, make_question
from mcq_studio.bank import Filter
from mcq_studio.question import Evidence, Flag

STEMS = {
    "en": "Which study measured the planet's orbit?",
    "es": "¿Qué función cumple la célula en el corazón?",
    "eu": "Zer gertatzen da mitokondrioetan?",
    "pl": "Jaką pamięć ma żółw błotny?",
    "fa": "کدام کتاب‌ها در سال ۱۳۹۸ چاپ می‌شوند؟",
}


@pytest.fixture
def found(bank, course):
    bank.questions.add(course, [make_question(stem, language=code) for code, stem in STEMS.items()])
    return lambda text: [entry.question.language for entry in bank.search.entries(Filter(course, text=text))]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["STUDIES", "measuring orbits", "plan", "planet’s"]),
        ("es", ["celula", "CORAZON", "funciones", "células"]),
        ("eu", ["mitokondrioa", "mitokondrio", "gertatu"]),
        ("pl", ["zolw", "pamięci", "BŁOTNEGO", "blotny"]),
        ("fa", ["كتاب", "کتابها", "کتاب ها", "1398", "می شوند", "میشوند"]),
    ],
)
def test_words_are_found_in_other_forms_and_spellings(found, language, texts):
    assert {text: found(text) for text in texts} == {text: [language] for text in texts}


@pytest.mark.parametrize(
    "text", ["study OR célula", "study NOT", "stems:en", "NEAR(study", "%", '"', "*", "'; --"]
)
def test_search_text_is_never_syntax(found, text):
    assert found(text) == []


def test_signs_around_words_are_ignored_and_signs_alone_are_looked_up(found):
    assert found('"study* (orbit') == ["en"]
    assert found("¿") == ["es"]


def test_a_question_that_names_no_language_is_stemmed_too(bank, course):
    entry = add(bank, course, "Which of these studies was the first of the series?", language="")
    assert bank.search.ids(Filter(text="study")) == [entry.id]


def test_the_index_follows_edits(bank, course):
    entry = edit(bank, add(bank, course), stem="What stores urine?", feedback="See the bladder.")
    assert bank.search.ids(Filter(text="pumps")) == []
    assert bank.search.ids(Filter(text="urine kidney bladder")) == [entry.id]


def test_each_filter_and_its_values(bank, course):
    add(bank, course)
    fields = {"level": "recall", "question_type": "which", "subject": "science"}
    source, flags = Evidence("a.pdf", 1, "", "Heart"), (Flag("long-key", ""),)
    entry = add(bank, course, state="accepted", source=source, tags=("100%", "100%"), flags=flags, **fields)
    wanted = fields | {"document": "a.pdf", "section": "Heart", "tag": "100%", "flag": "long-key"}
    for name, value in [*wanted.items(), ("state", "accepted"), ("flag", "*")]:
        assert bank.search.ids(Filter(course, **{name: value})) == [entry.id]
    facets = {name: {value: 1} for name, value in wanted.items()}
    assert bank.search.facets(Filter(course)) == facets | {"state": {"draft": 1, "accepted": 1}}


def test_paging_and_the_bin(bank, course):
    ids = bank.questions.add(course, [make_question(f"Number {n}?") for n in range(6)])
    bank.questions.set_binned(ids[:1], True)
    assert [row.stem for row in bank.search.rows(Filter(course), offset=1, limit=2)] == [
        "Number 2?",
        "Number 3?",
    ]
    assert bank.search.count(Filter(course)) == 5
    assert bank.search.ids(Filter(course, binned=True)) == ids[:1]


def test_near_duplicates_are_those_of_the_same_course_still_in_use(bank, course):
    stem = "Which organ pumps the blood through the human body?"
    entry, twin = (
        add(bank, course, stem),
        add(bank, course, "Which organ pumps blood through the human body?"),
    )
    add(bank, course, "Which organ filters the blood and makes urine?", key=3)
    add(bank, course, stem, state="rejected")
    add(bank, bank.courses.ensure("Other").id, stem)
    assert [row.id for row in bank.search.similar(entry.id)] == [twin.id]
    assert [[row.id for row in group] for group in bank.search.repeats(course)] == [[entry.id, twin.id]]
    bank.edits.dismiss(twin.id, "duplicate-question")
    assert bank.search.repeats(course) == []
