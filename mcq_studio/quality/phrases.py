"""Search a question with the patterns of its language's file."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from mcq_studio.languages import Language, get_language
from mcq_studio.languages.detection import likeliest_language
from mcq_studio.question import Question

_NOTHING = "(?!)"
_SAME_LENGTH = str.maketrans(
    "İيىكأإ’‘−–٫٬٪؟،؛۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩\u200c\u00a0\u202f\u2009\t\r",
    "iییکاا''--.,%?,;01234567890123456789      ",
)


def searchable(text: str) -> str:
    """Like `Language.fold`, but each character keeps its place, so that a match can point at the words."""
    return text.translate(_SAME_LENGTH).lower()


def whole_words(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns) or _NOTHING})(?!\w)")


@cache
def phrases(language: Language, name: str, table: str = "flaws") -> re.Pattern[str]:
    """A list of patterns from the language's file, as one. It matches nothing if the list is missing."""
    return whole_words(language.section(table).get(name, ()))


@cache
def word_list(language: Language, name: str) -> frozenset[str]:
    return frozenset(language.words(language.section("flaws").get(name, "")))


def language_of(question: Question) -> Language:
    """The question's own language; where it names none, the supported one that its words suggest."""
    if question.language:
        return get_language(question.language)
    return _guess(" ".join([question.stem, *(option.text for option in question.options)]))


@lru_cache(maxsize=4096)
def _guess(text: str) -> Language:
    return get_language(likeliest_language(text) or "en")


def topic_stems(text: str, language: Language) -> set[str]:
    """The stems of the words that say what a text is about: no stop words, no "following statement"."""
    ignored = _off_topic_words(language)
    return {language.stem(word) for word in language.words(text) if word not in ignored}


@cache
def _off_topic_words(language: Language) -> frozenset[str]:
    return language.stop_words | word_list(language, "exam_words")
