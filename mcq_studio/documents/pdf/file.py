"""An open PDF. PDFium is not thread-safe, so every call into it holds one lock."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from typing import Self

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from mcq_studio.documents.characters import clean
from mcq_studio.documents.limits import UnreadableError
from mcq_studio.documents.model import Bookmark
from mcq_studio.documents.pdf.pieces import Piece, read_pieces
from mcq_studio.documents.pdf.rescue import check_streams, rebuilt

_LOCK = threading.RLock()


class PageError(UnreadableError):
    """One page cannot be read; the others may be."""


class PdfFile:
    def __init__(self, content: bytes) -> None:
        check_streams(content)
        pdf = _open(content)
        self.was_repaired = pdf is None
        if pdf is None and (pdf := _open(rebuilt(content))) is None:
            raise UnreadableError("is damaged, or is not a PDF. Export or download it again")
        self._pdf = pdf
        with _LOCK:
            self.page_count = len(pdf)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with _LOCK:
            self._pdf.close()

    def pieces(self, number: int) -> tuple[list[list[Piece]], float, float]:
        """The text of a page for each direction, its width and its height."""
        with self._page(number) as page:
            width, height = page.get_size()
            return read_pieces(page), width, height

    def drawn_share(self, number: int) -> float:
        """How much of the page its pictures cover. Text turned into outlines counts as a picture."""
        with self._page(number) as page:
            objects = list(page.get_objects(max_depth=1))
            if sum(each.type == raw.FPDF_PAGEOBJ_PATH for each in objects) > 200:
                return 0.3
            kinds = (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM)
            boxes = [each.get_bounds() for each in objects if each.type in kinds]
            width, height = page.get_size()
            return sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) / (
                width * height
            )

    def picture(self, number: int, longest_side: int, grey: bool = False) -> bytes:
        """A page as a PNG. The size is in pixels, so a huge page costs no more than a small one."""
        png = BytesIO()
        with self._page(number) as page:
            scale = longest_side / max(page.get_size())
            with closing(page.render(scale=scale, grayscale=grey)) as bitmap:
                image = bitmap.to_pil().copy()
        image.save(png, "PNG", compress_level=1)
        return png.getvalue()

    def bookmarks(self) -> list[Bookmark]:
        """In page order."""
        found = []
        with _LOCK:
            for entry in self._pdf.get_toc():
                destination = entry.get_dest()
                index = destination.get_index() if destination else None
                with suppress(UnicodeError):
                    if index is not None and (title := clean(entry.get_title().replace("\u200b", " "))):
                        found.append(Bookmark(title, entry.level + 1, index + 1))
        return sorted(found, key=lambda bookmark: bookmark.page)

    @contextmanager
    def _page(self, number: int) -> Iterator[pdfium.PdfPage]:
        try:
            with _LOCK, closing(self._pdf[number - 1]) as page:
                yield page
        except pdfium.PdfiumError as error:
            raise PageError(f"is damaged on page {number}") from error


def _open(content: bytes) -> pdfium.PdfDocument | None:
    try:
        with _LOCK:
            return pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("is locked with a password. Open it and save a copy without one") from error
        return None
