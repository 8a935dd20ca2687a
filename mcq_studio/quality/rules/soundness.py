"""Faults that break a question whatever its wording."""

import re
from collections import Counter
from collections.abc import Iterator

from mcq_studio.languages import LANGUAGES, Language, get_language
from mcq_studio.quality.rules.item import Finding, Item, without_quotes
from mcq_studio.question import MAX_OPTIONS

_FINAL_STOP = re.compile(r"(?<=\w)\.$")
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]")
_RTL_WORD = re.compile(r"[\u0590-\u06ff]{2,}")
_LATIN_WORD = re.compile(r"[a-z]{2,}")
_CODE_SIGN = re.compile(r"[=(){}\[\]<>*_:;]")
_SYMBOL_LENGTH = 3
_FOREIGN_WORDS = 3


def no_key(item: Item) -> Iterator[Finding]:
    if not item.question.key_indexes:
        yield Finding("no-key")


def option_count(item: Item) -> Iterator[Finding]:
    count = len(item.texts)
    is_two_way = item.question.kind == "true-false" or all(
        item.phrases("two_way_answers").match(text.lstrip()) for text in item.texts
    )
    if count > MAX_OPTIONS:
        yield Finding("too-many-options")
    elif count < (2 if is_two_way else 3):
        yield Finding("too-few-options")


def duplicate_option(item: Item) -> Iterator[Finding]:
    """Of two equal options, the one flagged is the distractor, so that a fix keeps the key."""
    options = item.question.options
    typed = [_FINAL_STOP.sub("", option.text.strip()) for option in options]
    folded = [item.language.fold(text) for text in typed]
    if len(set(folded)) == len(folded):
        return
    # "Co" is not "CO", nor "Aabb" "AaBb"; and three spellings of one word ask about the spelling.
    spellings = Counter(item.language.fold(text) for text in set(typed))
    case_matters = max(spellings.values()) > 2 or any(map(_INNER_CAPITAL.search, typed))
    seen = set()
    for index in sorted(range(len(options)), key=lambda index: not options[index].correct):
        text = typed[index] if case_matters or len(folded[index]) <= _SYMBOL_LENGTH else folded[index]
        if text and text in seen:
            yield Finding("duplicate-option", index, item.whole_option(index))
        seen.add(text)


def wrong_language(item: Item) -> Iterator[Finding]:
    """Needs whole clauses in another language: names, code and borrowed terms are at home in any."""
    question, language = item.question, item.language
    if not language.supported:
        return
    phrases = [option.text for option in question.options if _is_prose(option.text)]
    if _is_foreign(without_quotes(question.stem), language) or _is_in_other_script(item.stem, language):
        yield Finding("wrong-language")
    elif _is_foreign(without_quotes(question.feedback), language):
        yield Finding("wrong-language", message="foreign-feedback")
    elif len(phrases) > 1 and item.unquoted_stem == item.stem and _is_foreign(" ".join(phrases), language):
        yield Finding("wrong-language", message="foreign-options")


def _is_prose(text: str) -> bool:
    return text.count(" ") >= 2 and not _CODE_SIGN.search(text)


def _is_foreign(text: str, language: Language) -> bool:
    if text.count(" ") < _FOREIGN_WORDS - 1 or not text.strip():
        return False
    first, *rest = text.split()
    # The "Los" of "Los Angeles" is no sign of Spanish.
    words = set(language.words(" ".join([first, *(word for word in rest if not word[0].isupper())])))
    words = {word for word in words if len(word) > 1}
    own_words = words & language.stop_words
    foreign = max(len((words - own_words) & get_language(code).stop_words) for code in LANGUAGES)
    return foreign >= _FOREIGN_WORDS and foreign > 2 * len(own_words)


def _is_in_other_script(text: str, language: Language) -> bool:
    own, other = (_RTL_WORD, _LATIN_WORD) if language.rtl else (_LATIN_WORD, _RTL_WORD)
    return not own.search(text) and len(other.findall(text)) >= 4
