import pytest

from flaw_questions import question
from mcq_studio.errors import StudioError
from mcq_studio.quality.fixes import apply_fix
from mcq_studio.quality.flaws import find_flaws


def flag_of(asked, rule):
    return next(flag for flag in find_flaws(asked) if flag.rule == rule)


def fixed(asked, rule):
    return apply_fix(asked, flag_of(asked, rule))


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("duplicate-option", "Noble? | Neon | *neon | tin | iron", "Noble? | *neon | tin | iron"),
        ("none-of-the-above", "Noble? | *neon | tin | iron | none of these", "Noble? | *neon | tin | iron"),
        ("negative-stem", "Which is not red? | *a | b | c", "Which is NOT red? | *a | b | c"),
        ("refers-to-text", "In the text, who won? | *a | b | c", "Who won? | *a | b | c"),
        ("refers-to-text", "Who won, according to the text? | *a | b | c", "Who won? | *a | b | c"),
        ("refers-to-text", "In the text, pH is | *a | b | c", "pH is | *a | b | c"),
    ],
)
def test_fixes(rule, before, after):
    assert fixed(question(before), rule) == question(after)


def test_a_spanish_question_keeps_its_opening_mark():
    asked = question("Según el texto, ¿qué gas es noble? | *neón | cloro | flúor", "es")
    assert fixed(asked, "refers-to-text").stem == "¿Qué gas es noble?"


def test_sorted_numbers_keep_their_key_and_are_not_shuffled_again():
    asked = question("Mass? | 2 kg | *900 g | 10 kg | None of the above")
    expected = question("Mass? | *900 g | 2 kg | 10 kg | None of the above", shuffle=False)
    assert fixed(asked, "unordered-numbers") == expected


def test_a_spare_that_is_not_yet_an_option_comes_before_removal():
    asked = question("Noble? | *neon | tin | iron | all of the above", spares=("Tin", "lead", "zinc"))
    assert fixed(asked, "all-of-the-above").distractors == ("tin", "iron", "lead")
    assert fixed(question("Noble? | *neon | tin", spares=("lead",)), "too-few-options").spares == ()


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ("all-of-the-above", "Noble? | neon | argon | xenon | *all of the above"),
        ("duplicate-option", "Noble? | neon | neon | argon | xenon | *A and C"),
        ("absolute-term", "Gold? | never rusts | is dense | *all of the above"),
        ("unordered-numbers", "Legs? | a) 8 | b) 4 | *c) 6"),
        ("negative-stem", "Which is NOT red? | *a | b | c"),
        ("refers-to-text", "Which gas is mentioned in the text? | *a | b | c"),
    ],
)
def test_no_fix_where_none_is_safe(rule, line):
    assert flag_of(question(line, spares=("lead",)), rule).fix == ""


def test_a_flag_from_before_an_edit_changes_nothing():
    stale = flag_of(question("Noble? | *neon | tin | iron | none of these"), "none-of-the-above")
    with pytest.raises(StudioError, match="no automatic fix"):
        apply_fix(question("Noble? | *neon | tin | iron | lead"), stale)
