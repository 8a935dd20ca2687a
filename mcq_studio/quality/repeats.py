"""Find a question that asks what an earlier one asks, without comparing every pair."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from mcq_studio.languages import Language
from mcq_studio.quality.option_order import catch_all
from mcq_studio.quality.phrases import language_of, topic_stems, word_list
from mcq_studio.question import Question

Label = TypeVar("Label")

_WORDS_ADDED = 0.6  # The least overlap where one text only adds words to the other...
_WORDS_CHANGED = 0.75  # ...and where each has words of its own.
_MOST_CANDIDATES = 40  # For each word. It bounds the work on a bank of look-alike questions.
# Numbers, operators and single letters: "2 + 3" is not "2 * 3", nor "vitamin A" "vitamin C".
_FIGURES = re.compile(r"\d+|[+*/^=<>×÷#&|%]|(?<![^\W\d])-|\b[b-hj-np-rtvx]\b")


class _Fingerprint(NamedTuple):
    exact: tuple[Hashable, ...]  # Any one of these in common makes a repeat.
    group: Hashable  # What two questions must share before their words are compared.
    stem: frozenset[str]
    key: frozenset[str]


class RepeatIndex(Generic[Label]):
    """Questions repeat each other if their stems and keys say the same, whatever their distractors."""

    def __init__(self) -> None:
        self._exact: dict[Hashable, Label] = {}
        self._by_word: dict[Hashable, list[tuple[_Fingerprint, Label]]] = defaultdict(list)

    def add(self, question: Question, label: Label) -> None:
        """`label` is what `find` gives back: an id, or the question itself."""
        entry = _fingerprint_of(question)
        for exact in entry.exact:
            self._exact.setdefault(exact, label)
        for word in entry.stem:
            self._by_word[entry.group, word].append((entry, label))

    def find(self, question: Question) -> Label | None:
        """The label of an added question that this one repeats, or None."""
        entry = _fingerprint_of(question)
        for exact in entry.exact:
            if exact in self._exact:
                return self._exact[exact]
        # A repeat shares most words, so it must hold at least one of the few rarest.
        lists = sorted((self._by_word.get((entry.group, word), []) for word in sorted(entry.stem)), key=len)
        for candidates in lists[: len(lists) - math.ceil(_WORDS_ADDED * len(lists)) + 1]:
            for other, label in candidates[-_MOST_CANDIDATES:]:
                if _are_alike(entry.stem, other.stem) and _keys_agree(entry.key, other.key):
                    return label
        return None


def _are_alike(one: frozenset[str], other: frozenset[str]) -> bool:
    shared = len(one & other)
    needed = _WORDS_ADDED if shared == min(len(one), len(other)) else _WORDS_CHANGED
    return shared >= needed * len(one | other)


def _keys_agree(one: frozenset[str], other: frozenset[str]) -> bool:
    return one <= other or other <= one or _are_alike(one, other)


def _fingerprint_of(question: Question) -> _Fingerprint:
    options = frozenset(option.text for option in question.options)
    return _fingerprint(question.stem, question.keys, options, language_of(question))


@lru_cache(maxsize=8)  # Callers add the question that they have just looked for.
def _fingerprint(
    stem: str, keys: tuple[str, ...], options: frozenset[str], language: Language
) -> _Fingerprint:
    stem = re.sub(r"_+", "_", language.fold(stem)).strip("¿?؟.: ")
    key = " ".join(sorted(language.fold(text).rstrip(".") for text in keys))
    exact: list[Hashable] = [(stem, frozenset(map(language.fold, options)))]
    if catch_all(key):  # The answer lies in the other options.
        key = " ".join(sorted(map(language.fold, options)))
    exact.append((stem, key))
    key_stems = frozenset(topic_stems(key, language))
    negated = not word_list(language, "negators").isdisjoint(language.words(f"{stem} {key}"))
    longest = max(sorted(key_stems), key=len, default=key)
    group = (longest, negated, tuple(_FIGURES.findall(stem)), tuple(_FIGURES.findall(key)))
    # Under a key such as "true", one changed word makes another question: only the exact tests apply.
    words = frozenset(topic_stems(stem, language) if key_stems else ())
    return _Fingerprint(tuple(exact), group, words, key_stems)
