"""Opening a Word or PowerPoint archive, and walking its XML. No path in an archive is ever used."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from lxml import etree

from mcq_studio.documents.characters import from_symbol_font
from mcq_studio.documents.limits import (
    MAX_PARTS,
    MAX_TAGS,
    MAX_UNPACKED_BYTES,
    TooDeepError,
    UnreadableError,
    check_nesting,
)

# Fallback repeats a text box for older programs.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
# Slide shows, templates and files with macros differ from ordinary ones only by this label.
_MAIN_PART_TYPE = re.compile(rb"application/vnd\.[\w.-]*(word|presentation|powerpoint)[\w.]*\.main\+xml")
_ORDINARY_TYPE = b"application/vnd.openxmlformats-officedocument.%s.main+xml"


def text_parts(content: bytes) -> BytesIO:
    """A copy that python-docx and python-pptx can open, within our limits and with its media emptied."""
    if content.startswith(_OLD_OFFICE_SIGNATURE):
        raise UnreadableError(
            "is locked with a password, or in the old Office format. "
            "Open it and use Save As to make a .docx or .pptx with no password"
        )
    copy = BytesIO()
    with zipfile.ZipFile(BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        _check_sizes(list(parts.values()))
        tags = 0
        for name, part in parts.items():
            xml = _unpack(source, part) if _is_xml(part) else b""
            tags += xml.count(b"<")
            if tags > MAX_TAGS:
                raise UnreadableError(f"has more than the limit of {MAX_TAGS:,} tags. Split it")
            if xml:
                parse_xml(xml)
            target.writestr(name, xml)
    return copy


def parse_xml(xml: bytes) -> Any:
    try:
        root: Any = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise TooDeepError from error
        raise
    if root.getroottree().docinfo.doctype:
        raise UnreadableError("declares XML entities, which Office never writes. Open it and save it again")
    check_nesting(root)
    return root


def name_of(element: Any) -> str:
    """The tag without its namespace; comments have none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def value_of(element: Any, path: str) -> str | None:
    """The `val` of the first element on a path such as "pPr/pStyle"; "" if it has none; None if absent."""
    found = element.find("/".join("{*}" + step for step in path.split("/")))
    return None if found is None else attribute(found, "val")


def attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def find_outermost(element: Any, names: tuple[str, ...]) -> Iterator[Any]:
    """The outermost elements with these names, through links, insertions and content controls."""
    for child in element:
        name = name_of(child)
        if name in names:
            yield child
        elif name not in _UNSEEN:
            yield from find_outermost(child, names)


def run_characters(element: Any, font: str) -> str:
    """What one child of a Word run shows."""
    name = name_of(element)
    if name == "sym":
        glyph = chr(0xF000 | int(attribute(element, "char") or "20", 16) & 0xFF)
        return from_symbol_font(glyph, attribute(element, "font"))
    if name != "t":
        return _CHARACTERS.get(name, "")
    return from_symbol_font(element.text or "", font, typed=True)


def _is_xml(part: zipfile.ZipInfo) -> bool:
    return part.filename.lower().endswith((".xml", ".rels"))


def _check_sizes(parts: list[zipfile.ZipInfo]) -> None:
    if len(parts) > MAX_PARTS:
        raise UnreadableError(f"has more than the limit of {MAX_PARTS:,} parts. Split it")
    if sum(part.file_size for part in parts if _is_xml(part)) > MAX_UNPACKED_BYTES:
        raise UnreadableError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB. Split it")


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    # Only these two methods, which are all that Office uses, stop at the size we ask for.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("unknown compression")
    with archive.open(part) as stream:
        xml = stream.read(part.file_size)
    if part.filename == "[Content_Types].xml":
        return _MAIN_PART_TYPE.sub(_ordinary_type, xml)
    return _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml)


def _ordinary_type(match: re.Match[bytes]) -> bytes:
    return _ORDINARY_TYPE % (
        b"wordprocessingml.document" if match[1] == b"word" else b"presentationml.presentation"
    )
