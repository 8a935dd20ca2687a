"""Read options as amounts, so that they can be compared and put in order."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from mcq_studio.languages import Language
from mcq_studio.quality.phrases import searchable, word_list

_SUPERSCRIPTS = re.compile("[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_RAISED = str.maketrans("⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "-+0123456789")
_NUMBER = re.compile(
    r"""(?<![\w.,^])(?<!\^-)(?<![^\W\d]-)
    (?P<sign>(?<![\d%°]\ )(?<![%°])-|\+)?[$€£]?
    (?P<digits>\d{1,3}(?:\ \d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+)
    (?:\ ?/\ ?(?P<divisor>\d+)
     |(?:\ ?[x×*·]\ ?10\ ?(?:\^|\*\*|(?=[-1-9]))|e)[({]?(?P<exponent>[-+]?\d{1,2})(?!\d)[)}]?
     |\^[({]?(?P<power>[-+]?\d{1,2})(?!\d)[)}]?)?""",
    re.VERBOSE,
)
_ROMAN = re.compile(r"(?<![\w-])(?=[IVX])(X{0,2})(IX|IV|V?I{0,3})(?![\w-])")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TOKEN = re.compile(r"[^\W\d_]+|[#=*/^+:√π]")
_RANGE = re.compile(r"#[^#,;]{0,12}#")
_LONGEST = 200
_UNIT_LETTERS = 3  # Enough to tell units apart, and the same for "mol" and "moles".
_METRIC_SCALES = {
    prefix + unit: factor
    for prefix, factor in {"n": 1e-9, "µ": 1e-6, "μ": 1e-6, "m": 1e-3, "c": 1e-2, "": 1.0, "k": 1e3}.items()
    for unit in "glmj"
}


class Amount(NamedTuple):
    values: tuple[float, ...]
    frame: tuple[str, ...]  # The starts of the words round the numbers: unit and wording.
    is_exact: bool  # No "about" or "more than".


def ordering_values(texts: Sequence[str], language: Language) -> list[float] | None:
    """One value for each text, if they are all amounts of one kind."""
    amounts = read_amounts(texts, language)
    if not amounts:
        return None
    columns = list(zip(*(amount.values for amount in amounts), strict=False))
    varying = [column for column in columns if len(set(column)) > 1]
    return list(varying[0]) if len(varying) == 1 else None


def read_amounts(texts: Sequence[str], language: Language) -> list[Amount]:
    """The texts as amounts of one kind; an empty list if they are not."""
    amounts = []
    for text in texts:
        amount = _read_amount(text, language) if len(text) <= _LONGEST else None
        if not amount:
            return []
        amounts.append(amount)
    frames = {amount.frame for amount in amounts if amount.frame}  # People leave a unit out here and there.
    return amounts if len(frames) <= 1 and len({len(amount.values) for amount in amounts}) == 1 else []


def _read_amount(text: str, language: Language) -> Amount | None:
    text = _SUPERSCRIPTS.sub(lambda raised: "^" + raised[0].translate(_RAISED), text)
    if not any(map(str.isdigit, text)):
        text = _ROMAN.sub(lambda roman: str(10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2])), text)
    text = searchable(text)
    values = [_value(number, language) for number in _NUMBER.finditer(text)]
    text = _NUMBER.sub("#", text)
    tokens = _TOKEN.findall(text)
    if not values and len(tokens) <= 3:
        values = [_number_words(language)[token] for token in tokens if token in _number_words(language)]
        tokens = [token for token in tokens if token not in _number_words(language)]
    if not values or None in values:
        return None
    numbers = [value for value in values if value is not None]
    qualifiers, scales = word_list(language, "amount_words"), _scales(language)
    is_range = len(numbers) == 2 and _is_range(text, qualifiers)
    unit = next((token for token in tokens if token in scales), "")
    scale = scales.get(unit, 1)
    rest = (token for token in tokens if token not in ("#", unit) and token not in qualifiers)
    frame = tuple(token[:_UNIT_LETTERS] for token in rest)
    is_exact = not is_range and qualifiers.isdisjoint(tokens) and not set(text) & set("<>≤≥~≈")
    if is_range:
        return Amount((scale * sum(numbers) / 2,), tuple(dict.fromkeys(frame)), is_exact)
    return Amount((scale * numbers[0], *numbers[1:]), frame, is_exact)


def _is_range(text: str, qualifiers: frozenset[str]) -> bool:
    between = _RANGE.search(text)
    return bool(between and ("-" in between[0] or not qualifiers.isdisjoint(_TOKEN.findall(between[0]))))


def _value(number: re.Match[str], language: Language) -> float | None:
    """None for a date, a version or an address, which only look like numbers."""
    digits = _with_decimal_point(number["digits"].replace(" ", ""), language)
    try:
        value = float(digits) ** int(number["power"] or 1) * 10.0 ** int(number["exponent"] or 0)
        return (-value if number["sign"] == "-" else value) / int(number["divisor"] or 1)
    except (ValueError, ArithmeticError):
        return None


def _with_decimal_point(digits: str, language: Language) -> str:
    """The language decides only what "1,500" is; "1,5" and "1.500,25" are clear in any."""
    grouping = "." if language.section("flaws").get("decimal_comma") else ","
    for mark in (".", ","):
        groups = re.fullmatch(rf"[1-9]\d{{0,2}}((?:[{mark}]\d{{3}})+)([^{mark}\d]\d+)?", digits)
        if groups and (mark == grouping or groups[2] or len(groups[1]) > 4):
            return digits.replace(mark, "").replace(",", ".")
    return digits.replace(",", ".")


@cache
def _number_words(language: Language) -> dict[str, float]:
    counted = language.section("flaws").get("number_words", "").split()
    return {word: value for value, words in enumerate(counted) for word in words.split("/")}


@cache
def _scales(language: Language) -> dict[str, float]:
    table = language.section("flaws").get("scales", {})
    return _METRIC_SCALES | {word: factor for words, factor in table.items() for word in words.split()}
