import pytest

from mcq_studio.distractors import Target, filter_candidates
from mcq_studio.distractors.numbers import changed_numbers, number_value
from mcq_studio.distractors.variations import renamings, variations
from mcq_studio.drafting.facts import find_facts
from mcq_studio.languages import polish_forms
from mcq_studio.question import GAP

needs_morfeusz = pytest.mark.skipif(not polish_forms.available(), reason="Morfeusz is not installed")
RIVER = "Un río es una corriente de agua que desemboca en el mar. "


@pytest.mark.parametrize(
    ("language", "sentence", "is_sure"),
    [
        ("en", "Bubble sort is a straightforward array ordering technique.", False),
        ("en", "The girth of a graph is the length of its shortest cycle.", False),
        ("en", "A forest is an acyclic, undirected graph.", False),
        ("en", "Zinc is a chemical element that the body cannot make.", False),
        ("en", "A forest is an undirected graph that contains no closed walk.", True),
        ("es", "El metano es un gas incoloro a temperatura ambiente.", False),
        ("es", "El zinc es un agente reductor fuerte en la mayoría de los casos.", False),
        ("es", "Un delta es un depósito de sedimentos que forma un río junto al mar.", True),
    ],
)
def test_a_definition_is_sure_only_if_it_singles_its_term_out(course_of, language, sentence, is_sure):
    (definition,) = course_of(sentence, language).definitions.values()
    assert definition.is_sure == is_sure


def test_a_description_ends_where_the_sentence_returns_to_its_subject(course_of):
    text = "La corteza es la capa rocosa exterior del planeta y tiene poco espesor."
    (definition,) = course_of(text, "es").definitions.values()
    assert definition.description == "la capa rocosa exterior del planeta"


def test_a_shared_sort_counts_only_within_a_topic(course_of):
    course = course_of(
        "# Rocks\n\nErosion is a process that wears away rock and soil.\n\n"
        "# Soil\n\nDeposition is a process that lays down rock and soil.\n\n"
        "# Money\n\nInflation is a process that raises prices in shops.\n"
    )
    fitness = {term.text: value for term, value in course.term("erosion").rivals}
    assert fitness["deposition"] > 2 * fitness["inflation"]


@pytest.mark.parametrize(
    ("language", "term", "made"),
    [
        ("es", "fuentes primarias", "fuentes secundarias"),
        ("eu", "seinale digitalak", "seinale analogikoak"),
        pytest.param("pl", "wysokość absolutna", "wysokość względna", marks=needs_morfeusz),
    ],
)
def test_a_name_is_made_like_the_key_and_agrees(course_of, language, term, made):
    assert made in renamings(term, course_of(f"{term}.", language))


def test_a_lone_term_is_asked_by_turning_its_description(draft):
    text = "Un monzón es un viento temporal que produce lluvias fuertes y forma nubes ligeras."
    (question,), _ = draft(text, "es")
    assert question.stem == "¿Qué es un monzón?"
    key = question.keys[0].split()
    changes = [sum(a != b for a, b in zip(key, text.split(), strict=True)) for text in question.distractors]
    assert sorted(changes) == [1, 1, 2]


def test_a_cause_becomes_a_question_of_why(draft):
    text = "Los gases nobles reaccionan con dificultad porque ya tienen la capa exterior llena."
    (question,), _ = draft(text, "es")
    assert question.stem == "¿Por qué los gases nobles reaccionan con dificultad?"
    assert "Porque ya tienen la capa exterior vacía" in question.distractors


def test_a_denied_word_is_not_turned(course_of):
    course = course_of(RIVER, "es")
    assert variations("Recibe afluentes permanentes", "", course)
    assert not variations("No recibe afluentes permanentes", "", course)


@pytest.mark.parametrize(
    ("sentence", "is_asked"),
    [
        ("En un río, una pendiente mayor produce siempre una corriente rápida.", False),
        ("Un río fluye entre una zona alta de la sierra y una zona baja del valle.", False),
        ("En un río, la cabecera lleva agua rápida, mientras que el estuario lleva agua lenta.", True),
    ],
)
def test_two_gaps_need_words_that_vary_apart(draft, sentence, is_asked):
    assert any(each.stem.count(GAP) == 2 for each in draft(RIVER + sentence, "es")[0]) == is_asked


def test_a_link_to_the_sentence_before_is_dropped(course_of):
    (fact,) = find_facts(course_of("Los glaciares, en cambio, crean valles anchos y profundos.", "es"))
    assert fact.statement == "Los glaciares crean valles anchos y profundos."


def test_the_date_of_the_topic_comes_before_an_incidental_one(draft):
    text = (
        "# دانشگاه تبریز\n\nاینجا آب و هوای سردی دارد. یک روزنامه محلی در سال ۱۳۵۰ آگهی تازه‌ای چاپ کرد. "
        "دانشگاه تبریز در سال ۱۳۲۶ به دستور دولت تأسیس شد."
    )
    assert [each.keys[0] for each in draft(text, "fa")[0]] == ["۱۳۲۶", "۱۳۵۰"]


def test_a_year_of_birth_is_read_from_the_brackets(draft):
    (question,), _ = draft("پروین اعتصامی (زادهٔ ۲۵ اسفند ۱۲۸۵) شاعر نامدار دوران معاصر بود.", "fa")
    assert question.stem == "پروین اعتصامی در چه سالی به دنیا آمد؟" and question.keys[0] == "۱۲۸۵"


@pytest.mark.parametrize(
    ("key", "low", "high"), [("قرن ۲۰", 15, 21), ("۱۴۰۱", 1380, 1403), ("1970", 1950, 1985)]
)
def test_wrong_dates_are_near_and_possible(key, low, high):
    changed = changed_numbers(key)
    assert len(changed) >= 3 and all(low <= number_value(text) <= high for text in changed)


def test_a_year_inside_the_span_of_the_source_is_no_distractor():
    target = Target("In which year was the dam being built?", "1931", "en", "It was built from 1931 to 1936.")
    assert filter_candidates(target, ["1934", "1928"]) == ["1928"]
