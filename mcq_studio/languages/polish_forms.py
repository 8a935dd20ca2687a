"""Polish word forms, by Morfeusz. Where it is not installed, no word has a reading and nothing is inflected.

Features are the values of Morfeusz's tags: "sg", "acc", "m1" (masculine personal), "perf", "sec" and so on.
"""

import threading
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

CASES = frozenset({"nom", "gen", "dat", "acc", "inst", "loc", "voc"})
NUMBERS = frozenset({"sg", "pl"})
GENDERS = frozenset({"m1", "m2", "m3", "f", "n"})
PERSONS = frozenset({"pri", "sec", "ter"})
NOUNS = frozenset({"subst", "ger"})
ADJECTIVES = frozenset({"adj", "ppas", "pact"})

_RARE_LABELS = ("daw.", "przest.", "arch.", "rzad.", "pot.", "gwar.", "reg.", "środ.")
_LOCK = threading.Lock()  # A Morfeusz instance must not serve two threads at once.


@dataclass(frozen=True)
class Reading:
    """One way to understand a word. A form that serves several cases or genders has them all as features."""

    word: str
    entry: str  # the lemma, with the mark that tells homonyms apart: "kierownik:Sm1"
    part: str  # of speech
    features: frozenset[str]
    proper: bool
    rare: bool
    prefix: str = ""  # what stays unchanged in front: the "e-" of "e-faktura"

    @property
    def lemma(self) -> str:
        return self.entry.partition(":")[0]

    def has(self, *features: str) -> bool:
        return self.features.issuperset(features)


def available() -> bool:
    return _morfeusz() is not None


@lru_cache(maxsize=20_000)
def readings(word: str) -> tuple[Reading, ...]:
    """The readings of one word: everyday ones first, then rare ones and names. Empty if it is unknown."""
    prefix, hyphen, tail = word.rpartition("-")
    found = _analyse(word)
    if not found and prefix and tail:
        found = [replace(reading, prefix=prefix + hyphen) for reading in _analyse(tail)]
    return tuple(sorted(found, key=lambda reading: (reading.proper, reading.rare)))


def inflect(reading: Reading, *features: str) -> str | None:
    """The word in another case, number, gender or person, all else kept. None if it has no such form."""
    if reading.has(*CASES):
        return reading.prefix + reading.word
    wanted = set(reading.features) - {"col", "ncol"}
    for category in (CASES, NUMBERS, GENDERS, PERSONS):
        shared = category & reading.features
        wanted -= category
        # Syncretic features are grouped differently from form to form, so only one of them is asked for.
        wanted.update(category.intersection(features) or sorted(shared)[:1])
    return _form(reading, reading.part, wanted)


def infinitive(reading: Reading) -> str | None:
    return _form(reading, "inf", set())


def _form(reading: Reading, part: str, wanted: set[str]) -> str | None:
    forms = [form for form in _generate(reading.entry) if form.part == part and form.has(*wanted)]
    if not forms:
        return None
    if any(form.word.lower() == reading.word.lower() for form in forms):
        return reading.prefix + reading.word
    word = min(forms, key=lambda form: form.rare).word
    if reading.word.isupper() and word.islower():
        word = word.upper()
    return reading.prefix + (word[0].upper() + word[1:] if reading.word[0].isupper() else word)


def _analyse(word: str) -> list[Reading]:
    if not available() or not word.isprintable():
        return []
    with _LOCK:
        segments = _morfeusz().analyse(word)
    found = (_reading(*segment) for _, _, segment in segments)
    # An abbreviation's reading tells nothing of its case or gender, so it counts as unknown.
    return [reading for reading in found if reading.word == word and reading.part not in ("ign", "brev")]


@lru_cache(maxsize=500)
def _generate(entry: str) -> tuple[Reading, ...]:
    with _LOCK:
        return tuple(_reading(*found) for found in _morfeusz().generate(entry) if found[1] == entry)


def _reading(word: str, entry: str, tag: str, names: list[str], labels: list[str]) -> Reading:
    part, *features = tag.replace(".", ":").split(":")
    proper = bool(names) and "nazwa_pospolita" not in names
    rare = any(mark in label for label in labels for mark in _RARE_LABELS)
    return Reading(word, entry, part, frozenset(features), proper, rare)


@cache
def _morfeusz() -> Any:
    try:
        import morfeusz2
    except ImportError:
        return None
    # "composite" keeps a past form and its personal ending together: "zapoznałem" is one word.
    return morfeusz2.Morfeusz(praet="composite")
