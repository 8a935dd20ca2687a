import random
from dataclasses import replace
from pathlib import Path

import pytest

from flaw_questions import question
from mcq_studio.languages import LANGUAGES, get_language
from mcq_studio.quality.categories import categorize
from mcq_studio.quality.fixes import apply_fix
from mcq_studio.quality.flaws import find_flaws, flag_questions
from mcq_studio.quality.option_order import depends_on_order
from mcq_studio.question import Flag, Option, Question


def read_cases(code):
    lines = (Path(__file__).parent / "cases" / f"{code}.txt").read_text("utf-8").splitlines()
    return [(code, line[0] == "+", *line[2:].split(": ", 1)) for line in lines if not line.startswith("#")]


CASES = [case for code in LANGUAGES for case in read_cases(code)]


def rules(asked):
    return [flag.rule for flag in find_flaws(asked)]


@pytest.mark.parametrize(("code", "is_hit", "rule", "line"), CASES)
def test_hits_and_near_misses(code, is_hit, rule, line):
    assert (rule in rules(question(line, code))) == is_hit


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_rule_has_a_hit_and_a_near_miss_in_every_language(code):
    expected = {(is_hit, rule) for _, _, rule, _ in CASES for is_hit in (True, False)}
    assert {(is_hit, rule) for _, is_hit, rule, _ in read_cases(code)} == expected


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_question_that_names_no_language_gets_the_same_flags(code):
    lines = [line for _, _, rule, line in read_cases(code) if rule == "negative-stem"]
    assert [rules(question(line, "")) for line in lines] == [rules(question(line, code)) for line in lines]


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_message_is_translated_with_the_same_blanks(code):
    def blanks(language):
        messages = get_language(language).section("flaw_messages")
        return {name: ("{words}" in text, "{most}" in text) for name, text in messages.items()}

    assert blanks(code) == blanks("en")


def test_messages_come_in_the_language_asked_for_or_else_english():
    asked = question("Which is not a metal? | *neon | iron | tin")
    assert "invierte" in find_flaws(asked, messages_in="es")[0].message
    assert find_flaws(asked, messages_in="fr") == find_flaws(asked)


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("en", "Which city of İzmir's coast is NOT a port? | *Kula | Foça | Urla", "NOT"),
        ("en", "What do metals do? | a) *expand | b) never melt | c) shrink", "never"),
        ("eu", "Proteinen osagaiak ________ dira. | *aminoazidoak | glukosa | ura", "dira"),
        ("fa", "کدام‌یک در آب حل نمی‌شود؟ | *روغن | نمک | شکر", "نمی‌شود"),
    ],
)
def test_a_flag_points_at_the_words_as_typed(code, line, words):
    asked = question(line, code)
    flag = next(flag for flag in find_flaws(asked) if flag.span)
    text = asked.stem if flag.option is None else asked.options[flag.option].text
    assert text[slice(*flag.span)] == words
    assert words in flag.message


def test_a_declared_gap_gets_only_a_hint():
    (flag,) = find_flaws(question("The ____ pumps blood. | *heart | liver | lung", kind="gap-fill"))
    assert flag.message.startswith("Hint")


def test_an_unsupported_language_gets_the_rules_that_need_no_words():
    assert rules(question("Combien de pattes a la fourmi ? | 8 | 4 | *6", "fr")) == ["unordered-numbers"]


def test_flagging_again_renews_the_rules_and_keeps_the_rest():
    kept = (Flag("unclear", "?", by="model"), Flag("suitable", "trivia", by="teacher"))
    asked = question("Which is not a metal? | *neon | iron | tin", flags=(Flag("no-key", "stale"), *kept))
    (flagged,) = flag_questions([asked])
    assert [flag.rule for flag in flagged.flags] == ["negative-stem", "unclear", "suitable"]
    assert flag_questions([flagged]) == [flagged]


def test_dismissed_rules_stay_away():
    asked = question("Which is not a metal? | *neon | iron | tin")
    dismissed = replace(asked, dismissed=("negative-stem", "duplicate-question"))
    flagged = flag_questions([asked, asked, dismissed])
    assert [len(each.flags) for each in flagged] == [1, 2, 0]


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ("None of the above", True),
        ("Both A and B", True),
        ("The first two of the above", True),
        ("Todas las anteriores", True),
        ("هیچ‌کدام از موارد بالا", True),
        ("above the knee", False),
        ("vitamins A and B", False),
    ],
)
def test_options_that_depend_on_their_order(last, expected):
    assert depends_on_order(question(f"Which? | *neon | argon | {last}", "")) == expected


def test_any_text_gives_flags_that_point_inside_it_and_fixes_that_keep_the_key():
    chooser = random.Random(0)
    pieces = [word for *_, line in CASES for word in line.split()]
    pieces += ["", "\n", "İ", "ß", "1/0", "9e99", "0^-1", "1.2.3", "²", "____", "{words}", "a) ", "9" * 400]

    def text():
        return " ".join(chooser.choices(chooser.choice([pieces, pieces[-13:]]), k=chooser.randrange(5)))

    for _ in range(1500):
        options = tuple(Option(text(), chooser.random() < 0.3) for _ in range(chooser.randrange(6)))
        asked = Question(text(), options, language=chooser.choice(["", "fr", *LANGUAGES]), spares=(text(),))
        for flag in flag_questions([categorize(asked)])[0].flags:
            flagged = asked.stem if flag.option is None else options[flag.option].text
            assert flag.span is None or 0 <= flag.span[0] <= flag.span[1] <= len(flagged)
            assert "\n" not in flag.message
            if flag.fix:
                assert sorted(apply_fix(asked, flag).keys) == sorted(asked.keys)
