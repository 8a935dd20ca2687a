"""A page's text as pieces: words or parts of words, each in one font and with its place."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, repeat
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from mcq_studio.documents.characters import from_symbol_font
from mcq_studio.documents.limits import MAX_PAGE_CHARACTERS, UnreadableError
from mcq_studio.documents.spans import is_code_font

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u06ff\u0750-\u077f\ufb1d-\ufdff\ufe70-\ufefc]")
LOOSE_ACCENTS = dict(
    zip(
        "´`¨˜ˆˇ˙˛¸˘˚¯˝",
        "\u0301\u0300\u0308\u0303\u0302\u030c\u0307\u0328\u0327\u0306\u030a\u0304\u030b",
        strict=True,
    )
)
_WORD = re.compile(rf"[^\s{''.join(LOOSE_ACCENTS)}]+|\S")
_MOST_OBJECTS = 6000  # Looked through for bullets. More than this is a map or a chart.
_LINE_END_HYPHEN = {0x02: "-", 0xFFFE: "-"}
_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx|cmb\d", re.I)
_ITALIC = re.compile(r"ital|oblique|cmti|sfti|cmsl|-it$", re.I)
_MATHS = re.compile(r"math|cmmi|cmsy|cmex|msbm|msam", re.I)
_BIG_SIGNS = re.compile(r"cmex|mathext|math-ext", re.I)
_SIGNS = re.compile(r"cmsy|math-?symbols", re.I)
# TeX's mathematical fonts have only part of a Unicode map. Unmended, "a ≠ b" would read "a 6= b".
_SIGN_CODES = str.maketrans("01246bcdefgjp", "′∞∈△\u0338⌊⌋⌈⌉{}|√", "7")
_LETTER_CODES = str.maketrans("`", "ℓ")
# Of the large signs, the other glyphs are parts of tall brackets.
_BIG_SIGN_CODES = dict(zip("PXQYRZpqrs\0\x10\x12\1\x11\x13", "∑∑∏∏∫∫√√√√((()))", strict=True))


class Font(NamedTuple):
    name: str = ""
    bold: bool = False
    italic: bool = False
    code: bool = False
    maths: bool = False


@dataclass(slots=True)
class Piece:
    """Distances are in points; the baseline's is from the top of the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    spaced: bool = False  # The file has a space before it.
    ink: tuple[float, float] | None = None  # Of a right-to-left letter: where its strokes start and end.


_Style = tuple[float, float, Font]  # The baseline, size and font of one text object.


def _quick(function: Any, result: Any) -> Any:
    """The same PDFium function with plain integers for pointers, which is several times quicker to call."""
    return ctypes.CFUNCTYPE(result, ctypes.c_void_p, ctypes.c_int)(
        ctypes.cast(function, ctypes.c_void_p).value or 0
    )


_unicode_at = _quick(raw.FPDFText_GetUnicode, ctypes.c_uint)
_object_at = _quick(raw.FPDFText_GetTextObject, ctypes.c_void_p)


def read_pieces(page: Any) -> list[list[Piece]]:
    """In the order drawn, for each direction, the main one first. A slanting watermark is left out."""
    with closing(page.get_textpage()) as text_page:
        count = text_page.count_chars()
        if count > MAX_PAGE_CHARACTERS:
            raise UnreadableError(
                f"has a page with more than the limit of {MAX_PAGE_CHARACTERS:,} characters"
            )
        if count <= 0:
            return [[]]
        text = _TextPage(text_page.raw, count, page.get_bbox())
        directions = [[*text.pieces(), *text.drawn_bullets(page.raw)]]
        for turn in sorted(text.other_turns):
            text.face(turn)
            directions.append(list(text.pieces()))
        return directions


