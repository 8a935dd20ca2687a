"""Options that speak of other options, and so must not be shuffled."""

import re
from collections.abc import Sequence
from functools import cache

from mcq_studio.languages import LANGUAGES, get_language
from mcq_studio.quality.phrases import searchable, whole_words
from mcq_studio.question import Question

ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")
# Each way of labelling options or statements, in order.
LABEL_SERIES = (tuple("abcdefgh"), ROMAN, tuple("12345678"), ("الف", "ب", "ج", "د"))
_LABELS = frozenset(label for series in LABEL_SERIES for label in series)
_LABEL_SEPARATOR = re.compile(r"[\s,;+()]+|(?<!&)&(?!&)|\.(?!\d)")
_JOINED = re.compile(r"[&+]|,\s|[^\W\d],|,\d,")


def depends_on_order(question: Question) -> bool:
    """True if an option says "all of the above", "both A and C" or the like, in any supported language."""
    texts = [searchable(option.text).strip() for option in question.options]
    # Generous, because leaving options unshuffled does no harm.
    points_back = _in_any_language("option_references").search
    return any(
        catch_all(text) or points_back(text) or names_options(texts, i) for i, text in enumerate(texts)
    )


def catch_all(text: str) -> str:
    """Which kind of "... of the above" a searchable option is: "all", "none", "both" or ""."""
    for kind in ("none", "all", "both"):
        if _in_any_language(f"{kind}_of_the_above").fullmatch(text.rstrip(".! ")):
            return kind
    return ""


def labels_in(text: str) -> list[str]:
    """The labels of a searchable option that holds nothing else: "both a and c" gives ["a", "c"]."""
    words = [word for word in _LABEL_SEPARATOR.split(text) if word]
    joiners = _label_words()
    if not all(word in _LABELS or word in joiners for word in words):
        return []
    labels = [word for word in words if word in _LABELS and word not in joiners]
    # "I" is also the Polish "and": it is a label only among Roman numerals, and not between two of them.
    if set(labels) <= set(ROMAN):
        labels += [
            word for at, word in enumerate(words) if word in joiners & _LABELS and not _joins(words, at)
        ]
    return labels if len(labels) < len(words) or len(labels) == 1 or _JOINED.search(text) else []


def names_options(texts: Sequence[str], index: int) -> bool:
    """True for "A and C" among ordinary options, but not among "A and D", "B and C" (vitamins, say)."""
    labels = set(labels_in(texts[index]))
    if len(labels) < 2:
        return False
    ordinary = sum(not labels_in(text) and not text.lstrip()[:1].isdigit() for text in texts)
    return ordinary >= len(labels) and any(labels <= set(series[: len(texts)]) for series in LABEL_SERIES)


def _joins(words: list[str], place: int) -> bool:
    return 0 < place < len(words) - 1 and words[place - 1] in _LABELS and words[place + 1] in _LABELS


@cache
def _in_any_language(name: str) -> re.Pattern[str]:
    return whole_words(
        each for code in LANGUAGES for each in get_language(code).section("flaws").get(name, ())
    )


@cache
def _label_words() -> frozenset[str]:
    lists = (get_language(code).section("flaws").get("label_words", "") for code in LANGUAGES)
    return frozenset(" ".join(lists).split())
