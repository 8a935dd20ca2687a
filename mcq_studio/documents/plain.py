"""Plain and pasted text, where only line breaks hint at the structure."""

import re
from collections.abc import Iterator

from mcq_studio.documents.characters import marker_length
from mcq_studio.documents.model import Block
from mcq_studio.documents.spans import ENDS_SENTENCE, Span, could_be_title, make_block, make_row
from mcq_studio.documents.wrapping import Unwrapper

_MARKED_HEADING = re.compile(r"(#{1,6}) +(.*)")
_NUMBERED_HEADING = re.compile(r"\d+((?:\.\d+)*)\.? ")
_RULE = re.compile(r"[-=_*~]{3,}")
_MAX_HEADING_WORDS = 7
_NARROWEST_WRAP = 40
_WIDEST_WRAP = 135


def read_plain(text: str) -> list[Block]:
    unwrapper = Unwrapper(text)
    groups = [
        [line.strip() for line in group.splitlines() if line.strip()] for group in re.split(r"\n\s*\n", text)
    ]
    paragraphs = [(paragraph, len(lines)) for lines in groups for paragraph in _paragraphs(lines, unwrapper)]
    paragraphs = [(text, line_count) for text, line_count in paragraphs if not _RULE.fullmatch(text)]
    texts = [text for text, _ in paragraphs]
    return [
        _block(text, texts[index + 1 : index + 3], alone=line_count == 1)
        for index, (text, line_count) in enumerate(paragraphs)
    ]


def _paragraphs(lines: list[str], unwrapper: Unwrapper) -> Iterator[str]:
    """Lines are joined where an editor, not the writer, broke them."""
    width = max(map(len, lines), default=0)
    parts: list[str] = []
    for line, after in zip(lines, [*lines[1:], ""], strict=False):
        if after and _wraps(line, after, width):
            parts.append(unwrapper.line_end(line, after))
        else:
            yield "".join([*parts, line])
            parts = []


def _wraps(line: str, after: str, width: int) -> bool:
    if marker_length(after) or _RULE.fullmatch(after) or "\t" in line + after or "#" in (line[0], after[0]):
        return False
    if after[0].islower() and not ENDS_SENTENCE.search(line) and " " in line:
        return True
    return _NARROWEST_WRAP <= width <= _WIDEST_WRAP and len(line) + len(after.split()[0]) >= 0.85 * width


def _block(text: str, following: list[str], alone: bool) -> Block:
    if marked := _MARKED_HEADING.fullmatch(text):
        return make_block([Span(marked[2])], "heading", len(marked[1]))
    if "\t" in text[marker_length(text) :]:
        return make_row(re.split(r"\t+", text))
    if _is_heading(text, following, alone):
        numbered = _NUMBERED_HEADING.match(text)
        return make_block([Span(text)], "heading", 1 + numbered[1].count(".") if numbered else 1)
    return make_block([Span(text)])


def _is_heading(text: str, following: list[str], alone: bool) -> bool:
    """A few words with no full stop, above prose or a list, or above another such line that is."""
    if not could_be_title(text) or text.endswith(":") or text[0].islower() or re.search("=|: ", text[12:]):
        return False
    is_body = [bool(marker_length(after)) or not could_be_title(after) for after in following]
    if marker_length(text):
        return alone and text[0].isdigit() and any(is_body[:1]) and not marker_length(following[0])
    is_short = len(text.split()) <= _MAX_HEADING_WORDS or text.isupper()
    return is_short and any(is_body[: 1 + alone])
