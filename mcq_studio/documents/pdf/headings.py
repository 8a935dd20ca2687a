"""The levels of a PDF's headings, from its bookmarks and its font sizes."""

import re
from collections import defaultdict
from dataclasses import replace

from mcq_studio.documents.model import Block, Bookmark

_MAX_NUMBERING = 14  # Letters that a printed title may have before its bookmark's text, as in "Chapter".
_CHAPTER_LABEL = re.compile(r"\w+ (?:\d+|[IVX]+)")


def rank_headings(sized: list[tuple[Block, float]], bookmarks: list[Bookmark]) -> tuple[list[Block], list[Bookmark]]:
    """The blocks with levels set, and the bookmarks that match no block."""
    sized = _with_labels_joined(sized)
    marked, unmatched = _match(sized, bookmarks)
    sizes = sorted({round(size) for block, size in sized if block.kind == "heading"}, reverse=True)
    blocks = []
    above: list[tuple[float, int]] = []  # The size and level of each open heading.
    for index, (block, size) in enumerate(sized):
        if index in marked:
            level = marked[index]
        elif block.kind == "heading" and marked:
            level = 1 + max((depth for larger, depth in above if larger > size - 0.3), default=0)
        elif block.kind == "heading":
            level = 1 + sizes.index(round(size))
        else:
            blocks.append(block)
            continue
        if index in marked:
            above = [*(entry for entry in above if entry[1] < level), (size, level)]
        blocks.append(replace(block, kind="heading", level=level, emphasis=()))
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


def _match(sized: list[tuple[Block, float]], bookmarks: list[Bookmark]) -> tuple[dict[int, int], list[Bookmark]]:
    titles: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for index, (block, _) in sorted(enumerate(sized), key=lambda entry: entry[1][0].kind != "heading"):
        if len(block.text) < 200 and block.kind != "code":
            titles[block.page].append((index, _letters(block.text)))
    marked: dict[int, int] = {}
    unmatched = []
    for bookmark in bookmarks:
        wanted = _letters(bookmark.title)
        found = (
            index
            for index, letters in titles[bookmark.page]
            if index not in marked and _is_title(letters, wanted, sized[index][0].kind == "heading")
        )
        if (match := next(found, None)) is None:
            unmatched.append(bookmark)
        else:
            marked[match] = bookmark.level
    return marked, unmatched


def _is_title(printed: str, wanted: str, looks_like_heading: bool) -> bool:
    shorter, longer = sorted((printed, wanted), key=len)
    if not looks_like_heading:
        return printed == wanted != ""
    return bool(shorter) and longer.endswith(shorter) and len(longer) - len(shorter) <= _MAX_NUMBERING


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))
