"""One language: its data file, and the word-level work that depends on it."""

import re
import threading
import tomllib
import unicodedata
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from mcq_studio.languages.sentences import sentence_spans

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))

# Accents, Arabic vowel marks, apostrophes and the Persian half-space do not end a word.
WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f\u064b-\u065f\u0670]+[^\W_]*|['’\u200c][^\W_]+)*")

_INVISIBLE = "\u00ad\u0640\u0670\u200b\u200c\u200d\u200e\u200f\ufeff" + "".join(map(chr, range(0x64B, 0x660)))
_VARIANTS = str.maketrans(
    "يىكةۀأإ’‘−٫٬٪۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩",
    "ییکههاا''-.,%01234567890123456789",
    _INVISIBLE,
)


class Language:
    """Without a data file a language still works, with no stop words, stemming or sections."""

    def __init__(self, code: str, data: dict[str, Any]) -> None:
        self.code = code
        self.name: str = data.get("name", code)
        self.english_name: str = data.get("english_name", code)
        self.rtl: bool = data.get("direction") == "rtl"
        self.supported = bool(data)
        self.stop_words = frozenset(self.words(data.get("stop_words", "")))
        self._abbreviations = frozenset(data.get("abbreviations", "").casefold().split())
        self._data = data
        self._stemmer_lock = threading.Lock()
        self.stem = lru_cache(maxsize=100_000)(self._stem)

    def section(self, name: str) -> dict[str, Any]:
        """A top-level table of the language's file; empty if there is none."""
        return self._data.get(name, {})

    @staticmethod
    def fold(text: str) -> str:
        """Text to compare, never to show: one case, one form of each letter and digit, single spaces."""
        if not text.isascii():
            text = unicodedata.normalize("NFKC", text).translate(_VARIANTS)
        return " ".join(text.casefold().split())

    def words(self, text: str) -> list[str]:
        """The folded words and numbers, in order."""
        return WORD.findall(self.fold(text))

    def content_stems(self, text: str) -> list[str]:
        """The stems of the words that are not stop words, in order."""
        return [self.stem(word) for word in self.words(text) if word not in self.stop_words]

    def sentence_spans(self, text: str) -> list[tuple[int, int]]:
        """Where each sentence starts and ends. A blank line ends a sentence; a single line break does not."""
        return sentence_spans(text, self._abbreviations, self._data.get("dotted_ordinals", False))

    def _stem(self, word: str) -> str:
        word = self.fold(word)
        if "stemmer" not in self._data:
            return word
        if "endings" in self._data:
            word = re.sub(self._data["endings"], "", word)
        with self._stemmer_lock:  # A Snowball stemmer keeps the word that it is working on in itself.
            return self._stemmer.stemWord(word) or word

    @cached_property
    def _stemmer(self) -> Any:
        import snowballstemmer

        return snowballstemmer.stemmer(self._data["stemmer"])


def get_language(code: str) -> Language:
    """The language for an ISO code, in any case and with or without a region ("es-MX")."""
    return _load(code.strip().lower().replace("_", "-").partition("-")[0])


@cache
def _load(code: str) -> Language:
    if code not in LANGUAGES:
        return Language(code, {})
    return Language(code, tomllib.loads((_FOLDER / f"{code}.toml").read_text("utf-8")))
