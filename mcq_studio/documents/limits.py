"""How much a document may hold. Past a limit it is refused before the work is done."""

from typing import Any

from mcq_studio.errors import StudioError

MAX_FILE_BYTES = 200_000_000  # PDF, Word and PowerPoint.
MAX_MARKUP_BYTES = 10_000_000  # Text, Markdown and HTML.
MAX_PAGES = 2_000  # Pages or slides read at once.
MAX_PAGE_CHARACTERS = 100_000  # On one PDF page.
MAX_STREAM_BYTES = 20_000_000  # The unpacked drawing of one PDF page, without its pictures and fonts.
MAX_UNPACKED_BYTES = 60_000_000  # The XML in an Office file. Pictures and films are never unpacked.
MAX_PARTS = 20_000
MAX_TAGS = 3_000_000
MAX_NESTING = 200


class UnreadableError(StudioError):
    """A reader's complaint, worded to follow the file's name: "is locked with a password"."""


class TooDeepError(UnreadableError):
    def __init__(self) -> None:
        super().__init__(f"is nested deeper than the limit of {MAX_NESTING} levels")


def check_nesting(root: Any) -> None:
    if root.xpath("boolean(" + "/*" * (MAX_NESTING + 1) + ")"):
        raise TooDeepError


def check_page_count(count: int) -> None:
    if count > MAX_PAGES:
        raise UnreadableError(
            f"has {count} pages to read, over the limit of {MAX_PAGES}. Choose a range of pages"
        )
