"""Strips of pieces made into lines of text. A wide gap ends a line, so each cell of a table row is one."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from mcq_studio.documents.characters import bracketed, clean
from mcq_studio.documents.pdf import bidi
from mcq_studio.documents.pdf.pieces import Piece
from mcq_studio.documents.pdf.strips import SPACE, gather_strips, is_marker
from mcq_studio.documents.spans import Span, is_bold, joined

# Distances as shares of the font size.
_CELL_GAP, _SURE_CELL_GAP = 0.9, 2.2


@dataclass(slots=True)
class Line:
    """On a right-to-left page the edges are mirrored, so that text always runs from `start` to `end`."""

    spans: list[Span]
    start: float
    end: float
    baseline: float
    size: float
    maths: float = 0  # The share of its characters set in mathematical fonts.
    text: str = field(init=False)
    bold: bool = field(init=False)
    code: bool = field(init=False)

    def __post_init__(self) -> None:
        self.text = " ".join(joined(self.spans).replace("\u200b", " ").split())
        self.bold = is_bold(self.spans)
        self.code = all(span.code for span in self.spans if span.text.strip())


@dataclass
class Sheet:
    """The lines of one page."""

    number: int
    lines: list[Line]
    width: float
    height: float
    sideways: list[list[Line]] = field(default_factory=list)  # For each other direction that text runs in.

    def is_slide(self, body_size: float) -> bool:
        return self.width > self.height and body_size > self.height / 45


def make_lines(pieces: list[Piece]) -> list[Line]:
    mirrored = _is_right_to_left(pieces)
    lines = []
    for strip in gather_strips(pieces):
        lines += [_line(cell, mirrored) for cell in _cells(strip, mirrored) if cell]
    return [line for line in lines if clean(line.text).strip("• ")]


def _is_right_to_left(pieces: list[Piece]) -> bool:
    right_to_left = sum(piece.ink is not None for piece in pieces)
    return right_to_left > 0 and right_to_left > 0.3 * sum(piece.text.isalpha() for piece in pieces)


def _cells(strip: list[Piece], mirrored: bool) -> list[list[Piece]]:
    """A gap parts cells if it is very wide, or much wider than the line's own spaces."""
    gaps = [(after.left - before.right) / max(before.size, after.size) for before, after in pairwise(strip)]
    space = min((gap for gap in gaps if gap > SPACE), default=0)
    widest = min(_SURE_CELL_GAP, max(_CELL_GAP, 2.5 * space))
    cuts = [
        0,
        *(
            index + 1
            for index, gap in enumerate(gaps)
            if gap > widest and not _after_sentence(strip, index, gap)
        ),
        len(strip),
    ]
    cells = [strip[start:end] for start, end in pairwise(cuts)]
    if mirrored:
        cells.reverse()
    is_number = len(cells[0]) == 1 and cells[0][0].text.isdigit() and cells[0][0].font.bold
    if len(cells) == 2 and max(gaps) < (4 if is_marker(cells[0]) else 1.6 * is_number):
        return [strip]
    return cells


def _after_sentence(strip: list[Piece], index: int, gap: float) -> bool:
    """Justified text stretches most after a full stop."""
    return gap < 1.8 and index > 3 and strip[index].text.endswith((".", "?"))


def _line(pieces: list[Piece], mirrored: bool) -> Line:
    sizes: Counter[float] = Counter()
    for piece in pieces:
        sizes[round(piece.size, 1)] += len(piece.text)
    # Exponents or small capitals may outnumber the letters of full size.
    size = max(
        size for size, count in sizes.items() if count >= sizes.total() / 4 or count == max(sizes.values())
    )
    full_size = [piece.baseline for piece in pieces if round(piece.size, 1) == size]
    baseline = sorted(full_size)[len(full_size) // 2]
    if any(piece.ink for piece in pieces):
        words = bidi.reading_order(pieces, mirrored or _is_right_to_left(pieces))
        spans = bidi.with_brackets_facing(_spans(words, baseline, size))
    else:
        words = [(" " * piece.spaced, piece) for piece in pieces]
        if mirrored and pieces[-1].text == "•":
            words = [words[-1], *words[:-1]]
        spans = _spans(words, baseline, size)
    maths = sum(len(piece.text) for piece in pieces if piece.font.maths) / sizes.total()
    left, right = pieces[0].left, pieces[-1].right
    return Line(spans, *((-right, -left) if mirrored else (left, right)), baseline, size, maths)


def _spans(words: list[tuple[str, Piece]], baseline: float, size: float) -> list[Span]:
    """`words` holds each piece with the space, if any, that comes before it."""

    def shift(word: tuple[str, Piece]) -> int:
        piece = word[1]
        if piece.size >= 0.88 * size:
            return 0
        return (piece.baseline < baseline - 0.18 * size) - (piece.baseline > baseline + 0.07 * size)

    spans = []
    for font, group in groupby(words, lambda word: None if shift(word) else word[1].font):
        run = list(group)
        if font:
            spans.append(
                Span("".join([space + piece.text for space, piece in run]), font.bold, font.italic, font.code)
            )
            continue
        above, below = ("".join(word[1].text for word in run if shift(word) == side) for side in (1, -1))
        if above and below and run[0][0] == " ":  # One over the other with nothing to hang on: a fraction.
            spans.append(Span(f" {bracketed(above)}/{bracketed(below)}"))
        else:
            spans += [Span(text, shift=side) for text, side in ((below, -1), (above, 1)) if text]
    return [spans[0]._replace(text=spans[0].text.lstrip()), *spans[1:]]
