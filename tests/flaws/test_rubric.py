import pytest

from flaw_questions import question
from mcq_studio.quality.rubric import Grade, aspect_shares, estimate, grade, set_score, verdict
from mcq_studio.question import Flag


def flagged(*rules, teacher=(), **fields):
    flags = [Flag(rule, "") for rule in rules] + [Flag(aspect, "", by="teacher") for aspect in teacher]
    return question("Noble? | *neon | tin | iron", flags=tuple(flags), **fields)


@pytest.mark.parametrize(
    ("rules", "index"),
    [
        ((), 3),
        (("gap-in-stem", "negative-stem"), 3),
        (("long-key", "word-echo"), 2),
        (("long-key", "several-keys"), 1),
        (("long-key", "several-keys", "unclear"), 1),
        (("unsupported-key",), 0),
    ],
)
def test_the_estimate_counts_aspects_not_flags(rules, index):
    assert estimate(flagged(*rules)).index == index


def test_a_dismissed_flag_does_not_count():
    assert estimate(flagged("unclear", dismissed=("unclear",))).index == 3


def test_the_teacher_wins_and_the_estimate_stays_apart():
    asked = flagged("unsupported-key", teacher=("grammatical",))
    assert estimate(asked) == Grade(("answerable",))
    assert grade(asked) == Grade(("grammatical",), by_teacher=True)


def test_accepting_is_a_verdict():
    asked = flagged("long-key")
    assert verdict(asked) is None
    assert (grade(asked).index, grade(asked, accepted=True).index) == (2, 3)


def test_a_sets_figures():
    grades = [Grade(()), Grade(("plausible",)), Grade(("answerable", "plausible")), Grade(())]
    assert set_score(grades) == pytest.approx(8 / 12)
    assert aspect_shares(grades)["answerable"] == pytest.approx(3 / 4)
    assert aspect_shares(grades)["plausible"] == pytest.approx(2 / 3)
    assert set_score([]) is None
