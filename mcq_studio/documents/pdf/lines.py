"""Pieces gathered into lines. A wide gap ends a line, so each cell of a table row is one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from mcq_studio.documents.characters import clean, marker_length
from mcq_studio.documents.pdf import bidi
from mcq_studio.documents.pdf.pieces import LOOSE_ACCENTS, Piece
from mcq_studio.documents.spans import Span, is_bold, joined

_NUMBER_OF_HEADING = re.compile(r"\.?\d{1,2}(?:\.\d{1,2})+\.?")

# Distances as shares of the font size.
_SAME_LINE = 0.62
_SPACE = 0.13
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


def make_lines(pieces: list[Piece]) -> list[Line]:
    mirrored = _is_right_to_left(pieces)
    lines = []
    for row in _with_strays_placed(_rows([piece for piece in pieces if piece.text])):
        row = _with_spaces_marked(_with_accents_placed(row))
        lines += [_line(cell, mirrored) for cell in _cells(row, mirrored) if cell]
    return [line for line in lines if clean(line.text)]


def _is_right_to_left(pieces: list[Piece]) -> bool:
    right_to_left = sum(piece.ink is not None for piece in pieces)
    return right_to_left > 0 and right_to_left > 0.3 * sum(piece.text.isalpha() for piece in pieces)


def _rows(pieces: list[Piece]) -> list[list[Piece]]:
    """Pieces drawn one after another at about one height."""
    rows: list[list[Piece]] = []
    main = None
    for piece in pieces:
        if main is None or not _level_with(piece, main):
            rows.append([])
            main = piece
        elif piece.size > 1.05 * main.size and piece.text[0].isalnum():
            main = piece
        rows[-1].append(piece)
    return rows


def _level_with(one: Piece, other: Piece) -> bool:
    if one.baseline == other.baseline:
        return True
    small, large = sorted((one.size, other.size))
    return abs(one.baseline - other.baseline) < _SAME_LINE * min(large, 1.7 * small)


def _with_strays_placed(rows: list[list[Piece]]) -> list[list[Piece]]:
    """Bullets, exponents and the rest of a line after a formula are often drawn apart from their line."""
    placed: list[list[Piece]] = []
    by_height: dict[int, list[list[Piece]]] = defaultdict(list)
    for row in rows:
        main = max(row, key=lambda piece: (piece.size, len(piece.text)))
        height = round(main.baseline / 8)
        near = (other for step in (0, 1, -1) for other in by_height[height + step][-4:])
        if host := next((other for other in near if _belongs(row, main, other)), None):
            host += row
        else:
            placed.append(row)
            by_height[height].append(row)
    return placed


def _belongs(row: list[Piece], main: Piece, host: list[Piece]) -> bool:
    host_main = max(host, key=lambda piece: (piece.size, len(piece.text)))
    if not _level_with(main, host_main):
        return False
    gap = max(
        min(piece.left for piece in host) - max(piece.right for piece in row),
        min(piece.left for piece in row) - max(piece.right for piece in host),
    )
    if _is_marker(row) or _is_marker(host):
        return gap < 2 * main.size
    overlap = -gap / main.size
    return gap < 0.6 * main.size and (overlap < 1 or min(len(row), len(host)) <= 4)


def _is_marker(pieces: list[Piece]) -> bool:
    if len(pieces) > 8:
        return False
    text = "".join(piece.text for piece in pieces).strip(" \u200b")
    if text.startswith(".") and text[1:].isdigit():  # As a right-to-left list shows it.
        return True
    return marker_length(text + " x") > len(text) or bool(_NUMBER_OF_HEADING.fullmatch(text))


def _with_accents_placed(row: list[Piece]) -> list[Piece]:
    """Old TeX fonts draw an accent as a glyph of its own, over the end or start of a neighbouring piece."""
    kept = list(row)
    for index, accent in enumerate(row):
        if accent.text not in LOOSE_ACCENTS or accent.font.code:
            continue
        middle = (accent.left + accent.right) / 2
        nearby = (piece for piece in row[max(0, index - 30) : index + 30] if piece.text not in LOOSE_ACCENTS)
        if base := next((piece for piece in nearby if piece.left < middle < piece.right), None):
            base.text = _accented(base, middle, LOOSE_ACCENTS[accent.text])
            kept.remove(accent)
    return sorted(kept, key=lambda piece: piece.left + piece.right)


def _accented(piece: Piece, place: float, accent: str) -> str:
    """The accent goes on the nearest letter that can carry it."""
    text = piece.text
    position = (place - piece.left) / (piece.right - piece.left) * len(text) - 0.5
    composed = [unicodedata.normalize("NFC", letter.replace("ı", "i") + accent) for letter in text]
    index = min(range(len(text)), key=lambda each: abs(each - position) + len(composed[each]))
    return text[:index] + composed[index] + text[index + 1 :]


def _with_spaces_marked(row: list[Piece]) -> list[Piece]:
    """A space needs room: files also draw spaces on top of letters, and leave real ones undrawn."""
    kept: list[Piece] = []
    drawn = False
    for piece in row:
        if piece.text == " ":
            drawn = True
            continue
        if kept:
            gap = (piece.left - kept[-1].right) / max(piece.size, kept[-1].size)
            after_overhang = piece.spaced and kept[-1].font.italic
            piece.spaced = after_overhang or gap > (0.02 if drawn or piece.spaced else _SPACE)
        kept.append(piece)
        drawn = False
    return kept


def _cells(row: list[Piece], mirrored: bool) -> list[list[Piece]]:
    """A gap parts cells if it is very wide, or much wider than the line's own spaces."""
    gaps = [(after.left - before.right) / max(before.size, after.size) for before, after in pairwise(row)]
    space = min((gap for gap in gaps if gap > _SPACE), default=0)
    widest = min(_SURE_CELL_GAP, max(_CELL_GAP, 2.5 * space))
    cuts = [0, *(index + 1 for index, gap in enumerate(gaps) if gap > widest), len(row)]
    cells = [row[start:end] for start, end in pairwise(cuts)]
    if mirrored:
        cells.reverse()
    if len(cells) == 2 and _is_marker(cells[0]) and max(gaps) < 4:
        return [row]
    return cells


