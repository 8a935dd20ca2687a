"""Choices of pages as people type them: "3-9, 12, 40-"."""

import re

from mcq_studio.errors import StudioError

_RANGE = re.compile(r"(\d{1,9})?(-)?(\d{1,9})?")


def chosen_pages(choice: str, page_count: int) -> list[int]:
    """The page numbers in order. An empty choice means all; a range may run past the end."""
    parts = re.findall(r"[^,;،\s]+", re.sub(r" ?(?:[-–—−]|\.\.) ?", "-", " ".join(choice.split())))
    if not parts:
        return list(range(1, page_count + 1))
    numbers: set[int] = set()
    for part in parts:
        first, last = _bounds(part, page_count)
        numbers.update(range(first, min(last, page_count) + 1))
    if not numbers:
        raise NoSuchPagesError(f"There is no page {choice.strip()}: the last page is {page_count}.")
    return sorted(numbers)


class NoSuchPagesError(StudioError):
    """The choice is well formed, but lies past the end."""


def _bounds(part: str, page_count: int) -> tuple[int, int]:
    match = _RANGE.fullmatch(part)
    if match and (match[1] or match[3]) and (match[2] or not match[3]):
        first = int(match[1] or 1)
        last = int(match[3] or max(first, page_count)) if match[2] else first
        if 1 <= first <= last:
            return first, last
    raise StudioError(f'Cannot understand the pages "{part}". Write them like 3-9,12.')
