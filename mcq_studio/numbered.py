"""Naming many pages or questions in a few words."""

from itertools import groupby


def name_numbered(noun: str, numbers: list[int]) -> str:
    """Rising numbers as "Page 2" or "Pages 2-4, 9", to open a warning."""
    runs = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        runs.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"{noun}{'s' if len(numbers) > 1 else ''} {', '.join(runs)}"
