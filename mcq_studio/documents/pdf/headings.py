"""The levels of a PDF's headings, from its bookmarks and its font sizes."""

import re
from collections import defaultdict
from dataclasses import replace

from mcq_studio.documents.model import Block, Bookmark

_MAX_NUMBERING = 14  # Letters that a printed title may have before its bookmark's text, as in "Chapter".
_CHAPTER_LABEL = re.compile(r"\w+ (?:\d+|[IVX]+)")


def rank_headings(
    sized: list[tuple[Block, float]], bookmarks: list[Bookmark]
) -> tuple[list[Block], list[Bookmark]]:
    """The blocks with levels set, and the bookmarks that match no block."""
    sized = _with_labels_joined(sized)
    marked, unmatched = _match(sized, bookmarks)
    sizes = sorted({round(size) for block, size in sized if block.kind == "heading"}, reverse=True)
    blocks = []
    last_marked = (0.0, 0)  # The size and level of the latest heading that has a bookmark.
    for index, (block, size) in enumerate(sized):
        if index in marked:
            last_marked = size, marked[index]
            block = replace(block, kind="heading", level=marked[index], emphasis=())
        elif block.kind == "heading" and marked:
            is_within = 0 < size < 1.4 * last_marked[0]
            block = replace(block, level=last_marked[1] + 1 if is_within else max(1, last_marked[1]))
        elif block.kind == "heading":
            block = replace(block, level=1 + sizes.index(round(size)))
        blocks.append(block)
    return blocks, unmatched


def _with_labels_joined(sized: list[tuple[Block, float]]) -> list[tuple[Block, float]]:
    """ "Chapter 3" above a larger "Sorting" is one heading."""
    joined: list[tuple[Block, float]] = []
    for block, size in sized:
        if joined and block.kind == "heading":
            label, label_size = joined[-1]
            is_label = label.kind == "heading" and _CHAPTER_LABEL.fullmatch(label.text)
            if is_label and label.page == block.page and label_size <= size:
                block = replace(block, text=f"{joined.pop()[0].text} {block.text}")
        joined.append((block, size))
    return joined


def _match(
    sized: list[tuple[Block, float]], bookmarks: list[Bookmark]
) -> tuple[dict[int, int], list[Bookmark]]:
    titles: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for index, (block, _) in enumerate(sized):
        if len(block.text) < 200 and block.kind != "code":
            titles[block.page].append((index, _letters(block.text)))
    marked: dict[int, int] = {}
    unmatched = []
    for bookmark in bookmarks:
        wanted = _letters(bookmark.title)
        # TeX often leaves a bookmark on the page before its heading.
        fits = [
            (misfit, step, index)
            for step in (0, 1)
            for index, letters in titles[bookmark.page + step]
            if index not in marked and (misfit := _misfit(letters, wanted, sized[index][0].kind == "heading"))
        ]
        if fits:
            marked[min(fits)[2]] = bookmark.level
        else:
            unmatched.append(bookmark)
    return marked, unmatched


def _misfit(printed: str, wanted: str, looks_like_heading: bool) -> int:
    """1 for the very title, more for a looser match, and 0 for none."""
    shorter, longer = sorted((printed, wanted), key=len)
    extra = len(longer) - len(shorter)
    if not shorter or not longer.endswith(shorter):
        return 0
    if looks_like_heading:
        return 1 + extra if extra <= _MAX_NUMBERING else 0
    return 0 if extra else 2 + _MAX_NUMBERING


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))
