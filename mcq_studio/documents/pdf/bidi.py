"""Right-to-left lines: from the order on the page to the order of reading."""

import re
import unicodedata
from itertools import groupby, pairwise

from mcq_studio.documents.pdf.pieces import Piece
from mcq_studio.documents.spans import Span

_HALF_SPACE = "\u200c"
_JOINS_NEXT = set("بپتثجچحخسشصضطظعغفقکكگلمنهیيى")
_BRACKETS = {"(": ")", "[": "]", "{": "}", "«": "»"}
_ANY_BRACKET = {*_BRACKETS, *_BRACKETS.values()}
_SMALLEST_INK_GAP = 0.015  # Of the font size.


def reading_order(pieces: list[Piece], right_to_left: bool) -> list[tuple[str, Piece]]:
    """Pieces that were sorted from the left, each with the space or half-space that is read before it."""
    apart = _half_spaces(pieces)
    borders = [
        " " if piece.spaced else _HALF_SPACE * (index - 1 in apart) for index, piece in enumerate(pieces)
    ]
    borders.append("")
    words = []
    if right_to_left:
        for run in _runs_from_right(pieces):
            words += [(borders[run.stop if index == run.start else index], pieces[index]) for index in run]
    else:
        for is_persian, group in groupby(range(len(pieces)), lambda index: pieces[index].ink is not None):
            indexes = list(group)
            gaps = [borders[index] for index in indexes]
            if is_persian:
                indexes, gaps = indexes[::-1], gaps[:1] + gaps[:0:-1]
            words += [(gap, pieces[index]) for gap, index in zip(gaps, indexes, strict=True)]
    return words


def _runs_from_right(pieces: list[Piece]) -> list[range]:
    """Single letters, and the Latin words and numbers that keep their own direction."""
    runs: list[range] = []
    end = len(pieces)
    while end:
        start = _run_start(pieces, end - 1)
        if any(piece.text in _ANY_BRACKET for piece in pieces[start + 1 : end - 1]):
            # The last brackets of "f(g(x))" and the first of "(a) b" lie outside the run but belong to it.
            while runs and pieces[end].text in _ANY_BRACKET and not pieces[end].spaced:
                end = runs.pop().stop
            is_odd = sum(piece.text in _ANY_BRACKET for piece in pieces[start:end]) % 2
            if is_odd and start and pieces[start - 1].text in _ANY_BRACKET:
                start -= 1
        elif start and pieces[start - 1].text == "/" and _is_latin(pieces[start]):
            start -= 1
        runs.append(range(start, end))
        end = start
    return runs


def _run_start(pieces: list[Piece], last: int) -> int:
    """Where the left-to-right run that ends at `last` starts; `last` itself if there is none."""
    if not (_is_latin(pieces[last]) or pieces[last].text.isdigit()):
        return last
    start = last
    for index in range(last - 1, -1, -1):
        piece, between = pieces[index], pieces[index + 1 : start + 1]
        if piece.ink or piece.text == "،" or len(between) > 8:
            break
        same_number = len(between) <= 2 and not any(each.spaced for each in between)
        if _is_latin(piece) or (piece.text.isdigit() and (same_number or _follows_latin(pieces, index))):
            start = index
    return start


def _is_latin(piece: Piece) -> bool:
    return not piece.ink and (piece.text[:1].isalpha() or piece.font.maths)


def _follows_latin(pieces: list[Piece], index: int) -> bool:
    before = (
        piece for piece in reversed(pieces[max(0, index - 20) : index]) if piece.ink or _is_latin(piece)
    )
    return _is_latin(next(before, pieces[index]))


def _half_spaces(pieces: list[Piece]) -> set[int]:
    """The letters, sorted from the left, that should join the one on their right but do not touch it.

    PDFs hold no Persian half-space; this gap is all that shows one.
    """
    gaps = {
        index: (first.ink[0] - second.ink[1]) / first.size
        for index, (second, first) in enumerate(pairwise(pieces))
        if first.ink and second.ink and not first.spaced and _could_join(first.text, second.text)
    }
    apart = {index for index, gap in gaps.items() if gap > _SMALLEST_INK_GAP}
    # In a font whose letters never touch, the gaps say nothing.
    return apart if len(apart) <= 1 + len(gaps) / 3 else set()


def _could_join(first: str, second: str) -> bool:
    return unicodedata.normalize("NFKC", first)[-1] in _JOINS_NEXT and second[0].isalpha() and second != "ء"


def with_brackets_facing(spans: list[Span]) -> list[Span]:
    """PDF writers and PDFium each mirror brackets or not, so only a bracket's place tells which it is."""
    text = " " + "".join(span.text for span in spans) + " "
    mended = list(text)
    for opening, closing in _BRACKETS.items():
        depth = 0
        places = [match.start() for match in re.finditer(f"[{re.escape(opening + closing)}]", text)]
        for to_come, place in zip(reversed(range(len(places))), places, strict=True):
            free_before, free_after = text[place - 1] == " ", text[place + 1] in " .,،؛:؟"
            can_nest = to_come > depth and text[place + 1].isalnum()
            opens = free_before if free_before != free_after else depth == 0 or can_nest
            mended[place] = opening if opens else closing
            depth = max(0, depth + (1 if opens else -1))
    characters = iter(mended[1:])
    return [span._replace(text="".join(next(characters) for _ in span.text)) for span in spans]
