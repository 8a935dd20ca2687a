"""Lines joined into paragraphs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from mcq_studio.documents.characters import marker_length
from mcq_studio.documents.pdf.lines import Line
from mcq_studio.documents.spans import ENDS_SENTENCE, LEADER

# Distances between baselines, as shares of the font size.
_USUAL_LEADING, _WIDEST_LEADING = 1.25, 2.5
_NEIGHBOURS = 30  # Lines looked at on each side to find a column's edge.


@dataclass
class Paragraph:
    lines: list[Line]

    @property
    def start(self) -> float:
        return min(line.start for line in self.lines)

    @property
    def end(self) -> float:
        return max(line.end for line in self.lines)

    @property
    def top(self) -> float:
        return self.lines[0].baseline - 0.75 * self.lines[0].size

    @property
    def bottom(self) -> float:
        return self.lines[-1].baseline + 0.2 * self.lines[-1].size

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def find_leadings(pages: Iterable[list[Line]]) -> dict[int, float]:
    """For each font size, the usual distance between two lines of one sentence."""
    seen: dict[int, Counter[float]] = defaultdict(Counter)
    for lines in pages:
        for line, after in pairwise(lines):
            if _is_below(line, after) and _sentence_goes_on(line, after):
                seen[round(line.size)][round((after.baseline - line.baseline) / line.size, 1)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in seen.items()}


def make_paragraphs(lines: list[Line], leadings: dict[int, float], body_size: float) -> list[Paragraph]:
    lines = list(_with_drop_capitals(lines))
    paragraphs: list[Paragraph] = []
    for index, line in enumerate(lines):
        nearby = lines[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]
        above = paragraphs[-1].lines if paragraphs else []
        if above and (
            _title_goes_on(above[-1], line, body_size) or _continues(above, line, nearby, leadings)
        ):
            paragraphs[-1].lines.append(line)
        else:
            paragraphs.append(Paragraph([line]))
    return paragraphs


def runs_into(paragraph: Paragraph, after: Paragraph) -> bool:
    """Whether a sentence crosses from the foot of one column to the head of the next."""
    last, first = paragraph.lines[-1], after.lines[0]
    is_prose = min(len(last.text), len(after.text)) > 25 and not first.code and _same_size(last, first)
    is_next_column = first.start > last.end and first.baseline < last.baseline - 1.5 * last.size
    return is_prose and is_next_column and _sentence_goes_on(last, first) and not first.text[0].isupper()


def runs_onto_next_page(paragraph: Paragraph, after: Paragraph) -> bool:
    """A name or number can open the next page too; then only a full last line shows that it goes on."""
    last, first = paragraph.lines[-1], after.lines[0]
    if len(last.text) <= 25 or not _same_size(last, first) or last.text.endswith(":"):
        return False
    if first.text[0].islower():
        return _sentence_goes_on(last, first)
    is_full = len(paragraph.lines) > 1 and _is_full(last, first, paragraph.lines)
    return is_full and (last.text[-1].isalpha() or last.text[-1] in ",،") and not marker_length(first.text)


def _with_drop_capitals(lines: list[Line]) -> Iterator[Line]:
    capital = None
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        is_initial = len(line.text) == 1 and line.text.isupper()
        if after and is_initial and line.size > 2 * after.size and abs(after.start - line.end) < after.size:
            capital = line
        elif capital:
            yield Line(capital.spans + line.spans, line.start, line.end, line.baseline, line.size)
            capital = None
        else:
            yield line


def _title_goes_on(last: Line, line: Line, body_size: float) -> bool:
    """Titles are broken by hand, so a short line does not end one."""
    is_close = line.baseline - last.baseline < 1.35 * last.size
    return last.size > 1.4 * body_size and _is_below(last, line) and is_close and not marker_length(line.text)


def _continues(lines: list[Line], line: Line, nearby: list[Line], leadings: dict[int, float]) -> bool:
    last = lines[-1]
    if not _is_below(last, line) or LEADER.search(last.text[-20:]):
        return False
    if last.code and line.code and len(last.text) < 50:
        return True
    if _opens_item(last, line) or (line.code and not last.code and not ENDS_SENTENCE.search(line.text)):
        return False
    extra_leading = (line.baseline - last.baseline) / last.size - leadings.get(
        round(last.size), _USUAL_LEADING
    )
    is_full = _is_full(last, line, nearby)
    if not _sentence_goes_on(last, line):
        return is_full and extra_leading <= 0.22 and not _is_set_apart(lines, line)
    # An exponent or a fraction can push the lines of one sentence apart.
    slack = 0.9 if is_full and line.start < last.start + 1 else 0.45
    follows_title = last.bold and not line.bold and not is_full and len(last.text) <= 40
    return extra_leading <= slack and not follows_title


def _is_set_apart(lines: list[Line], line: Line) -> bool:
    """By its weight, or by an indent that changes after a sentence."""
    last = lines[-1]
    if last.bold != line.bold and not (line.bold and ENDS_SENTENCE.search(line.text)):
        return True
    indent = (line.start - last.start) / line.size
    is_hanging = len(lines) == 1 and bool(marker_length(last.text))
    is_moved = (indent > 0.7 and not is_hanging) or (indent < -0.7 and len(lines) > 1)
    return is_moved and (last.text.endswith(":") or bool(ENDS_SENTENCE.search(last.text)))


def _is_below(line: Line, after: Line) -> bool:
    leading = (after.baseline - line.baseline) / line.size
    overlaps = after.start < line.end and line.start < max(after.end, after.start + 4 * line.size)
    return 0.6 < leading < _WIDEST_LEADING and overlaps and _same_size(line, after)


def _same_size(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) < 0.12 * line.size


def _sentence_goes_on(line: Line, after: Line) -> bool:
    """Persian has no capitals, so there a long line without a stop is the only sign."""
    if ENDS_SENTENCE.search(line.text) or marker_length(after.text):
        return False
    first = after.text.lstrip("(")[:1]
    is_caseless = first.isalpha() and first.upper() == first.lower()
    if is_caseless:
        return not line.text.endswith(":") and line.end >= after.end - 3 * line.size and len(line.text) > 25
    return (
        first.islower()
        or line.text.endswith((",", "،"))
        or (line.text[-2:-1].isalpha() and line.text[-1] == "-")
    )


def _opens_item(last: Line, line: Line) -> bool:
    """A wrapped line of prose can start with a dash or "(2)" too; then it lines up with the one above."""
    if line.spans[0].shift > 0 and last.spans[-1].shift <= 0 and re.match(r"\S+ ?\w{3}", line.text):
        return True  # A footnote.
    if not marker_length(line.text):
        return False
    could_be_prose = (
        line.text[0] in "–—(" and abs(line.start - last.start) < 1 and not marker_length(last.text)
    )
    return not (could_be_prose and last.text[-1].isalpha() and len(last.text) > 40)


def _is_full(line: Line, after: Line, nearby: list[Line]) -> bool:
    """Whether the next line's first word had no room on this one."""
    column = [other for other in nearby if abs(other.start - line.start) < 3 * line.size]
    beside = [
        other.start
        for other in nearby
        if other.start > line.end and abs(other.baseline - line.baseline) < line.size
    ]
    edge = min([max(other.end for other in column or [line]), *beside])
    word = (len(after.text.split(" ", 1)[0]) + 1) * (after.end - after.start) / len(after.text)
    return line.end + 1.15 * word + line.size > edge and line.end - line.start > 7 * line.size
