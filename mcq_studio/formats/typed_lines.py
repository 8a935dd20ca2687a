"""What one typed line looks like: a numbered stem, a row of options, or "Answer: B"."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from mcq_studio.formats.words import letter_positions, means

Style = Literal["letter", "number", "bullet"]

_MARK = r"(?P<mark>[*+=>✓✔☑]\s{0,3}|\[[xX]\]\s{0,3})?"
# In a row of options, a mark belongs to the nearer one: "a) x *   b) y" marks a, "a) x   * b) y" marks b.
_MARK_IN_ROW = r"(?P<mark>[*✓✔☑]|(?:(?<=\s\s)|(?<=\t))[*✓✔☑] )?"
_LIST_BULLET = r"(?:[-•]\s(?=\*{0,2}\S[.)]\s))?"  # Markdown: "- a) text".
_LABELS: dict[Style, str] = {
    "letter": r"[(\[]?(?P<name>[^\W\d_]|الف|هـ)(?:\s?[)\]]|\.(?![a-z]\.)[-)]?|\s?[-–:](?=\s)|(?=\t))",
    "number": r"\(?(?P<name>\d)\)",
    "bullet": r"(?P<name>[-•◦○☐*+])(?=\s)",
}
_FIRST = {
    style: re.compile(rf"\s{{0,40}}{_LIST_BULLET}(?P<bold>\*\*)?{_MARK}{label}")
    for style, label in _LABELS.items()
}
_FURTHER = {
    style: re.compile(rf"(?<=\s)(?P<bold>\*\*)?{_MARK_IN_ROW}{label}") for style, label in _LABELS.items()
}
_NUMBERED = re.compile(
    r"[\s#]{0,40}(?P<bold>\*\*)?(?P<word>[^\W\d_]{1,12}\.?\s?)?\(?(?P<number>\d{1,6})"
    r"(?P<sign>\.-|\.\)|\s?[)\]:]|\.|\s?[-–ـ]|\t|)(?!\d)"
)
_BARE_ANSWER = re.compile(r"\s{0,10}([^:=]{1,40})\s\(?([^\W_]|الف)[).]?")
_TITLED = re.compile(r"[\s#*✓✔✅]{0,10}([^:：=–-]{1,40})(?:[:：=–-]|$)(?:\*\*)?(.*)")


@dataclass(frozen=True)
class Line:
    place: str
    text: str
    after_gap: bool = True  # False for a line that may be the one above running on.
    looks: tuple[frozenset[str], ...] = ()  # In Word, for each character: bold, underlined and so on.


@dataclass
class Label:
    """An option as it was typed. A bullet has no position."""

    position: int | None
    text: str
    marked: bool
    looks: frozenset[str]


def numbered(text: str) -> tuple[int, str] | None:
    """The number and the rest of "7. Why…", "Q7) Why…" or "Question 7"."""
    match = _NUMBERED.match(text)
    if not match or not (means(match["word"], "question") if match["word"] else match["sign"]):
        return None
    rest = text[match.end() :].strip()
    return int(match["number"]), rest.replace("**", "", 1).strip() if match["bold"] else rest


def titled(text: str) -> tuple[str, str]:
    """The two halves of "Answer: B" or "Ans. B". A short line with no colon is all title."""
    if (bare := _BARE_ANSWER.fullmatch(text)) and means(bare[1], "answer"):
        return bare[1], bare[2]
    match = _TITLED.match(text)
    return (match[1], match[2].strip().removesuffix("**")) if match else ("", "")


def option_style(lines: list[Line]) -> Style:
    """A file labels its options in one way. Numbers and bullets count only where there are no letters."""
    for style in ("letter", "number"):
        positions = [label.position for line in lines for label in split_options(line, style)[1]]
        if (0, 1) in pairwise(positions) and (style == "letter" or not _has_bullets(lines)):
            return style
    return "bullet"


def has_numbered_stems(lines: list[Line], style: Style) -> bool:
    """If not, the 5 of "5-HT is a…" is part of its stem."""
    first_options = sum(label.position == 0 for line in lines for label in split_options(line, style)[1])
    return 2 * sum(bool(numbered(line.text)) for line in lines) > first_options


def split_options(line: Line, style: Style) -> tuple[Line | None, list[Label]]:
    """The options on a line, and the stem if it stands before them on the same line."""
    first = _FIRST[style].match(line.text)
    if first and style == "bullet":
        return None, [_label(line, first, len(line.text), None)]
    if style == "bullet":
        return None, []
    if first and _position(first) is not None:
        chain = _chain(line.text, first, style)
        return None, _labels(line, chain if _is_row(line.text, chain) else chain[:1])
    start = next((match for match in _FURTHER[style].finditer(line.text) if _position(match) == 0), None)
    if start and line.text[: start.start()].rstrip().endswith(("?", "؟", ":")):
        chain = _chain(line.text, start, style)
        if len(chain) > 2:
            return Line(line.place, line.text[: start.start()].rstrip(), line.after_gap), _labels(line, chain)
    return None, []


def _has_bullets(lines: list[Line]) -> bool:
    return any(_FIRST["bullet"].match(line.text) for line in lines)


def _position(match: re.Match[str]) -> int | None:
    name = match["name"]
    return int(name) - 1 if name.isdecimal() else letter_positions().get(name.lower())


def _chain(text: str, first: re.Match[str], style: Style) -> list[re.Match[str]]:
    """`first` and the labels after it that count on from it, in the same letter case."""
    chain, start = [first], _position(first) or 0
    for match in _FURTHER[style].finditer(text, first.end()):
        same_form = match["name"].isupper() == first["name"].isupper() and match[0][-1] == first[0][-1]
        if _position(match) == start + len(chain) and same_form and text[match.end() :][:200].strip():
            chain.append(match)
    return chain


def _is_row(text: str, chain: list[re.Match[str]]) -> bool:
    """Text may look like a label by chance. A row has three, or a tab or two spaces before the second."""
    return len(chain) > 2 or (len(chain) == 2 and text[: chain[1].start()].endswith(("\t", "  ")))


def _labels(line: Line, chain: list[re.Match[str]]) -> list[Label]:
    ends = [*(match.start() for match in chain[1:]), len(line.text)]
    return [_label(line, match, end, _position(match)) for match, end in zip(chain, ends, strict=True)]


def _label(line: Line, match: re.Match[str], end: int, position: int | None) -> Label:
    text = line.text[match.end() : end].strip()
    letters = zip(line.text[match.end() : end], line.looks[match.end() : end], strict=False)
    each = [looks for letter, looks in letters if letter.isalnum()]
    looks = frozenset.intersection(*each) if each else frozenset()
    if line.looks and line.looks[match.start("name")]:  # Some mark the letter alone.
        looks |= {f"{look} letter" for look in line.looks[match.start("name")]}
    if match["bold"] or (text.startswith("**") and text.endswith("**") and text.strip("*")):
        text, looks = text.removeprefix("**").replace("**", "", 1).strip(), looks | {"bold"}
    if match["name"] in "*+":
        looks |= {"starred"}
    return Label(position, text, bool(match["mark"]), looks)
