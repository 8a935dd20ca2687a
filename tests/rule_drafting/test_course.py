import pytest

from mcq_studio.drafting.facts import find_facts


@pytest.mark.parametrize(
    ("language", "sentence", "term", "opening"),
    [
        ("en", "A lever is a rigid bar that turns about a fixed point.", "lever", "a rigid bar"),
        ("en", "The bending of light at a surface is called refraction.", "refraction", "The bending"),
        ("es", "Una palanca es una barra rígida que gira sobre un punto fijo.", "palanca", "una barra"),
        ("es", "Llamamos afluente a un río que desemboca en otro río mayor.", "afluente", "a un río"),
        ("pl", "Dźwignia to sztywny pręt obracający się wokół punktu podparcia.", "Dźwignia", "sztywny pręt"),
        ("eu", "Palanka puntu finko baten inguruan biratzen den barra zurrun bat da.", "Palanka", "puntu"),
        ("fa", "اهرم یک میلهٔ سخت است که دور نقطه‌ای ثابت می‌چرخد.", "اهرم", "یک میلهٔ"),
    ],
)
def test_definitions_are_found(course_of, language, sentence, term, opening):
    (definition,) = course_of(sentence, language).definitions.values()
    assert definition.term == term and definition.description.startswith(opening)


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "This is a rigid bar that turns about a fixed point."),
        ("en", "The result is a rigid bar that turns about a fixed point."),
        ("en", "Unlike a neutron, a nucleus that holds eight protons exerts a force that is very large."),
        ("es", "En el laboratorio, la repulsión entre los imanes hace que las agujas giren deprisa."),
    ],
)
def test_sentences_that_only_look_like_definitions(course_of, language, sentence):
    assert not course_of(sentence, language).definitions


def test_a_name_keeps_its_capital_and_a_common_noun_loses_it(course_of):
    course = course_of("Processors differ in the number of cores. Each core runs one thread at a time.")
    assert course.as_written_inside("Core i3") == "Core i3"
    assert course.as_written_inside("Core voltage") == "core voltage"


def test_the_best_rivals_are_of_the_same_sort(course_of):
    course = course_of(
        "Erosion is a process that wears away rock and soil. "
        "Basalt is a mineral that forms from cooled lava. "
        "Deposition is a process that lays down sand in layers."
    )
    assert [term.text for term, _ in course.term("erosion").rivals][:2] == ["deposition", "basalt"]


def test_a_kind_of_the_term_is_not_its_sibling(course_of):
    course = course_of(
        "A lab contains acids, salts, bases and halides. A halide is a salt of a halogen with a metal."
    )
    siblings = {term.key for term in course.term("salt").siblings}
    assert ("acid",) in siblings and ("halide",) not in siblings


def test_facts_stand_alone(course_of):
    facts = find_facts(
        course_of(
            "Glaciers create deep valleys over thousands of years. "
            "The figure below shows a glacier in Norway. "
            "Why do glaciers move so slowly down the slope? They carry boulders for many kilometres."
        )
    )
    assert [(fact.statement.split()[0], fact.needs_previous) for fact in facts] == [
        ("Glaciers", False),
        ("They", True),
    ]


def test_a_first_clause_is_kept_when_the_rest_points_elsewhere(course_of):
    sentence = "Glaciers create deep valleys over thousands of years, as shown in the figure below."
    (fact,) = find_facts(course_of(sentence))
    assert (fact.statement, fact.evidence) == (
        "Glaciers create deep valleys over thousands of years.",
        sentence,
    )


def test_persian_names_the_topic_only_for_a_noun_that_fits_it(course_of):
    text = (
        "# تبریز\n\nتبریز شهری بزرگ در شمال غربی ایران است. این شهر در دامنهٔ کوه سهند قرار دارد. "
        "این رود از میان باغ‌های بسیار می‌گذرد."
    )
    statements = [fact.statement for fact in find_facts(course_of(text, "fa"))]
    assert "شهر تبریز در دامنهٔ کوه سهند قرار دارد." in statements
    assert not any("رود تبریز" in statement for statement in statements)


def test_a_glossary_entry_that_restates_its_term_does_not_give_it_away(course_of):
    text = "- Lever: a lever is used to lift heavy loads\n- Pulley: pulley wheels with a groove for the rope"
    descriptions = [each.description for each in course_of(text).definitions.values()]
    assert descriptions == ["is used to lift heavy loads", "pulley wheels with a groove for the rope"]
