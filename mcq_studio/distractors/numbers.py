"""Wrong numbers, dates and units, written just as the right one is."""

import random
import re
from decimal import Decimal
from functools import cache

from mcq_studio.distractors.grammar import Grammar

NUMBER = re.compile(r"(?<![^\W\d])(?<![\d.,])\d+(?:[.,٫٬]\d+|[ \u00a0\u202f]\d{3}\b)*")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,٬ \u00a0\u202f])\d{3}(?:\1\d{3})*")
_SHARE = re.compile(r"[%٪]|percent|por ciento|procent|درصد")
_YEARS = range(1000, 2101)
_NEWEST_YEAR = 2024
_NEWEST_SOLAR_YEAR = 1403
_SOLAR_YEAR = re.compile(r"۱[۲۳][۰-۹]{2}(?![۰-۹]| (?:میلادی|م\b))|۱۴۰[۰-۳]")
_DECADE = re.compile(r"0['’]?s|d[eé]cad|años|lata|دهه")
_CENTURY = re.compile(r"centur|siglo|wiek|mende|قرن|سده")
_SPAN = re.compile(r"(\d{4})(?: ?[-–] ?| \w{1,5} )(\d{4})")
_FACTORS = ("0.4", "0.5", "0.6", "0.7", "0.8", "1.2", "1.35", "1.5", "1.75", "2")
_WANTED = 6


def number_value(text: str) -> Decimal | None:
    """The first number in the text, in any script and with either decimal mark."""
    found = NUMBER.search(text)
    if not found:
        return None
    whole, decimals = _split(found[0])
    return Decimal(f"{int(whole)}.{decimals}")


def changed_numbers(key: str) -> list[str]:
    """The key with other numbers. It is the lowest as often as the highest, so that order tells nothing."""
    numbers = NUMBER.findall(key)
    if not numbers or max(map(len, numbers)) > 18:
        return []
    is_range = len(numbers) == 2 and not _is_year(numbers[0]) and not _is_year(numbers[1])
    chosen = [number for number in numbers if _is_year(number)] or (numbers if is_range else numbers[-1:])
    chance = random.Random(key)
    changes = _changes(chosen, key, chance)
    changed = [_replaced(key, change) for change in changes]
    return [text for text in dict.fromkeys(changed) if text != key][:_WANTED]


def is_in_span(text: str, key: str, source: str) -> bool:
    """Whether a year lies in a span of the source that the key begins or ends."""
    year, own = number_value(text), number_value(key)
    spans = [(int(first), int(last)) for first, last in _SPAN.findall(source)] if year and own else []
    return any(own in (first, last) and first <= (year or 0) <= last for first, last in spans)


def changed_series(key: str, grammar: Grammar, stem: str = "") -> list[str]:
    """The key with another month, unit, place or number word: its neighbours in their series."""
    # Tehran is a city and a province. A stem that asks for one by name settles it.
    cues = grammar.data.get("series_cues", {})
    asked = [grammar.data["macros"][name].split("|") for name, words in cues.items() if words in stem]
    for pattern, members in sorted(_series(grammar), key=lambda each: each[1] not in asked):
        if found := pattern.search(key):
            at = [member.lower() for member in members].index(found[0].lower())
            # The key must not always be in the middle.
            centre = at + random.Random(key).uniform(-2, 2)
            others = sorted(set(range(len(members))) - {at}, key=lambda other: abs(other - centre))
            return [key[: found.start()] + members[other] + key[found.end() :] for other in others[:_WANTED]]
    return []


def in_series(text: str, grammar: Grammar) -> bool:
    return any(text in members or text.lower() in members for _, members in _series(grammar))


