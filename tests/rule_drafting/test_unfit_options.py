import pytest

from mcq_studio.distractors import Target
from mcq_studio.distractors.rivals import find_rivals
from mcq_studio.drafting.facts import find_facts
from mcq_studio.drafting.gap_fills import term_gaps
from mcq_studio.drafting.pattern_questions import pattern_offers
from mcq_studio.languages import polish_forms

needs_morfeusz = pytest.mark.skipif(not polish_forms.available(), reason="Morfeusz is not installed")
WEATHER = (
    "- Termometroa: Airearen tenperatura gradutan neurtzen duen tresna da.\n"
    "- Barometroa: Atmosferaren presioa pascaletan adierazten duen aparatua da.\n"
)


def gap_keys(course):
    """Of its last sentence."""
    return {key for _, _, key, _, _ in term_gaps(find_facts(course)[-1], course)}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "Aunque no hay una fecha cierta y exacta, la gente coincide en que el río cambió de cauce."),
        ("es", "Izquierda: un volcán andino cubierto de nieve."),
        ("eu", "Goialdean: sumendi baten krater zabala elurrez estalita."),
    ],
)
def test_a_stray_adjective_or_a_caption_defines_nothing(course_of, language, text):
    assert not course_of(text, language).definitions


def test_a_hedged_description_is_not_sure(course_of):
    text = "El granito es una roca que suele contener cristales grandes de cuarzo."
    (definition,) = course_of(text, "es").definitions.values()
    assert not definition.is_sure


@pytest.mark.parametrize(
    ("text", "term", "description"),
    [
        ("Orokorrean, delta bat da ibaiak ahoan uzten duen lurra.", "delta", "ibaiak ahoan uzten duen lurra"),
        ("- GPS: Global Positioning System, kokapena sateliteen bidez ematen du.", "GPS", "kokapena"),
    ],
)
def test_a_basque_description_is_found_without_its_term(course_of, text, term, description):
    (definition,) = course_of(text, "eu").definitions.values()
    assert definition.term == term and definition.description.startswith(description)


@pytest.mark.parametrize(("clue", "is_asked"), [("pulmonares", False), ("crónicas", True)])
def test_a_word_of_the_same_root_gives_a_gap_away(course_of, clue, is_asked):
    course = course_of(f"El pulmón pierde elasticidad con las infecciones {clue} del invierno.", "es")
    assert ("pulmón" in gap_keys(course)) == is_asked


def test_a_family_tempts_less_where_the_passage_never_names_it(course_of):
    evidence = "El hierro se oxida deprisa en el aire húmedo."
    target = Target("¿Qué metal se oxida deprisa en el aire húmedo?", "hierro", "es", evidence)
    far = course_of(f"# Óxido\n\n{evidence}\n\n# Minas\n\nChile vende cobre. Perú vende zinc.", "es")
    near = course_of(f"# Óxido\n\n{evidence} Chile vende cobre. Perú vende zinc.", "es")
    assert find_rivals(target, far).fitness < find_rivals(target, near).fitness


@pytest.mark.parametrize(("subject", "is_asked"), [("Barometro batek", False), ("Barometroak", True)])
def test_no_basque_gap_stands_before_an_indefinite_article(course_of, subject, is_asked):
    course = course_of(f"{WEATHER}\n{subject} ekaitza iragartzen du mendiko herri txikietan.", "eu")
    assert any(key.startswith("Barometro") for key in gap_keys(course)) == is_asked


def test_a_basque_partitive_is_no_term(course_of):
    grammar = course_of(WEATHER, "eu").grammar
    assert grammar.is_term("haize hotza") and not grammar.is_term("haize hotzik")


def test_an_untranslated_paragraph_lends_no_terms(course_of):
    spanish = "Los puertos de la costa tienen aparatos para la medida del viento: veleta, manga, cometa."
    course = course_of(f"{WEATHER}\n{spanish}", "eu")
    assert course.term("barometroa") and not course.term("manga")


@pytest.mark.parametrize(("between", "is_named"), [(1, True), (9, False)])
def test_a_heading_left_far_behind_is_not_the_topic(draft, between, is_named):
    filler = " ".join(f"Euria {day} aldiz ari du." for day in range(between))
    more = (
        "- Anemometroa: Haizearen abiadura birak zenbatuz kalkulatzen duen gailua da.\n"
        "- Higrometroa: Giroko hezetasuna ehunekotan erakusten duen sentsorea da.\n"
    )
    questions, _ = draft(f"# Sumendiak\n\n{filler}\n\n{WEATHER}{more}", "eu")
    assert questions and all(each.stem.startswith("Gaia:") == is_named for each in questions)


@needs_morfeusz
def test_polish_persons_are_rivals_only_in_one_case_and_gender(course_of):
    course = course_of(
        "Niels Bohr opisał atom. Max Planck (1858-1947) wprowadził kwanty. Lise Meitner wyjaśniła rozpad. "
        "Jądro znamy z prac Ernesta Rutherforda (1871-1937). Uniwersytet Warszawski otworzył pracownię. "
        "Wtedy Large Hadron Collider Project ruszył.",
        "pl",
    )
    assert [term.text for term, _ in course.term("Niels Bohr").rivals] == ["Max Planck"]


@needs_morfeusz
def test_a_polish_participle_is_no_mention_of_its_noun(course_of):
    text = "Liczą się płaca, osiągnięcie i awans. Cel został osiągnięty. Szczyt był osiągnięty."
    assert course_of(text, "pl").term("osiągnięcie").text == "osiągnięcie"


@needs_morfeusz
@pytest.mark.parametrize(
    ("sentence", "is_asked"),
    [
        ("Dawne atlasy zaliczały Plutona do planet; dopiero w 2006 roku.", False),
        ("Unia Astronomiczna usunęła Plutona z listy planet w 2006 roku.", True),
    ],
)
def test_a_year_is_asked_only_of_its_own_clause(course_of, sentence, is_asked):
    course = course_of(sentence, "pl")
    assert any(offer for fact in find_facts(course) for offer in pattern_offers(fact, course)) == is_asked


def test_descriptions_of_nearby_terms_are_options_where_names_are_unlike(draft):
    text = (
        "Un delta es un depósito de sedimentos que forma un río junto al mar. "
        "El caudal es el volumen de agua que pasa cada segundo. "
        "La cuenca es el territorio que recoge toda la lluvia de un valle. "
        "El estiaje es la época del año en que apenas corre agua."
    )
    questions, _ = draft(text, "es")
    question = next(each for each in questions if each.stem == "¿Qué es el caudal?")
    assert all(option[1:] in text for option in question.distractors)
