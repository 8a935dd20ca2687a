"""A label as it was typed on a form, made fit to stand inside a sentence."""

import re
import unicodedata
from dataclasses import dataclass

from mcq_studio.errors import StudioError
from mcq_studio.languages import Language
from mcq_studio.languages.language import WORD

MAX_LABEL_LENGTH = 1000

_BLANKS = re.compile(r"[\s\x00-\x1f\u200b\ufeff]+")
_LEADING_MARKS = re.compile(r"^[-–—•*¿ ]*(?:\d+(?:\.\d+)*(?:\) |\. (?![a-ząćęłńóśźż]))|[a-z]\) )?")
_TRAILING_MARKS = " :*?؟!…_;,-–—"
_ALTERNATIVES = re.compile(r"(?<![\w/.:@-])[^\W\d_][\w-]*\.?(?: ?/ ?[^\W\d_][\w-]*\.?)+(?![\w/])")
_SEPARATE_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Label:
    text: str
    asks: bool  # it was typed with a question mark


def tidy_label(typed: str, language: Language) -> Label:
    """Without numbering, closing marks and shouting, and with slashes spelled out."""
    if len(typed) > MAX_LABEL_LENGTH:
        raise StudioError(f"The label is longer than {MAX_LABEL_LENGTH} characters.")
    wording = language.section("phrasing")
    text = _BLANKS.sub(" ", unicodedata.normalize("NFC", typed)).strip()
    if " " not in text:
        text = text.replace("_", " ")
    text = re.sub(rf"(?:{wording['form_hints']})[ :*?]*$", "", text, flags=re.IGNORECASE)
    bare = _without_closing_marks(text, language)
    asks = any(mark in text[len(bare) :] for mark in "?؟")
    bare = _LEADING_MARKS.sub("", bare)
    if not WORD.search(bare):
        raise StudioError("The label is empty.")
    return Label(_spell_out_slashes(_calm(bare, language), language), asks)


def lower_first(text: str, language: Language) -> str:
    """The text with a small first letter, unless it opens with an acronym or a listed name."""
    first = re.split(r"[\s/,-]", text, maxsplit=1)[0]
    keeps_capital = first[1:] != first[1:].lower() or first in language.section("phrasing").get("names", ())
    return text if keeps_capital or any(map(str.isdigit, first)) else text[0].lower() + text[1:]


def _without_closing_marks(text: str, language: Language) -> str:
    bare = text.rstrip(_TRAILING_MARKS + ".")
    # The dot of an abbreviation stays. It is one if a sentence would run on past it.
    if text[len(bare) :].startswith(".") and len(language.sentence_spans(f"{bare}. Then")) == 1:
        return f"{bare}."
    return bare


def _calm(text: str, language: Language) -> str:
    """ALL CAPITALS, and Title Case where forms are written in it, as ordinary text."""
    wording = language.section("phrasing")
    names = {name.upper(): name for name in wording.get("names", ())}
    words = _SEPARATE_WORD.findall(text)
    if text.isupper():
        return _SEPARATE_WORD.sub(lambda word: names.get(word[0]) or _unshouted(word[0], len(words)), text)
    if wording.get("title_case") and all(word[0].isupper() for word in words if len(word) > 3):
        return WORD.sub(lambda word: lower_first(word[0], language), text)
    return text


def _unshouted(word: str, words_in_label: int) -> str:
    acronym = (words_in_label == 1 and len(word) <= 3) or re.fullmatch(r"[B-DF-HJ-NP-TV-XZ]{3,}", word)
    return word if acronym else word.lower()


def _spell_out_slashes(text: str, language: Language) -> str:
    wording = language.section("phrasing")

    def spelled(match: re.Match[str]) -> str:
        *others, last = choices = [choice.strip() for choice in match[0].split("/")]
        plain = [choice.lower().rstrip(".") for choice in choices]
        if any(len(choice) == 1 or choice in wording["keep_slash_beside"] for choice in plain):
            return match[0]
        return wording.get("comma", ", ").join(others) + f" {wording['or']} {last}"

    return _ALTERNATIVES.sub(spelled, text)
