"""A Word file as typed lines, with Word's automatic numbers written out and the look of each character."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from lxml import etree

from mcq_studio.documents.characters import lowered, raised
from mcq_studio.documents.equations import equation_text
from mcq_studio.documents.limits import UnreadableError
from mcq_studio.documents.office import attribute, name_of, text_parts, value_of
from mcq_studio.documents.word import _characters as run_characters
from mcq_studio.documents.word import _find as find_outermost
from mcq_studio.errors import StudioError
from mcq_studio.formats.model import PICTURE, Entry
from mcq_studio.formats.typed import read_lines
from mcq_studio.formats.typed_lines import Line

_Characters = list[tuple[str, frozenset[str]]]

_PLAIN = frozenset[str]()
_LOOKS = {"b": "bold", "bCs": "bold", "u": "underlined", "highlight": "highlighted", "color": "coloured"}
_OFF = (None, "0", "false", "off", "none", "auto", "000000")
_PICTURES = ("drawing", "pict", "object", "AlternateContent")
_DIRECTION_MARKS = "\u200e\u200f"
_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, OpcError, EOFError, KeyError, ValueError)


def read(content: bytes) -> Iterator[Entry]:
    try:
        document = docx.Document(text_parts(content))
    except UnreadableError as error:
        raise StudioError(f"It {error}.") from error
    except (*_DAMAGE, AttributeError, RuntimeError) as error:
        raise StudioError("It is damaged, or not a Word file.") from error
    lines = []
    for number, paragraph in enumerate(_Reader(document).paragraphs(document.element.body), 1):
        parts = [
            list(part) for is_break, part in groupby(paragraph, lambda pair: pair[0] == "\n") if not is_break
        ]
        for index, part in enumerate(parts):
            text = "".join(character for character, _ in part).rstrip()
            if text:
                lines.append(Line(f"Paragraph {number}", text, index == 0, tuple(looks for _, looks in part)))
    return read_lines(lines)


class _Reader:
    def __init__(self, document: Any) -> None:
        self._styles = {attribute(style, "styleId"): style for style in document.styles.element}
        self._levels = _list_levels(document)
        self._counts = Counter[tuple[str, str]]()
        self._settings: dict[tuple[str | None, str], str | None] = {}

    def paragraphs(self, container: Any) -> Iterator[_Characters]:
        for element in find_outermost(container, ("p", "tr")):
            if name_of(element) == "p":
                yield self._paragraph(element)
                continue
            cells = [list(filter(None, self.paragraphs(cell))) for cell in find_outermost(element, ("tc",))]
            inside = [paragraph for cell in cells for paragraph in cell]
            if all(len(cell) < 2 for cell in cells):  # "1." | "Why…", or options side by side.
                yield [pair for paragraph in inside for pair in (*paragraph, ("\t", _PLAIN))]
            else:
                yield from inside

    def _paragraph(self, paragraph: Any) -> _Characters:
        style = value_of(paragraph, "pPr/pStyle")
        characters: _Characters = []
        for element in find_outermost(paragraph, ("r", "oMath")):
            if name_of(element) == "oMath":
                text, looks = equation_text(element), _PLAIN
            else:
                text, looks = self._run_text(element), self._looks(element, style)
            characters += ((character, looks) for character in text if character not in _DIRECTION_MARKS)
        label = self._list_label(paragraph, style) if characters else ""
        return [(character, _PLAIN) for character in label] + characters

    def _run_text(self, run: Any) -> str:
        text = "".join(
            PICTURE if name in _PICTURES else "\t" if name == "tab" else run_characters(child, "")
            for child in run
            for name in [name_of(child)]
        )
        position = value_of(run, "rPr/vertAlign")
        return (
            raised(text) if position == "superscript" else lowered(text) if position == "subscript" else text
        )

    def _looks(self, run: Any, paragraph_style: str | None) -> frozenset[str]:
        styles = (value_of(run, "rPr/rStyle"), paragraph_style)
        return frozenset(
            look for tag, look in _LOOKS.items() if self._setting(run, styles, f"rPr/{tag}") not in _OFF
        )

    def _setting(self, element: Any, styles: tuple[str | None, ...], path: str) -> str | None:
        own = value_of(element, path)
        inherited = (value_of(self._styles[style], path) for style in styles if style in self._styles)
        return own if own is not None else next((value for value in inherited if value is not None), None)

    def _list_label(self, paragraph: Any, style: str | None) -> str:
        """What Word prints before a paragraph of a list."""
        list_id = self._setting(paragraph, (style,), "pPr/numPr/numId") or "0"
        level = self._setting(paragraph, (style,), "pPr/numPr/ilvl") or "0"
        format = self._levels.get((list_id, level))
        if format is None or format == "none":
            return ""
        if format == "bullet":
            return "• "
        is_option = format in ("lowerLetter", "upperLetter", "arabicAbjad", "arabicAlpha")
        for deeper in range(int(level) + 1 if level.isdecimal() else 9, 9):
            del self._counts[list_id, str(deeper)]
        self._counts[list_id, level] += 1
        count = self._counts[list_id, level]
        if is_option:
            return f"{chr(ord('a') + (count - 1) % 26)}) "
        if format != "decimal" and "Roman" in format:
            return f"({'I' * count if count < 4 else ('IV', 'V', 'VI', 'VII', 'VIII')[(count - 4) % 5]}) "
        return f"{count}. " if level == "0" else f"{count}) "


def _list_levels(document: Any) -> dict[tuple[str, str], str | None]:
    """The number format of each level of each list."""
    links = (link for link in document.part.rels.values() if link.reltype.endswith("/numbering"))
    numbering = next((getattr(link.target_part, "element", ()) for link in links if not link.is_external), ())
    kinds = {attribute(kind, "abstractNumId"): kind for kind in numbering if name_of(kind) == "abstractNum"}
    return {
        (attribute(instance, "numId"), attribute(level, "ilvl")): value_of(level, "numFmt")
        for instance in numbering
        if name_of(instance) == "num"
        and (kind := kinds.get(value_of(instance, "abstractNumId") or "")) is not None
        for level in [*kind.findall("{*}lvl")[:9], *instance.iter("{*}lvl")]
    }
