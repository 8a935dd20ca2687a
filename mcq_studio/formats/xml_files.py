"""XML and packages of it, opened safely: no entity is expanded, and no path in a package is ever used."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from lxml import etree

from mcq_studio.errors import StudioError
from mcq_studio.formats import limits

MANIFEST = "imsmanifest.xml"
_MEMBER_SIGNATURE = b"PK\x01\x02"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def xml_bytes(root: Any, *, indent: bool = True) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=indent)


def parse_xml(content: bytes) -> Any:
    _check_tags(content.count(b"<"))
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise StudioError(
                f"Its XML is nested deeper than the limit of {limits.MAX_NESTING} levels."
            ) from error
        raise StudioError(f"Its XML is broken: {' '.join(error.msg.split())}.") from error
    declarations: Any = root.getroottree().docinfo.internalDTD
    declares_entities = declarations is not None and declarations.entities()
    if declares_entities or next(root.iter(etree.Entity), None) is not None:
        raise StudioError("It uses XML entities of its own, which are not read.")
    return root


def package_members(content: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and content of each XML file in a zip, in the order of its manifest."""
    if content.count(_MEMBER_SIGNATURE) > limits.MAX_MEMBERS:  # Opening the zip would list them all first.
        raise StudioError(f"It has more than the limit of {limits.MAX_MEMBERS:,} files. Split it.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = _xml_members(archive)
            manifest = next((member for member in members if member.filename.endswith(MANIFEST)), None)
            if manifest:
                members.remove(manifest)
                _sort_as_listed(members, parse_xml(_unpack(archive, manifest)), manifest.filename)
            tags = 0
            for member in members:
                xml = _unpack(archive, member)
                tags += xml.count(b"<")
                _check_tags(tags)
                yield member.filename, xml
    except _ZIP_ERRORS as error:
        raise StudioError("It is damaged, or not a zip file.") from error


def _check_tags(count: int) -> None:
    if count > limits.MAX_TAGS:
        raise StudioError(f"It has more than the limit of {limits.MAX_TAGS:,} tags. Split it.")


def _xml_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith(".xml") and not member.filename.startswith("__MACOSX/")
    ]
    if sum(member.file_size for member in members) > limits.MAX_UNPACKED_BYTES:
        raise StudioError(
            f"It unpacks to more than the limit of {limits.MAX_UNPACKED_BYTES / 1e6:g} MB. Split it."
        )
    return members


def _sort_as_listed(members: list[zipfile.ZipInfo], manifest: Any, manifest_name: str) -> None:
    folder = manifest_name.removesuffix(MANIFEST)
    order = {
        folder + resource.get("href", ""): rank for rank, resource in enumerate(manifest.iter("{*}resource"))
    }
    members.sort(key=lambda member: order.get(member.filename, len(order)))


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise StudioError("It is locked with a password.")
    # Other methods do not stop at the size asked for, so a false size would get past the limit.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise StudioError("It is packed in an unusual way. Unpack it and make an ordinary zip.")
    with archive.open(member) as stream:
        return stream.read(member.file_size)
