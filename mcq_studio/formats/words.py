"""The words that files of questions use, from the `[formats]` table of each language."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

from mcq_studio.languages import LANGUAGES, Language, detect_language, get_language
from mcq_studio.question import Question


@cache
def words_for(meaning: str) -> frozenset[str]:
    """What any of our languages calls, say, "answer", folded. A file does not tell its language."""
    tables = (get_language(code).section("formats").get("words", {}) for code in LANGUAGES)
    return frozenset(Language.fold(word) for table in tables for word in table.get(meaning, ()))


def means(text: str, meaning: str) -> bool:
    return Language.fold(text).strip(" .:*#()[]") in words_for(meaning)


@cache
def letter_positions() -> dict[str, int]:
    """Each option letter of any language, in lower case, and the position that it names."""
    alphabets = [list(ascii_lowercase)]
    alphabets += (get_language(code).section("formats").get("letters", []) for code in LANGUAGES)
    positions = {letter: index for letters in alphabets for index, letter in enumerate(letters)}
    return positions | {letter.rstrip("ـ"): index for letter, index in positions.items()}


def named_positions(answer: str) -> list[int] | None:
    """The positions in "B", "(b)", "A, C", "a and c" or "AC"; None if it is anything else."""
    parts = [part for part in re.split(r"[\s,;/|&+()\[\].*،]+", answer) if part]
    if len(parts) > 2:
        parts = [
            part for index, part in enumerate(parts) if index != len(parts) - 2 or not means(part, "and")
        ]
    if len(parts) == 1 and re.fullmatch("(?=..)A?B?C?D?E?F?", parts[0]):
        parts = list(parts[0])
    positions = letter_positions()
    if not parts or any(part.lower() not in positions for part in parts):
        return None
    return [positions[part.lower()] for part in parts]


def language_of(questions: Sequence[Question], stated: str = "") -> Language:
    codes = Counter(question.language for question in questions if question.language)
    if stated or codes:
        return get_language(stated or codes.most_common(1)[0][0])
    sample = "\n".join(" ".join([question.stem, *question.distractors]) for question in questions[:50])
    return get_language(detect_language(sample) or "en")


def printed_words(language: Language) -> dict[str, str]:
    """The fixed words of an exam or practice quiz, in English where the language has none."""
    english: dict[str, str] = get_language("en").section("formats")["print"]
    return english | language.section("formats").get("print", {})
