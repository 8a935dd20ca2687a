"""Flaws of numeric options."""

import math
from collections.abc import Iterator

from mcq_studio.quality.amounts import ordering_values, read_amounts
from mcq_studio.quality.rules.item import Finding, Item

_FEWEST_TO_ORDER = 3


def unordered_numbers(item: Item) -> Iterator[Finding]:
    values = list(option_values(item).values())
    if values not in (sorted(values), sorted(values, reverse=True)):
        yield Finding("unordered-numbers")


def option_values(item: Item) -> dict[int, float]:
    """The value of each numeric option, if three or more are. A "cannot be determined" may follow them."""
    if any(len(labels) > 1 for labels in item.labels):  # "I and II" is no range.
        return {}
    indexes = list(item.answers)
    while len(indexes) >= _FEWEST_TO_ORDER:
        if values := ordering_values(_as_typed(item, indexes), item.language):
            return dict(zip(indexes, values, strict=True))
        if len(indexes) <= len(item.answers) - 2 or any(map(str.isdigit, item.texts[indexes.pop()])):
            break
    return {}


def equal_numbers(item: Item) -> Iterator[Finding]:
    """A half beside 0.5. Not 2.50 beside 2.5, where the question may be about significant figures."""
    if item.key is None or not any("/" in text for text in item.texts):
        return
    amounts = dict(
        zip(item.answers, read_amounts(_as_typed(item, item.answers), item.language), strict=False)
    )
    key = amounts.get(item.key)
    if not key or not key.is_exact or len(key.values) > 1:
        return
    for index in item.distractors:
        is_other_notation = ("/" in item.texts[index]) != ("/" in item.texts[item.key])
        if (
            is_other_notation
            and amounts[index].is_exact
            and math.isclose(amounts[index].values[0], key.values[0])
        ):
            yield Finding("several-keys", index, item.whole_option(index))


def _as_typed(item: Item, indexes: list[int]) -> list[str]:
    """With their capitals, which Roman numerals need, but without a typed label."""
    starts = {index: len(item.texts[index]) - len(item.texts[index].lstrip()) for index in indexes}
    return [item.question.options[index].text[start:] for index, start in starts.items()]
