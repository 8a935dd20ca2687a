"""One label and its kind of answer to one question."""

import re

from mcq_studio.errors import StudioError
from mcq_studio.languages import LANGUAGES, Language, get_language, polish_forms
from mcq_studio.phrasing.kinds import kind_named
from mcq_studio.phrasing.labels import Label, lower_first, tidy_label
from mcq_studio.phrasing.polish_requests import polish_question


def phrase(keywords: str, kind: str, language: str) -> str:
    """A polite question that asks for what the label names, and adds no fact to it."""
    tongue = phrasing_language(language)
    label = tidy_label(keywords, tongue)
    question = _worded(label, kind_named(kind), tongue)
    question = re.sub(r"^¿?\w", lambda start: start[0].upper(), question)
    return question[:-1] if question.endswith("..") else question


def phrasing_language(code: str) -> Language:
    language = get_language(code)
    if not language.section("phrasing"):
        known = ", ".join(each for each in LANGUAGES if get_language(each).section("phrasing"))
        raise StudioError(f'There are no question templates for the language "{code}"; use one of {known}.')
    return language


def _worded(label: Label, kind: str, language: Language) -> str:
    wording = language.section("phrasing")
    as_typed = wording["question"].format(label=label.text)
    if re.match(wording["already_a_question"], label.text, re.IGNORECASE):
        return as_typed
    if language.code == "pl" and polish_forms.available() and (inflected := polish_question(label, kind)):
        return inflected
    text = lower_first(label.text, language)
    for rule in wording.get("rules", ()):
        if kind in rule["kinds"] and (match := re.fullmatch(rule["label"], text, re.IGNORECASE)):
            return rule["question"].format(label=text, **match.groupdict(""))
    return as_typed if label.asks and kind == "yes-no" else wording["templates"][kind].format(label=text)
