import re

import pytest

from mcq_studio.question import GAP

MACHINES = """# Simple machines

- Lever: a rigid bar that turns about a fixed point
- Pulley: a grooved disc that redirects the pull of a rope
- Wedge: a tapered block that splits wood apart
- Screw: a spiral ramp that converts turning into thrust
"""
RIVERS = """# Rivers

- Source: the spring where flowing water first appears
- Meander: a wide loop across a flat plain
- Delta: a fan of mud laid down at the coast
- Tributary: a small stream that joins a larger one
- Estuary: a tidal mouth with brackish water
"""
BASQUE = """# Makina bakunak

- Palanka: puntu finko baten inguruan biratzen den barra zurruna da.
- Txirrika: sokaren indarraren norabidea aldatzen duen gurpila da.
- Ziria: egurra bitan zatitzeko erabiltzen den pieza zorrotza da.
- Torlojua: biraketa aurreranzko mugimendu bihurtzen duen pieza da.
"""


def test_each_definition_becomes_a_question_among_its_own_list(draft):
    questions, _ = draft(f"{MACHINES}\n{RIVERS}")
    machines = [each for each in questions if each.source.section == "Simple machines"]
    assert len(machines) == 4
    for question in machines:
        assert question.source.quote in MACHINES and len(question.options) == 4
        assert question.keys[0].lower() in question.source.quote.lower()
        assert all(text.lower() in MACHINES.lower() for text in question.distractors)


def test_too_little_material_gives_fewer_questions_and_the_reason(draft):
    questions, report = draft("Copper conducts heat well. It is used in pans.", count=8)
    assert len(questions) < 8
    assert re.match(rf"Wrote {len(questions)} of 8 questions: \w+", report.notices[-1])


def test_a_basque_course_gets_every_field_in_basque(draft):
    questions, _ = draft(BASQUE, "eu")
    assert len(questions) == 4
    for question in questions:
        assert question.language == "eu" and "Zein da" in question.stem
        assert question.feedback == f"Ikastaroko materialak honela dio: «{question.source.quote}»"
        assert all(option.text.lower() in BASQUE.lower() for option in question.options)


@pytest.mark.parametrize(
    ("language", "text", "stem", "key"),
    [
        (
            "en",
            "The first iron bridge was built in 1779 by Abraham Darby.",
            "In which year was the first",
            "1779",
        ),
        (
            "es",
            "Miguel de Cervantes publicó la primera parte del Quijote en 1605.",
            "¿En qué año Miguel",
            "1605",
        ),
        ("pl", "W 1898 roku Maria Skłodowska odkryła polon i rad.", "W którym roku Maria", "1898"),
        ("eu", "1545: Etxeparek euskarazko lehen liburua argitaratu zuen.", "Zein urtetako", "1545"),
        ("fa", "دانشگاه تهران در سال ۱۳۱۳ به دستور دولت تأسیس شد.", "دانشگاه تهران در چه سالی به", "۱۳۱۳"),
        ("fa", "آرامگاه حافظ شاعر بزرگ در شهر شیراز قرار دارد.", "در کدام شهر قرار دارد؟", "شیراز"),
    ],
)
def test_a_date_or_place_becomes_a_real_question(draft, language, text, stem, key):
    (question,), _ = draft(text, language)
    assert stem in question.stem and GAP not in question.stem and key not in question.stem
    assert list(question.keys) == [key]


def test_a_subject_becomes_a_question_that_its_options_fit(draft):
    (question,), _ = draft(
        "El nitrógeno constituye la mayor parte del volumen del aire seco terrestre.", "es"
    )
    assert question.stem.startswith("¿Cuál de los siguientes constituye")
    assert list(question.keys) == ["nitrógeno"] and "oxígeno" in question.distractors


def test_one_example_among_many_is_not_left_as_a_gap(draft):
    assert draft("Steel wires inside power cables carry metals such as copper over long distances.")[0] == []
    assert draft("Steel wires inside power cables are wrapped in copper over long distances.")[0]


def test_two_opposites_make_four_options_unless_they_vary_together(draft):
    term = "Un metal es un material que conduce bien la corriente. "
    questions, _ = draft(
        term + "En estado puro, los metales tienen una densidad alta y se unen por enlaces fuertes.", "es"
    )
    (square,) = (each for each in questions if each.stem.count(GAP) == 2)
    assert list(square.keys) == ["alta / fuertes"]
    assert set(square.distractors) == {"alta / débiles", "baja / fuertes", "baja / débiles"}
    questions, _ = draft(term + "Los metales tienen una densidad alta cuando sus enlaces son fuertes.", "es")
    assert not any(each.stem.count(GAP) == 2 for each in questions)


def test_a_word_and_its_own_opposite_make_four_options_too(draft):
    text = (
        "Un ion es un átomo que lleva una carga eléctrica neta. "
        "Los metales forman iones positivos mientras que los halógenos forman iones negativos."
    )
    (square,) = (each for each in draft(text, "es")[0] if each.stem.count(GAP) == 2)
    assert set(square.distractors) == {
        "positivos / positivos",
        "negativos / positivos",
        "negativos / negativos",
    }


def test_a_definition_without_kin_comes_after_those_with_it(draft):
    lonely = "# Weather\n\nA monsoon is a seasonal wind that brings heavy rain to southern Asia.\n\n"
    questions, _ = draft(lonely + MACHINES, count=4)
    assert {each.source.section for each in questions} == {"Simple machines"}


def test_questions_are_spread_over_the_material(draft):
    for seed in range(5):
        questions, _ = draft(f"{MACHINES}\n{RIVERS}", count=4, seed=seed)
        assert {each.source.section for each in questions} == {"Simple machines", "Rivers"}


def test_a_second_run_asks_only_what_is_new(draft):
    first, _ = draft(MACHINES, count=2)
    second, _ = draft(MACHINES, existing=first)
    assert len({each.source.quote for each in first + second}) == len(first + second) == 4


def test_keywords_choose_the_facts_and_one_not_covered_is_named(draft):
    keywords = ("pulleys", "Explain what a meander is", "volcano")
    questions, report = draft(f"{MACHINES}\n{RIVERS}", keywords=keywords)
    assert {each.tags[0]: each.source.quote.partition(":")[0] for each in questions} == {
        "pulleys": "Pulley",
        "Explain what a meander is": "Meander",
    }
    assert [notice for notice in report.notices if "not covered" in notice] == [
        "“volcano” is not covered: no sentence of the chosen material explains it."
    ]


def test_a_language_without_a_file_gets_an_explanation(draft):
    questions, report = draft("Le levier est une barre rigide qui tourne autour d'un point fixe.", "fr")
    assert not questions and report.notices[-1].startswith("Wrote 0 of 20")
