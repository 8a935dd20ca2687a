import pytest

from mcq_studio.distractors import Target, choose_distractors, filter_candidates
from mcq_studio.distractors.filters import Sieve
from mcq_studio.distractors.target import FILTERS
from mcq_studio.languages import polish_forms

STEM = "Which of these carries oxygen in the blood?"
LISTED = "Both glucose and fructose are simple sugars."

# The filter, the question, a candidate that it stops and a near one that it lets through.
CASES = [
    ("writing", Target("How many bones are in the hand?", "27", "en"), "twelve", "12"),
    ("writing", Target("در چه سالی؟", "۱۳۵۷", "fa"), "1360", "۱۳۶۰"),
    ("writing", Target("کدام شهر؟", "تبریز", "fa"), "Shiraz", "شیراز"),
    ("length", Target(STEM, "heme", "en"), "immunoglobulin heavy chain", "immunoglobulin"),
    ("variant", Target(STEM, "hemoglobin", "en"), "haemoglobin", "myoglobin"),
    ("variant", Target(STEM, "red blood cell", "en"), "blood cell", "white blood cell"),
    ("variant", Target(STEM, "nutrient", "en"), "micronutrient", "pigment"),
    ("variant", Target("Which runs first?", "BIOS/UEFI", "en"), "UEFI", "POST"),
    ("in-stem", Target(STEM, "hemoglobin", "en"), "oxygen", "collagen"),
    ("obscene", Target(STEM, "hemoglobin", "en"), "shit", "shiitake"),
    ("form", Target("Red cells carry an ____ on their surface.", "antigen", "en"), "receptor", "enzyme"),
    ("also-true", Target("Which is a simple sugar?", "glucose", "en", LISTED), "fructose", "cellulose"),
]


@pytest.mark.parametrize(("name", "target", "hit", "near_miss"), CASES)
def test_a_filter_stops_its_fault_and_nothing_near_it(name, target, hit, near_miss):
    assert Sieve(target, None).fault(hit) == name
    assert Sieve(target, None, off={name}).fault(hit) != name
    assert Sieve(target, None).fault(near_miss) == ""


def test_every_filter_has_a_case():
    assert {case[0] for case in CASES} == set(FILTERS)


@pytest.mark.parametrize(
    ("language", "stem", "key", "agreeing", "others"),
    [
        ("en", "Which of these store energy?", "lipids", "starches", ["starch"]),
        ("es", "La ____ separa los líquidos.", "destilación", "decantación", ["filtrado", "mezclas"]),
        ("eu", "Datuak ____ gordetzen dira.", "diskoan", "memorian", ["memoria", "memoriarekin"]),
        ("fa", "کدام گزینه درست است؟", "سلول‌ها", "بافت‌ها", ["بافت"]),
        ("pl", "Rośliny karmią się ____.", "glukozą", "skrobią", ["skrobia", "cukrem"]),
    ],
)
def test_options_agree_with_the_key(language, stem, key, agreeing, others):
    if language == "pl" and not polish_forms.available():
        pytest.skip("Morfeusz is not installed")
    assert filter_candidates(Target(stem, key, language), [*others, agreeing]) == [agreeing]


def test_gender_counts_only_where_the_sentence_shows_it():
    if not polish_forms.available():
        pytest.skip("Morfeusz is not installed")
    assert filter_candidates(Target("____ to jednostka języka.", "Fonem", "pl"), ["sylaba"]) == ["Sylaba"]
    assert filter_candidates(Target("____ jest krótki.", "Fonem", "pl"), ["sylaba"]) == []


def test_a_word_that_the_course_itself_uses_is_not_obscene():
    target = Target("Which bird crows at dawn?", "the cock pheasant", "en")
    assert Sieve(target, None).fault("the cock robin") == ""


def test_a_second_name_from_the_course_is_no_distractor(course_of):
    course = course_of(
        "The patella, also called the kneecap, guards the joint. The patella, the femur and the tibia meet "
        "at the knee. The kneecap slides in a groove. A fall can crack the kneecap."
    )
    target = Target("Which bone guards the front of the joint?", "patella", "en")
    assert filter_candidates(target, ["kneecap", "femur"], course) == ["femur"]


def test_what_another_sentence_makes_true_is_no_distractor(course_of):
    course = course_of(
        "Rust, Go and Python are languages. Rust compiles programs to native machine code. "
        "Haskell, Rust and Python are taught. Haskell compiles programs to native machine code too."
    )
    target = Target("Which compiles programs to native machine code?", "Rust", "en")
    assert filter_candidates(target, ["Haskell", "Python"], course) == ["Python"]


def test_candidates_are_unlike_each_other_and_dressed_like_the_key():
    target = Target("What pumps the blood?", "The heart.", "en", taken=("The liver.",))
    assert filter_candidates(target, ["lung", "the lung", "liver", "aorta"]) == ["The lung.", "The aorta."]


def test_siblings_are_put_in_the_case_of_the_gap(course_of):
    if not polish_forms.available():
        pytest.skip("Morfeusz is not installed")
    course = course_of("Do cukrów należą glukoza, fruktoza, laktoza i maltoza. Są słodkie.", "pl")
    found = choose_distractors(Target("Mózg żywi się ____.", "glukozą", "pl"), course)
    assert set(found[:3]) == {"fruktozą", "laktozą", "maltozą"}
