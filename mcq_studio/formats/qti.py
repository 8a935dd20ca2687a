"""What QTI 1.2 and 2.1 share: the package and its manifest."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from typing import Any

from lxml.builder import ElementMaker

from mcq_studio.formats.labels import digest, one_line
from mcq_studio.formats.model import Settings
from mcq_studio.formats.xml_files import MANIFEST, xml_bytes


def element_maker(namespace: str) -> Any:
    return ElementMaker(namespace=namespace, nsmap={None: namespace})


_CP = element_maker("http://www.imsglobal.org/xsd/imscp_v1p1")


def quiz_title(settings: Settings) -> str:
    return one_line(settings.title) or "Questions"


def quiz_ident(settings: Settings, ids: Sequence[str]) -> str:
    return digest("quiz", settings.title, *ids)


def resource(ident: str, type: str, path: str, needs: Iterable[str] = ()) -> Any:
    dependencies = (_CP.dependency(identifierref=other) for other in needs)
    return _CP.resource(_CP.file(href=path), *dependencies, identifier=ident, type=type, href=path)


def package(ident: str, schema: tuple[str, str], resources: list[Any], files: dict[str, bytes]) -> bytes:
    manifest = _CP.manifest(
        _CP.metadata(_CP.schema(schema[0]), _CP.schemaversion(schema[1])),
        _CP.organizations(),
        _CP.resources(*resources),
        identifier=f"{ident}_manifest",
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in {MANIFEST: xml_bytes(manifest), **files}.items():
            # A ZipInfo has a fixed date, so the same questions give the same bytes.
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
