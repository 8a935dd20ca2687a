"""Pieces gathered into strips: what stands side by side at one height, from left to right."""

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise

from mcq_studio.documents.characters import marker_length
from mcq_studio.documents.pdf.pieces import LOOSE_ACCENTS, Piece

Strip = list[Piece]

# Distances as shares of the font size.
SPACE = 0.13
_SAME_LINE = 0.62

_LONGEST_HOST = 400  # Pieces. No printed line has more.
_REDRAWN_LINES = 5
_NUMBER_OF_HEADING = re.compile(r"\.\d{1,2}|\.?\d{1,2}(?:\.\d{1,2})+\.?")  # Right to left, the dot is first.


def gather_strips(pieces: list[Piece]) -> list[Strip]:
    strips = _with_strays_placed(_in_drawing_order([piece for piece in pieces if piece.text]))
    for index in range(1, len(strips)):
        if _were_swapped(strips[index - 1], strips[index]):
            strips[index - 1], strips[index] = strips[index], strips[index - 1]
    return [_with_spaces_marked(_with_accents_placed(strip)) for strip in strips]


def is_marker(pieces: Strip) -> bool:
    """A bullet, or the number of an item or heading."""
    if len(pieces) > 8:
        return False
    text = "".join(piece.text for piece in pieces).strip(" \u200b")
    return marker_length(text + " x") > len(text) or bool(_NUMBER_OF_HEADING.fullmatch(text))


def _in_drawing_order(pieces: list[Piece]) -> list[Strip]:
    _lower_hanging_signs(pieces)
    strips: list[Strip] = []
    main = None
    for piece in pieces:
        if main is None or not _level_with(piece, main) or piece.text == main.text == "•":
            strips.append([])
            main = piece
        elif piece.size > 1.05 * main.size and piece.text[0].isalnum():
            main = piece
        strips[-1].append(piece)
    return strips


def _lower_hanging_signs(pieces: list[Piece]) -> None:
    """TeX hangs roots and tall brackets from the top of their line."""
    opened = []
    for piece, after in pairwise(pieces):
        if piece.font.maths and piece.text in ("√", "(") and after.baseline > piece.baseline:
            piece.baseline = after.baseline
            opened += [piece.baseline] * (piece.text == "(")
        elif piece.font.maths and piece.text == ")" and opened:
            piece.baseline = opened.pop()


def _level_with(one: Piece, other: Piece) -> bool:
    if one.baseline == other.baseline:
        return True
    small, large = sorted((one.size, other.size))
    return abs(one.baseline - other.baseline) < _SAME_LINE * min(large, 1.7 * small)


def _with_strays_placed(strips: list[Strip]) -> list[Strip]:
    """Bullets, exponents and the rest of a line after a formula are often drawn apart from their line."""
    by_height: dict[int, list[tuple[Piece, Strip]]] = defaultdict(list)
    redrawn = 0
    for strip in strips:
        main = _main(strip)
        height = round(main.baseline / 8)
        near = [
            each
            for step in (0, 1, -1)
            for each in by_height[height + step][-8:]
            if _level_with(main, each[0])
        ]
        hosts = [other for other_main, other in near if _belongs(strip, other, main, other_main)]
        if not hosts:
            by_height[height].append((main, strip))
            continue
        redrawn += _gap(strip, hosts[0]) < -3 * main.size and len(strip) > 4
        for guest in (strip, *hosts[1:]):
            hosts[0] += guest
            guest.clear()
    placed = [strip for strip in strips if strip]
    # A page that was printed in overlapping tiles has no order of drawing to go by.
    return sorted(placed, key=lambda strip: _main(strip).baseline) if redrawn > _REDRAWN_LINES else placed


def _were_swapped(first: Strip, second: Strip) -> bool:
    """Where PDFium misses the break between two right-to-left lines, it reverses them as one."""
    if not (first[0].ink and any(piece.ink for piece in second)):
        return False
    one, other = _main(first), _main(second)
    return 0.8 < (one.baseline - other.baseline) / one.size < 2.2 and _gap(first, second) < -one.size


def _main(strip: Strip) -> Piece:
    return max(strip, key=lambda piece: (piece.size, len(piece.text)))


