"""From a file or pasted text to a Document. Each format's reader is imported only when it is needed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mcq_studio.documents.characters import persian_letters
from mcq_studio.documents.limits import MAX_FILE_BYTES, MAX_MARKUP_BYTES, UnreadableError
from mcq_studio.documents.model import Block, Document, Page, Reading
from mcq_studio.documents.outline import find_sections
from mcq_studio.documents.page_ranges import NoSuchPagesError, chosen_pages
from mcq_studio.documents.plain import read_plain
from mcq_studio.errors import StudioError
from mcq_studio.languages import detect_language
from mcq_studio.paths import bundled_folder
from mcq_studio.text_files import decode, read_bytes

_WORD = (".docx", ".docm", ".dotx")
_SLIDES = (".pptx", ".ppsx", ".pptm")
_MARKDOWN = (".md", ".markdown")
_HTML = (".html", ".htm", ".xhtml")
_TEXT = (".txt", ".text", *_MARKDOWN, *_HTML)
SUFFIXES = (".pdf", *_WORD, *_SLIDES, *_TEXT)

_SAVE_AS = dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), ".docx")
_SAVE_AS |= dict.fromkeys((".ppt", ".pps", ".odp", ".key"), ".pptx")
_LONGEST_SECTION_PAGE = 6_000  # Characters, in formats that have no pages.
_LANGUAGE_SAMPLE_BLOCKS = 60


def read_document(path: Path | str, *, pages: str = "", language: str = "") -> Document:
    """Read the chosen pages, or all. An empty `language` is detected."""
    path = Path(path)
    suffix = path.suffix.lower()
    with _complaints_about(path.name):
        content = read_bytes(path, MAX_MARKUP_BYTES if suffix in _TEXT else MAX_FILE_BYTES)
        _check_kind(content, suffix)
        return _assemble(path.name, _read(content, path.name, suffix, pages, language), pages, language)


def read_pasted(text: str, name: str, language: str = "") -> Document:
    if len(text) > MAX_MARKUP_BYTES:
        raise StudioError(f"The text is longer than the limit of {MAX_MARKUP_BYTES:,} characters. Split it.")
    suffix = ".md" if re.search(r"^#{1,6} \w|^```|\*\*\w", text, re.M) else ".txt"
    with _complaints_about(name):
        return _assemble(
            name, _number_sections(_text_blocks("\n".join(text.splitlines()), suffix)), "", language
        )


def page_picture(path: Path | str, page: int) -> bytes:
    """One page of a PDF as a PNG."""
    from mcq_studio.documents.pdf.file import PdfFile

    path = Path(path)
    with _complaints_about(path.name), PdfFile(read_bytes(path, MAX_FILE_BYTES)) as pdf:
        return pdf.picture(chosen_pages(str(page), pdf.page_count)[0], longest_side=1400)


def sample_courses() -> list[Path]:
    """Short courses to try the studio on."""
    return sorted((bundled_folder("assets") / "samples").glob("*.md"))


@contextmanager
def _complaints_about(name: str) -> Iterator[None]:
    """A reader does not know the name of its file."""
    try:
        yield
    except UnreadableError as error:
        raise StudioError(f"{name} {error}.") from error
    except NoSuchPagesError as error:
        raise NoSuchPagesError(f"{name}: {error}") from error


def _check_kind(content: bytes, suffix: str) -> None:
    if suffix in _SAVE_AS:
        raise UnreadableError(
            f"cannot be read as it is. Open it and use Save As to make a {_SAVE_AS[suffix]} or a PDF"
        )
    if suffix not in SUFFIXES:
        raise UnreadableError(
            "is not a kind of file that can be read. Use PDF, DOCX, PPTX, Markdown, HTML or TXT"
        )
    if not content:
        raise UnreadableError("is empty")


def _read(content: bytes, name: str, suffix: str, pages: str, language: str) -> Reading:
    if suffix == ".pdf" or content.startswith(b"%PDF-"):
        from mcq_studio.documents.pdf.reader import read_pdf

        return read_pdf(content, pages, language)
    if suffix in _TEXT:
        return _number_sections(_text_blocks(decode(content, name), suffix))
    try:
        return _read_office(content, suffix, pages)
    except StudioError:
        raise
    except Exception as error:  # A damaged archive fails in zipfile, zlib, lxml or the Office libraries.
        raise UnreadableError(f"is damaged, or is not a {suffix} file. Open it and save it again") from error


def _read_office(content: bytes, suffix: str, pages: str) -> Reading:
    if suffix in _SLIDES:
        from mcq_studio.documents.slides import read_slides

        return read_slides(content, pages)
    from mcq_studio.documents.word import read_word

    return _number_sections(read_word(content))


def _text_blocks(text: str, suffix: str) -> list[Block]:
    from mcq_studio.documents.web import read_html, read_markdown

    return (read_html if suffix in _HTML else read_markdown if suffix in _MARKDOWN else read_plain)(text)


def _number_sections(blocks: list[Block]) -> Reading:
    """Where a format has no pages, each heading after some text starts one."""
    numbered = []
    page, length = 1, 0
    for block in blocks:
        if not block.text:
            continue
        if length > (0 if block.kind == "heading" else _LONGEST_SECTION_PAGE):
            page, length = page + 1, 0
        if block.kind != "heading":
            length += len(block.text)
        numbered.append(replace(block, page=page))
    return Reading(numbered, page)


def _assemble(name: str, reading: Reading, pages: str, language: str) -> Document:
    blocks = [block for block in reading.blocks if block.text]
    if not blocks and not reading.warnings:
        raise UnreadableError(f"has no text on pages {pages}" if pages else "has no text")
    language = language or _language_of(blocks)
    if language == "fa":
        blocks = [_in_persian_letters(block) for block in blocks]
    blocks, sections = find_sections(blocks, reading, language)
    texts: dict[int, list[str]] = {number: [] for number in chosen_pages(pages, reading.page_count)}
    blocks = [block for block in blocks if block.page in texts]
    for block in blocks:
        texts[block.page].append(block.text)
    page_list = tuple(Page(number, "\n".join(lines)) for number, lines in texts.items())
    return Document(name, language, page_list, tuple(blocks), sections, reading.warnings, reading.page_count)


def _language_of(blocks: list[Block]) -> str:
    """Judged on prose from all over the document: licences and code are often in English."""
    prose = [block for block in blocks if block.kind in ("paragraph", "item")] or blocks
    step = max(1, len(prose) // _LANGUAGE_SAMPLE_BLOCKS)
    return detect_language(" ".join(block.text[:300] for block in prose[::step]))


def _in_persian_letters(block: Block) -> Block:
    return replace(
        block, text=persian_letters(block.text), emphasis=tuple(map(persian_letters, block.emphasis))
    )
