"""Checks and repairs of a PDF's bytes, before PDFium gets them."""

import logging
import re
import zlib
from io import BytesIO

from mcq_studio.documents.limits import MAX_STREAM_BYTES, UnreadableError

_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_NOT_PAGE_CONTENT = re.compile(rb"/(?:Subtype|Type) ?/(?:Image|EmbeddedFile|CIDFontType0C|OpenType)|/Length1")
# An ending that points nowhere makes pypdf search the file for its objects.
_ENDING = b"\ntrailer\n<</Size 99999>>\nstartxref\n1\n%%EOF"
_BEST_COMPRESSION = 1032  # What one round of deflate can reach.


def check_streams(content: bytes) -> None:
    """PDFium unpacks a page whole, however large. Only streams that could pass the limit are tried."""
    starts = [match.end() for match in _STREAM.finditer(content)]
    for start, end in zip(starts, [*starts[1:], len(content)], strict=False):
        header = content[max(0, start - 500) : start].rpartition(b" obj")[2]
        rounds = min(header.count(b"/Fl"), 5)
        could_pass = rounds and (end - start) * _BEST_COMPRESSION**rounds > MAX_STREAM_BYTES
        if not could_pass or _NOT_PAGE_CONTENT.search(header):
            continue
        if _unpacked_size(content[start:end], rounds) > MAX_STREAM_BYTES:
            raise UnreadableError(
                f"has a page that unpacks to more than the limit of {MAX_STREAM_BYTES / 1e6:g} MB"
            )


def _unpacked_size(data: bytes, rounds: int) -> int:
    for _ in range(rounds):
        try:
            data = zlib.decompressobj().decompress(data, MAX_STREAM_BYTES + 1)
        except zlib.error:
            return 0
        if len(data) > MAX_STREAM_BYTES:
            break
    return len(data)


def rebuilt(content: bytes) -> bytes:
    """pypdf finds the pages of some files that PDFium gives up on, such as a download that stopped short."""
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    copy = BytesIO()
    try:
        writer = pypdf.PdfWriter()
        for page in pypdf.PdfReader(BytesIO(content[content.index(b"%PDF-") :] + _ENDING)).pages:
            writer.add_page(page)
        writer.write(copy)
    except Exception:  # pypdf fails in many ways on a damaged file; the caller says that it is damaged.
        return b""
    return copy.getvalue()
