"""A Word file as typed lines, with Word's automatic numbers written out and the look of each character."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from lxml import etree

from mcq_studio.documents.characters import lowered, raised
from mcq_studio.documents.equations import equation_text
from mcq_studio.documents.limits import UnreadableError
from mcq_studio.documents.office import (
    find_outermost,
    name_of,
    run_characters,
    text_parts,
    value_of,
)
from mcq_studio.documents.word_styles import OFF, WordStyles
from mcq_studio.errors import StudioError
from mcq_studio.formats.model import PICTURE, Entry
from mcq_studio.formats.typed import read_lines
from mcq_studio.formats.typed_lines import Line
from mcq_studio.formats.word_lists import WordLists

_Characters = list[tuple[str, frozenset[str]]]

_PLAIN = frozenset[str]()
_GREY_SPREAD = 60  # Of 255, between the strongest and the weakest of red, green and blue.
_SIGNS = {"tab": "\t"} | dict.fromkeys(("drawing", "pict", "object", "AlternateContent"), PICTURE)
_DIRECTION_MARKS = "\u200e\u200f"
_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, OpcError, EOFError, LookupError, ValueError)


def read(content: bytes) -> Iterator[Entry]:
    try:
        document = docx.Document(text_parts(content))
        body = document.element.findall("{*}body")[0]
    except UnreadableError as error:
        raise StudioError(f"It {error}.") from error
    except (*_DAMAGE, AttributeError, RuntimeError) as error:
        raise StudioError("It is damaged, or not a Word file.") from error
    lines = []
    for number, paragraph in enumerate(_Reader(document).paragraphs(body), 1):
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
        self._styles = WordStyles(document)
        self._lists = WordLists(document)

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
                text, looks = _run_text(element), self._looks(element, style)
            characters += ((character, looks) for character in text if character not in _DIRECTION_MARKS)
        label = self._list_label(paragraph, style) if characters else ""
        return [(character, _PLAIN) for character in label] + characters

    def _looks(self, run: Any, paragraph_style: str | None) -> frozenset[str]:
        def setting(tag: str) -> str | None:
            return self._styles.setting(run, f"rPr/{tag}", value_of(run, "rPr/rStyle"), paragraph_style)

        if run.find("{*}rPr") is None and paragraph_style is None:
            return _PLAIN
        looks = {
            # Persian text has a bold switch of its own, which Word leaves lying about in other text.
            "bold": setting("b" if setting("rtl") in OFF else "bCs") not in OFF,
            "underlined": setting("u") not in OFF,
            "highlighted": setting("highlight") not in OFF,
            "coloured": _is_colourful(setting("color") or ""),
        }
        return frozenset(look for look, present in looks.items() if present)

    def _list_label(self, paragraph: Any, style: str | None) -> str:
        list_id = self._styles.setting(paragraph, "pPr/numPr/numId", style)
        depth = self._styles.setting(paragraph, "pPr/numPr/ilvl", style)
        return self._lists.next_label(list_id or "0", depth or "0")


def _run_text(run: Any) -> str:
    text = "".join(_SIGNS.get(name_of(child)) or run_characters(child, "") for child in run)
    alignment = value_of(run, "rPr/vertAlign")
    # LibreOffice writes an exponent as a shift in half-points.
    shift = (value_of(run, "rPr/position") or "0") if text.lstrip("+-−").isdecimal() else "0"
    if alignment == "subscript" or shift.startswith("-"):
        return lowered(text)
    return raised(text) if alignment == "superscript" or shift != "0" else text


def _is_colourful(colour: str) -> bool:
    """Pasted text comes in all shades of near-black, which mark nothing."""
    channels = bytes.fromhex(colour) if re.fullmatch("[0-9a-fA-F]{6}", colour) else b"\0"
    return max(channels) - min(channels) > _GREY_SPREAD
