"""How a question is answered and marked. Weights are percentages of its points."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from mcq_studio.errors import StudioError
from mcq_studio.question import Option, Question

ROUNDING = 0.05  # People type a third as 33.3 or 33.33.
TRUE_FALSE = ("True", "False")


def keeps_order(question: Question) -> bool:
    """Whether the options must be shown in the order in which they are written."""
    from mcq_studio.quality.option_order import depends_on_order

    return not question.shuffle or question.kind == "true-false" or depends_on_order(question)


def is_plain_true_false(question: Question) -> bool:
    """Whether an LMS's own true/false type, whose options have no text of ours, shows the same question."""
    return (
        question.kind == "true-false"
        and tuple(option.text for option in question.options) == TRUE_FALSE
        and sorted(weights(question)) == [0, 100]
    )


def takes_several(question: Question) -> bool:
    """Whether students tick boxes. If each key alone earns 100%, they still pick one option."""
    keys = [option for option in question.options if option.correct]
    return len(keys) > 1 and any(key.weight != 100 for key in keys)


def weights(question: Question) -> list[float]:
    """Keys share the points. Where students tick boxes, wrong options share a penalty that cancels them."""
    keys = [option.weight for option in question.options if option.correct]
    share = (100 - sum(weight or 0 for weight in keys)) / max(keys.count(None), 1)
    penalty = -100 / max(len(question.options) - len(keys), 1) if takes_several(question) else 0.0
    return [
        option.weight if option.weight is not None else share if option.correct else penalty
        for option in question.options
    ]


def has_own_weights(question: Question) -> bool:
    """Whether the marking says more than which options are keys."""
    if all(option.weight is None for option in question.options):
        return False
    usual = Question("", without_weights(question.options))
    pairs = zip(weights(question), weights(usual), strict=True)
    return any(abs(own - default) > ROUNDING for own, default in pairs)


def check_weights(question: Question) -> None:
    pairs = list(zip(question.options, weights(question), strict=True))
    several = takes_several(question)
    if any(abs(weight) > 100 for _, weight in pairs):
        raise StudioError("It has a weight beyond 100%.")
    if any(weight <= 0 for option, weight in pairs if option.correct):
        raise StudioError("One of its keys earns nothing.")
    if any(weight > 0 if several else weight == 100 for option, weight in pairs if not option.correct):
        raise StudioError("An option earns as a key does, but is not marked as one.")
    earned = [weight for option, weight in pairs if option.correct]
    best = sum(earned) if several else max(earned)
    if abs(best - 100) > ROUNDING * len(earned):
        raise StudioError(f"The right answer earns {decimal(best)}% of the points, not 100%.")


def mark_by_weights(options: Sequence[Option], *, several: bool) -> tuple[Option, ...]:
    """Find the keys of options that were read with weights, and forget weights that say nothing more."""
    earned = [round(option.weight or 0.0, 5) for option in options]
    best = max(earned, default=0)
    marked = tuple(
        Option(option.text, weight > 0 and (several or weight == best), option.feedback, weight)
        for option, weight in zip(options, earned, strict=True)
    )
    return marked if has_own_weights(Question("", marked)) else without_weights(marked)


def without_weights(options: Sequence[Option]) -> tuple[Option, ...]:
    return tuple(Option(option.text, option.correct, option.feedback) for option in options)


def with_outcome_feedback(options: Sequence[Option], if_right: str, if_wrong: str) -> tuple[Option, ...]:
    """Feedback for any right or any wrong answer, moved to the options that bring it up."""

    def extended(option: Option) -> Option:
        extra = if_right if option.correct else if_wrong
        return replace(option, feedback=f"{option.feedback}\n{extra}".lstrip("\n")) if extra else option

    return tuple(map(extended, options))


def decimal(number: float) -> str:
    """Five decimals at most, which is what Moodle needs to know a third."""
    return f"{number:.5f}".rstrip("0").rstrip(".")


def read_number(text: str, what: str) -> float:
    try:
        number = float(re.sub("[,٫．]", ".", text))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise StudioError(f"Its {what} “{text[:40]}” is not a number.")
    return number