def _belongs(strip: Strip, host: Strip, main: Piece, host_main: Piece) -> bool:
    if not 0 < len(host) < _LONGEST_HOST:
        return False
    gap = _gap(strip, host) / main.size
    if is_marker(strip) or is_marker(host):
        return gap < 2 and (gap > -1 or main.text != "•")
    same_baseline = abs(main.baseline - host_main.baseline) < 0.3
    return gap < 0.6 and (gap > -1 or same_baseline or min(len(strip), len(host)) <= 4)


def _gap(one: Strip, other: Strip) -> float:
    """Negative where they overlap."""
    return max(
        min(piece.left for piece in one) - max(piece.right for piece in other),
        min(piece.left for piece in other) - max(piece.right for piece in one),
    )


def _with_accents_placed(strip: Strip) -> Strip:
    """Sorted from the left. Old TeX fonts, and Arabic ones, draw an accent as a glyph of its own."""
    kept = []
    for index, piece in enumerate(strip):
        if _is_accent(piece):
            middle = (piece.left + piece.right) / 2
            nearby = (each for each in strip[max(0, index - 30) : index + 30] if each.text != " ")
            under = (each for each in nearby if each.left < middle < each.right and not _is_accent(each))
            if base := next(under, None):
                base.text = _accented(base, middle, LOOSE_ACCENTS.get(piece.text, piece.text))
                continue
        kept.append(piece)
    return sorted(kept, key=lambda piece: piece.left + piece.right)


def _is_accent(piece: Piece) -> bool:
    text = piece.text
    return len(text) == 1 and not piece.font.code and (text in LOOSE_ACCENTS or "\u064b" <= text <= "\u0655")


def _accented(piece: Piece, place: float, accent: str) -> str:
    """The accent goes on the nearest letter that can carry it."""
    text = piece.text
    position = (place - piece.left) / (piece.right - piece.left) * len(text) - 0.5
    composed = [unicodedata.normalize("NFC", letter.replace("ı", "i") + accent) for letter in text]
    index = min(range(len(text)), key=lambda each: abs(each - position) + len(composed[each]))
    return text[:index] + composed[index] + text[index + 1 :]


def _with_spaces_marked(strip: Strip) -> Strip:
    """A space needs room: files also draw spaces on top of letters, and leave real ones undrawn."""
    kept: Strip = []
    drawn = False
    for piece in strip:
        if piece.text == " ":
            drawn = True
            continue
        while kept and _absorbs(piece, kept[-1]):
            kept.pop()
        if kept:
            before = kept[-1]
            gap = (piece.left - before.right) / max(piece.size, before.size)
            # A slanted letter leans into the space after it.
            is_slanted = before.font.italic and not piece.font.italic
            needed = 0.02 if drawn or piece.spaced else SPACE / 2 if is_slanted else SPACE
            piece.spaced = gap > needed or (piece.spaced and before.font.italic)
        kept.append(piece)
        drawn = False
    return kept


def _absorbs(piece: Piece, before: Piece) -> bool:
    """Shadows, fake bold and tiles draw the same letters twice. If so, `piece` takes in `before`."""
    overlap = min(before.right, piece.right) - max(before.left, piece.left)
    if overlap < 0.2 * piece.size or abs(before.baseline - piece.baseline) > 1.5:
        return False
    outer, inner = sorted((piece, before), key=lambda each: each.left - each.right)
    if inner.text in outer.text and overlap > 0.75 * (inner.right - inner.left):
        piece.text = outer.text
    elif shared := _shared_letters(before, piece, overlap):
        piece.text = before.text + piece.text[shared:]
    else:
        return False
    piece.left, piece.right = min(before.left, piece.left), max(before.right, piece.right)
    return True


def _shared_letters(before: Piece, piece: Piece, overlap: float) -> int:
    """How many letters end one piece and start the next, if that many fit where the two overlap."""
    lengths = range(min(len(before.text), len(piece.text), 30) - 1, 0, -1)
    fitting = (length for length in lengths if 0.2 * length < overlap / piece.size < length)
    return 0 if before.font.italic else next((n for n in fitting if before.text.endswith(piece.text[:n])), 0)