def _line(pieces: list[Piece], mirrored: bool) -> Line:
    sizes: Counter[float] = Counter()
    for piece in pieces:
        sizes[round(piece.size, 1)] += len(piece.text)
    # Exponents or small capitals may outnumber the letters of full size.
    size = max(size for size, count in sizes.items() if count >= sizes.total() / 4 or count == max(sizes.values()))
    full_size = [piece.baseline for piece in pieces if round(piece.size, 1) == size]
    baseline = sorted(full_size)[len(full_size) // 2]
    if any(piece.ink for piece in pieces):
        words = bidi.reading_order(pieces, mirrored or _is_right_to_left(pieces))
        spans = bidi.with_brackets_facing(list(_spans(words, baseline, size)))
    else:
        spans = list(_spans([(" " * piece.spaced, piece) for piece in pieces], baseline, size))
    maths = sum(len(piece.text) for piece in pieces if piece.font.maths) / sizes.total()
    left, right = pieces[0].left, pieces[-1].right
    return Line(spans, *((-right, -left) if mirrored else (left, right)), baseline, size, maths)


def _spans(words: list[tuple[str, Piece]], baseline: float, size: float) -> Iterator[Span]:
    """`words` holds each piece with the space, if any, that comes before it."""
    text, style = "", None
    for space, piece in words:
        rise = (baseline - piece.baseline) / size if piece.size < 0.88 * size else 0
        shift = (rise > 0.18) - (rise < -0.07)
        own = (piece.font.bold, piece.font.italic, piece.font.code, shift)
        if style and not shift:
            text += space
        if style and own != style:
            yield Span(text, *style)
            text = ""
        text, style = text + piece.text, own
    if style:
        yield Span(text, *style)
