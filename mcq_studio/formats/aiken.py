"""Aiken: a stem on one line, lettered options and an ANSWER line. Looser text is for `typed`."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase as LETTERS

from mcq_studio.errors import StudioError
from mcq_studio.formats.markup import CONTROL, has_fragile_space
from mcq_studio.formats.model import Entry, Found, Settings
from mcq_studio.formats.scoring import has_own_weights, keeps_order
from mcq_studio.question import Option, Question

_OPTION = re.compile(r"([A-Z])[.)][ \t]+(.+)")
_ANSWER = re.compile(r"ANSWER: *([A-Z])")
_NUMBERED = re.compile(r"\d+[.)]\s")


def review(question: Question) -> Iterator[str]:
    texts = [question.stem, *(option.text for option in question.options)]
    if len(question.keys) > 1:
        raise StudioError("Aiken holds one key only.")
    if len(question.options) > len(LETTERS):
        raise StudioError(f"Aiken holds {len(LETTERS)} options at most.")
    if any(
        "\n" in text or text != text.strip() or has_fragile_space(text) or CONTROL.search(text)
        for text in texts
    ):
        raise StudioError("Aiken holds no line breaks, tabs, extra spaces or control characters.")
    if _OPTION.match(question.stem) or question.stem.startswith("ANSWER:"):
        raise StudioError("In Aiken its stem would be taken for an option or an answer.")
    lost = {
        "feedback": question.feedback or any(option.feedback for option in question.options),
        "points or weights": question.points != 1 or has_own_weights(question),
        "id, name, category or tags": question.id or question.name or question.category or question.tags,
        "order of options, so turn off shuffling": question.kind != "true-false" and keeps_order(question),
    }
    yield from (f"Aiken holds no {what}." for what, present in lost.items() if present)


def write(questions: Sequence[Question], settings: Settings) -> bytes:
    lines = []
    for question in questions:
        lines.append(question.stem)
        lines += (f"{LETTERS[index]}. {option.text}" for index, option in enumerate(question.options))
        lines.append(f"ANSWER: {LETTERS[question.key_indexes[0]]}\n")
    return "\n".join(lines).encode()


def read(text: str) -> list[Entry]:
    """Every question, with its text taken literally; or none, unless the whole file is strict Aiken."""
    found: list[Found] = []
    place, stem, options = "", "", list[str]()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line:
            continue
        if not stem:
            place, stem = f"Line {number}", line
        elif (option := _OPTION.fullmatch(line)) and LETTERS.index(option[1]) == len(options):
            options.append(option[2])
        elif (answer := _ANSWER.fullmatch(line)) and (key := LETTERS.index(answer[1])) < len(options):
            marked = tuple(Option(text, index == key) for index, text in enumerate(options))
            found.append(Found(place, Question(stem, marked)))
            stem, options = "", []
        else:
            return []
    is_numbered = all(_NUMBERED.match(entry.question.stem) for entry in found)
    return [] if stem or is_numbered else list(found)