@cache
def _series(grammar: Grammar) -> list[tuple[re.Pattern[str], list[str]]]:
    """Words in small letters also match with a capital. Symbols and names match only as they are."""
    listed = [
        grammar.data["macros"][each[1:]] if each[0] == "@" else each
        for each in (*grammar.data.get("families", ()), *grammar.data.get("series", ()))
    ]
    return [
        (
            re.compile(rf"(?<![\w\u200c-])(?:{each})(?![\w\u200c-])", re.I if each.islower() else 0),
            each.split("|"),
        )
        for each in listed
    ]


def _ceiling(key: str) -> int:
    """What a share, an angle, a century or a year of the Iranian calendar stays below; else 0."""
    if _CENTURY.search(key):
        return 22
    if _SOLAR_YEAR.match(key):
        return _NEWEST_SOLAR_YEAR + 1
    return 100 if _SHARE.search(key) else 180 if key.endswith("°") else 0


def _replaced(key: str, change: dict[str, str]) -> str:
    return NUMBER.sub(lambda found: change.get(found[0], found[0]), key)


def _changes(numbers: list[str], key: str, chance: random.Random) -> list[dict[str, str]]:
    values = [number_value(number) or Decimal() for number in numbers]
    ceiling = _ceiling(key)
    lower: list[dict[str, str]] = []
    higher: list[dict[str, str]] = []
    for row in _other_values(values, _is_year(numbers[0]), key, chance):
        if min(row) > 0 and not max(row) >= ceiling >= max(values):
            change = {number: _written(value, number) for number, value in zip(numbers, row, strict=True)}
            if len(set(change.values())) == len(change) and change not in lower + higher:
                (lower if row[0] < values[0] else higher).append(change)
    below = chance.randint(0, 3)
    return lower[:below] + higher[: 3 - below] + lower[below:] + higher[3 - below :]


def _other_values(
    values: list[Decimal], is_year: bool, key: str, chance: random.Random
) -> list[list[Decimal]]:
    first = values[0]
    if is_year:
        step = 10 if first % 100 == 0 or _DECADE.search(key) else chance.randint(2, 4)
        shifts = [step * times for times in (-1, 1, -2, 2, -3, 3, -4, -5)]
        latest = max(*values, Decimal(_NEWEST_YEAR))
        return [[value + shift for value in values] for shift in shifts if max(values) + shift <= latest]
    if (first <= 12 or _CENTURY.search(key)) and first == int(first) and len(values) == 1:
        return [[first + shift] for shift in (-1, 1, -2, 2, -3, 3, 4, 5, -4) if first + shift > 1]
    is_power_of_two = first == int(first) and int(first).bit_count() == 1
    factors = (
        ["0.5", "2", "0.25", "4", "0.125", "8"] if is_power_of_two else chance.sample(_FACTORS, len(_FACTORS))
    )
    return [[_as_round(value * Decimal(factor), value) for value in values] for factor in factors]


def _as_round(value: Decimal, model: Decimal) -> Decimal:
    """A key that is rounder, or less round, than the other options would stand out."""
    digits = len(model.normalize().as_tuple().digits)
    if digits < len(str(int(model))):
        return round(value, max(digits, 2) - 1 - value.adjusted())
    return value


def _is_year(number: str) -> bool:
    return number.isdigit() and int(number) in _YEARS and int(number).bit_count() > 1


def _split(number: str) -> tuple[str, str]:
    """The digits before and after the decimal mark."""
    parts = re.split(r"\D", number)
    if len(parts) == 1 or _GROUPED.fullmatch(number):
        return "".join(parts), ""
    return "".join(parts[:-1]), parts[-1]


def _written(value: Decimal, model: str) -> str:
    """With the model's digits, marks and number of decimals."""
    marks, decimals = re.findall(r"\D", model), len(_split(model)[1])
    decimal_mark = marks.pop() if decimals else ""
    zero = ord(model[0]) - int(model[0])
    table = {ord(","): "".join(marks[:1]), ord("."): decimal_mark}
    return f"{value:,.{decimals}f}".translate(table | {ord(str(n)): chr(zero + n) for n in range(10)})
