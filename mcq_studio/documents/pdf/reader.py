"""Reading the chosen pages of a PDF."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from mcq_studio.documents.limits import check_page_count
from mcq_studio.documents.model import Block, Bookmark, Reading
from mcq_studio.documents.page_ranges import chosen_pages
from mcq_studio.documents.pdf.file import PdfFile
from mcq_studio.documents.pdf.headings import rank_headings
from mcq_studio.documents.pdf.kinds import PageBlocks
from mcq_studio.documents.pdf.layout import make_rows, untangle_columns
from mcq_studio.documents.pdf.lines import Sheet
from mcq_studio.documents.pdf.margins import remove_running_lines
from mcq_studio.documents.pdf.page_breaks import ReadPage, join_cut_sentence
from mcq_studio.documents.pdf.paragraphs import find_leadings, make_paragraphs
from mcq_studio.documents.pdf.sheets import read_sheets
from mcq_studio.documents.pdf.sideways import remove_stamps, sideways_blocks
from mcq_studio.documents.wrapping import Unwrapper

_PAGES_TO_COMPARE = 5  # Fewer would not show which lines are running headers.


def read_pdf(content: bytes, pages: str, language: str) -> Reading:
    with PdfFile(content) as pdf:
        numbers = chosen_pages(pages, pdf.page_count)
        check_page_count(len(numbers))
        sheets, warnings = read_sheets(pdf, numbers, _neighbours(numbers, pdf.page_count), language)
        bookmarks = _bearing_on(pdf.bookmarks(), numbers)
    if pdf.was_repaired:
        warnings.append("The file is damaged and was repaired for reading. Check that no text is missing.")
    blocks, unprinted = rank_headings(list(_sized_blocks(sheets, set(numbers), language)), bookmarks)
    return Reading(blocks, pdf.page_count, tuple(warnings), tuple(unprinted))


def _sized_blocks(sheets: list[Sheet], chosen: set[int], language: str) -> Iterator[tuple[Block, float]]:
    body_size = _body_size(sheets)
    remove_running_lines(sheets, body_size)
    remove_stamps(sheets)
    for sheet in sheets:
        sheet.lines = untangle_columns(sheet.lines)
    leadings = find_leadings(sheet.lines for sheet in sheets)
    unwrapper = Unwrapper("\n".join(line.text for sheet in sheets for line in sheet.lines))
    pages = []
    for sheet in sheets:
        rows = make_rows(make_paragraphs(sheet.lines, leadings, body_size))
        pages.append(ReadPage(sheet, rows, list(PageBlocks(sheet, rows, body_size, unwrapper).blocks())))
    for page, after in pairwise(pages):
        join_cut_sentence(page, after, body_size, unwrapper, language)
    for page in pages:
        if page.sheet.number in chosen:
            yield from ((block, size) for block, size in page.blocks if block.text)
            yield from ((block, body_size) for block in sideways_blocks(page.sheet, body_size, unwrapper))


def _neighbours(numbers: list[int], page_count: int) -> list[int]:
    """Those that may share a sentence with a chosen page, and enough to recognise running headers."""
    adjoining = {number + step for number in numbers for step in (-1, 1) if 1 <= number + step <= page_count}
    first = min(numbers, default=1)
    near = range(max(1, first - _PAGES_TO_COMPARE), min(page_count, first + _PAGES_TO_COMPARE) + 1)
    others = sorted(set(near) - set(numbers), key=lambda number: abs(number - first))
    return sorted(adjoining.union(others[: max(0, _PAGES_TO_COMPARE - len(numbers))]).difference(numbers))


def _body_size(sheets: list[Sheet]) -> float:
    sizes: Counter[float] = Counter()
    for sheet in sheets:
        for line in sheet.lines:
            sizes[line.size] += 0 if line.code else len(line.text)
    return sizes.most_common(1)[0][0] if sizes else 10


def _bearing_on(bookmarks: list[Bookmark], numbers: list[int]) -> list[Bookmark]:
    """Those on the chosen pages, and those still open where a stretch of chosen pages starts."""
    kept: list[Bookmark] = []
    waiting = list(reversed(bookmarks))
    for number in numbers:
        still_open: list[Bookmark] = []
        while waiting and waiting[-1].page < number:
            passed = waiting.pop()
            still_open = [*(above for above in still_open if above.level < passed.level), passed]
        kept += still_open
        while waiting and waiting[-1].page == number:
            kept.append(waiting.pop())
    return kept
