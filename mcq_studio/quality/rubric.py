"""The rubric of López de Lacalle et al.: six aspects, an index of 0 to 3, and a set's score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mcq_studio.question import RUBRIC_ASPECTS, Question

USABLE = 3

_RULES_BY_ASPECT = {
    "answerable": ("unsupported-key",),
    "complete": ("unclear", "unfocused-stem", "refers-to-text"),
    "grammatical": ("grammar-cue", "wrong-language"),
    "suitable": ("guessable", "padding"),
    "plausible": (
        "implausible-distractor",
        "too-few-options",
        "duplicate-option",
        "long-key",
        "uneven-options",
        "word-echo",
        "logical-cue",
        "convergence",
        "absolute-term",
    ),
    "right-key": ("no-key", "several-keys"),
}
# The other rules are advice on style, which the rubric does not grade.
ASPECT_OF_RULE = {rule: aspect for aspect, rules in _RULES_BY_ASPECT.items() for rule in rules}


@dataclass(frozen=True)
class Grade:
    failed: tuple[str, ...]  # The aspects that are not met, in the order of RUBRIC_ASPECTS.
    by_teacher: bool = False

    @property
    def index(self) -> int:
        return 0 if "answerable" in self.failed else max(1, USABLE - len(self.failed))


def estimate(question: Question) -> Grade:
    """What the flags of rules and models suggest. An aspect that no check has looked at counts as met."""
    flags = (flag for flag in question.flags if flag.by != "teacher" and flag.rule not in question.dismissed)
    return Grade(_in_order(ASPECT_OF_RULE.get(flag.rule) for flag in flags))


def verdict(question: Question, accepted: bool = False) -> Grade | None:
    """The teacher's own grade; None until she has accepted the question or marked a defect."""
    failed = _in_order(flag.rule for flag in question.flags if flag.by == "teacher")
    return Grade(failed, by_teacher=True) if failed or accepted else None


def grade(question: Question, accepted: bool = False) -> Grade:
    """Her verdict where there is one, else the estimate."""
    return verdict(question, accepted) or estimate(question)


def set_score(grades: Sequence[Grade]) -> float | None:
    """The set's share of the highest possible index, from 0 to 1; None for an empty set."""
    return sum(each.index for each in grades) / (USABLE * len(grades)) if grades else None


def aspect_shares(grades: Sequence[Grade]) -> dict[str, float | None]:
    """The share that meets each aspect: answerability of all questions, the others of the answerable."""
    answerable = [each for each in grades if each.index]
    shares = {}
    for aspect in RUBRIC_ASPECTS:
        judged = grades if aspect == "answerable" else answerable
        shares[aspect] = sum(aspect not in each.failed for each in judged) / len(judged) if judged else None
    return shares


def _in_order(aspects: Iterable[str | None]) -> tuple[str, ...]:
    failed = set(aspects)
    return tuple(aspect for aspect in RUBRIC_ASPECTS if aspect in failed)
