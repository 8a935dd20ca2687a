"""Split text into sentences, in time linear in its length."""

import re
from collections.abc import Set

# The look-behind makes a long row of dots one candidate, not one for each dot.
_CANDIDATE = re.compile(r"(?<![.!?؟…。])(?P<marks>[.!?؟…。]++)[\"'”’»)\]]*+(?=\s|$)|\n[^\S\n]*+\n")
_NEXT_LETTER = re.compile(r"\s*+[\"'“„«(\[¿¡]*+(.?)", re.DOTALL)
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
_ORDINAL = re.compile(r"\d{1,2}|[IVXLC]+")
_LOOK_AROUND = 40


def sentence_spans(text: str, abbreviations: Set[str], dotted_ordinals: bool) -> list[tuple[int, int]]:
    spans = []
    start = 0
    for candidate in _CANDIDATE.finditer(text):
        if _ends_sentence(text, start, candidate, abbreviations, dotted_ordinals):
            spans.append(_trimmed(text, start, candidate.end()))
            start = candidate.end()
    spans.append(_trimmed(text, start, len(text)))
    return [(start, end) for start, end in spans if start < end]


def _ends_sentence(
    text: str, start: int, candidate: re.Match[str], abbreviations: Set[str], dotted_ordinals: bool
) -> bool:
    if not candidate["marks"]:
        return True
    after = _NEXT_LETTER.match(text, candidate.end(), candidate.end() + _LOOK_AROUND)
    following = after[1] if after else ""
    before = text[max(start, candidate.start() - _LOOK_AROUND) : candidate.start()].split()
    word = before[-1].lstrip("\"'“„«([") if before else ""
    if following.islower() and not _opens_with_symbol(text, candidate.end()):
        return False
    if candidate[0] != ".":
        return True
    if f"{word.casefold()}." in abbreviations:
        return False
    if word.isdigit() and len(before) == 1:  # The number of a list item.
        return False
    if dotted_ordinals and _ORDINAL.fullmatch(word):
        return False
    return not _is_initial(word, before[:-1], text[candidate.end() : candidate.end() + 4])


def _opens_with_symbol(text: str, position: int) -> bool:
    """Terms such as "pH" and "mRNA" keep their small letter at the start of a sentence."""
    return any(letter.isupper() for letter in text[position : position + 4].lstrip()[1:2])


def _is_initial(word: str, earlier_words: list[str], following: str) -> bool:
    """The "F." of "John F. Kennedy" and "by B. F. Skinner", but not the "C." of "rich in vitamin C."."""
    if not _INITIALS.fullmatch(word) or word.islower():
        return False
    previous = earlier_words[-1] if earlier_words else ""
    if "." in word or following.lstrip()[1:2] == ".":
        return True
    return not previous[-1:].isdigit() and (len(previous) <= 3 or not previous.islower())


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