class _TextPage:
    def __init__(self, handle: Any, count: int, box: tuple[float, float, float, float]) -> None:
        self._handle = handle
        address = ctypes.cast(handle, ctypes.c_void_p).value
        codes = map(_unicode_at, repeat(address), range(count))
        self._text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
        self._objects = list(map(_object_at, repeat(address), range(count)))
        self._rect, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._name, self._flags = ctypes.create_string_buffer(128), ctypes.c_int()
        turns = Counter(
            round(self._slant(index)[0]) % 4
            for index in range(0, count, 1 + count // 30)
            if self._objects[index]
        )
        self._box = box
        self.other_turns: set[int] = set()  # Those that `pieces` passed over.
        self.face(turns.most_common(1)[0][0] if turns else 0)

    def face(self, turn: int) -> None:
        """From now on, read the text that runs at this many quarter turns."""
        self._turn = turn
        left, bottom, right, top = self._box
        self._top = min(self._upright(left, bottom)[1], self._upright(right, top)[1])

    def pieces(self) -> Iterator[Piece]:
        # PDFium reorders right-to-left text by guesswork, so there we start again from single glyphs.
        split = self._glyphs if RIGHT_TO_LEFT.search(self._text) else self._words
        end = 0
        for owner, run in groupby(self._objects):
            start, end = end, end + len(list(run))
            if owner and (style := self._style(start)):
                yield from split(start, end, style)

    def drawn_bullets(self, page: Any) -> Iterator[Piece]:
        """Browsers draw a bullet as a small disc, not as a character."""
        box = [ctypes.c_float() for _ in range(4)]
        for index in range(min(raw.FPDFPage_CountObjects(page), _MOST_OBJECTS)):
            shape = raw.FPDFPage_GetObject(page, index)
            if (
                raw.FPDFPageObj_GetType(shape) == raw.FPDF_PAGEOBJ_PATH
                and raw.FPDFPath_CountSegments(shape) > 8
            ):
                raw.FPDFPageObj_GetBounds(shape, *box)
                left, bottom, right, top = (edge.value for edge in box)
                width = right - left
                if self._turn == 0 and 2.5 < width < 10 and abs(top - bottom - width) < 0.3:
                    yield Piece("•", left, right, 0.4 * width - bottom - self._top, 3 * width, Font())

    def _words(self, start: int, end: int, style: _Style) -> Iterator[Piece]:
        for match in _WORD.finditer(self._text, start, end):
            first, last = match.start(), match.end() - 1
            left, right = self._edges(first)
            if last > first:
                right = self._edges(last)[1]
            spaced = self._text[first - 1 : first] in (" ", "\xa0")
            yield Piece(_real_text(match[0], style[2]), left, right, *style, spaced)

    def _glyphs(self, start: int, end: int, style: _Style) -> Iterator[Piece]:
        """Characters that share a box are one ligature."""
        for (left, right), run in groupby(range(start, end), self._edges):
            first, *others = run
            text = _real_text(self._text[first : first + len(others) + 1], style[2]).strip()
            # A glyph is measured from its origin: the tail of ر reaches over the space beside it.
            origin = self._origin(first)[0]
            if abs(origin - left) < 0.25 * style[1] and origin < right:
                left = origin
            if RIGHT_TO_LEFT.match(text):
                yield Piece(_unreversed(text), left, right, *style, ink=self._ink(first))
            elif text or right > left:
                yield Piece(text or " ", left, right, *style)

    def _ink(self, index: int) -> tuple[float, float]:
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(self._handle, index, left, right, bottom, top)
        return self._along(left.value, bottom.value, right.value, top.value)

    def _edges(self, index: int) -> tuple[float, float]:
        rect = self._rect
        raw.FPDFText_GetLooseCharBox(self._handle, index, rect)
        return self._along(rect.left, rect.bottom, rect.right, rect.top)

    def _along(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float]:
        """Where a box starts and ends in the direction of the text."""
        if self._turn == 0:
            return left, right
        one, other = self._upright(left, bottom)[0], self._upright(right, top)[0]
        return min(one, other), max(one, other)

    def _origin(self, index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return self._upright(self._x.value, self._y.value)

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        """PDF coordinates turned so that most text runs along x, and later lines have a greater y."""
        return ((x, -y), (y, x), (-x, y), (-y, -x))[self._turn]

    def _slant(self, index: int) -> tuple[float, float]:
        """The direction of the text in quarter turns, and how much it is scaled."""
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        area = abs(matrix.a * matrix.d - matrix.b * matrix.c)
        turns, scale = (
            math.atan2(matrix.b, matrix.a) * 2 / math.pi,
            area / (math.hypot(matrix.a, matrix.b) or 1),
        )
        return (turns, scale) if math.isfinite(turns + scale) else (0, 0)

    def _style(self, index: int) -> _Style | None:
        turns, scale = self._slant(index)
        size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * scale
        if abs(turns - round(turns)) > 0.15 or not 0.5 < size < 10_000:
            return None
        if round(turns) % 4 != self._turn:
            self.other_turns.add(round(turns) % 4)
            return None
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), self._flags)
        return self._origin(index)[1] - self._top, size, _font(self._name.value)


@lru_cache(maxsize=1000)
def _font(raw_name: bytes) -> Font:
    name = raw_name.decode("latin-1").rpartition("+")[2]
    maths = bool(_MATHS.search(name))
    italic = bool(_ITALIC.search(name)) and not maths
    return Font(name, bool(_BOLD.search(name)), italic, is_code_font(name), maths)


def _real_text(text: str, font: Font) -> str:
    if font.maths and _BIG_SIGNS.search(font.name):
        return "".join(_BIG_SIGN_CODES.get(code, "" if ord(code) < 256 else code) for code in text)
    if font.maths:
        text = text.translate(_SIGN_CODES if _SIGNS.search(font.name) else _LETTER_CODES)
    if text.isascii() and text.isprintable():
        return text
    # Where wide characters have 16 bits, a rare one comes as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return from_symbol_font(text.translate(_LINE_END_HYPHEN), font.name)


def _unreversed(ligature: str) -> str:
    """PDFium reverses the letters of a ligature unless it spelled them out itself: کلاس comes as کالس."""
    return ligature if re.fullmatch("ل[اآأإ]|الله|ریال", ligature) else ligature[::-1]
