"""Which typed option is the key: the one that an answer line names, that is starred, or that stands out."""

import re
from collections.abc import Sequence

from mcq_studio.errors import StudioError
from mcq_studio.formats.scoring import TRUE_FALSE
from mcq_studio.formats.typed_lines import Label
from mcq_studio.formats.words import means, named_positions
from mcq_studio.languages import Language
from mcq_studio.question import Option

_TICKED = re.compile(r"(?:\[[xX]\]|[✓✔✅☑])\s*(.+)|(.+)[✓✔✅☑]\ufe0f?")
_STARRED = re.compile(r"\*\s?([^*]+)|([^*]+)\(?\*\)?")
_REMARK = re.compile(r"(.+)[(\[]([^()\[\]]{2,25})[)\]]")
_LETTER_THEN_TEXT = re.compile(r"\(?(\w{1,3})(?:[.):]|\s[-–—(])\s*\S")


def marked_options(labels: Sequence[Label], answer: str) -> tuple[Option, ...]:
    typed = [label.text.removeprefix("[ ]").strip() for label in labels]
    bare = [_without_mark(text) for text in typed]
    marked = {index for index, label in enumerate(labels) if label.marked or bare[index] != typed[index]}
    if answer:
        keys = _named(answer, typed)
        if any(label.marked for label in labels) and marked != keys:
            raise StudioError("Its answer line and its marked option disagree.")
        # Beside an answer line, a star on another option is part of the text, as in "char *".
        texts = bare if marked == keys else typed
    elif 0 < len(marked) < len(labels) or any(label.marked for label in labels):
        keys, texts = marked, bare
    else:
        keys, texts = _standing_out(labels), typed
    return tuple(Option(text, index in keys) for index, text in enumerate(texts))


def true_false_options(answer: str) -> tuple[Option, ...]:
    """For a statement that has an answer line and no options."""
    options = tuple(Option(word, means(answer, word.lower())) for word in TRUE_FALSE)
    return options if any(option.correct for option in options) else ()


def _without_mark(text: str) -> str:
    if match := _TICKED.fullmatch(text) or _STARRED.fullmatch(text.replace("(*)", "*")):
        return (match[1] or match[2]).strip() or text
    match = _REMARK.fullmatch(text)
    return match[1].strip() if match and means(match[2], "answer") else text


def _standing_out(labels: Sequence[Label]) -> set[int]:
    common = frozenset.intersection(*(label.looks for label in labels))
    return {index for index, label in enumerate(labels) if label.looks - common}


def _named(answer: str, texts: list[str]) -> set[int]:
    """An answer is letters, an option's text, a letter with its text, or an option's number."""
    word, _, rest = answer.partition(" ")
    if rest and means(word, "option"):
        answer = rest
    alike = [index for index, text in enumerate(texts) if _folded(text) == _folded(answer)]
    exact = [index for index in alike if texts[index] == answer]
    lead = _LETTER_THEN_TEXT.match(answer)
    numbers = re.fullmatch(r"\(?(\d)\)?\.?", answer)
    for positions in (
        named_positions(answer),
        exact[:1] or (alike if len(alike) == 1 else None),
        named_positions(lead[1]) if lead else None,
        [int(numbers[1]) - 1] if numbers else None,
        [
            index
            for index, text in enumerate(texts)
            for side in ("true", "false")
            if _both_mean(text, answer, side)
        ],
    ):
        if positions and all(0 <= position < len(texts) for position in positions):
            return set(positions)
    raise StudioError(f"Its answer “{answer[:40]}” names no option.")


def _both_mean(first: str, second: str, meaning: str) -> bool:
    return means(second, meaning) and means(first, meaning)


def _folded(text: str) -> str:
    return Language.fold(text).rstrip(".")
