"""Dividing blocks into sections, by headings, bookmarks and pages with a role of their own."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from mcq_studio.documents.model import Block, BlockKind, Bookmark, Reading, Role, Section
from mcq_studio.documents.roles import RoleFinder

_MAX_TITLE_LENGTH = 80


@dataclass
class _Part:
    """A section in the making."""

    title: str
    level: int
    page: int
    role: Role = "content"
    blocks: list[Block] = field(default_factory=list)


def find_sections(blocks: list[Block], reading: Reading, language: str) -> tuple[list[Block], tuple[Section, ...]]:
    """The sections, and the blocks with the index of theirs."""
    finder = RoleFinder(language, reading.page_count)
    parts = _divide(blocks, reading.bookmarks, finder)
    _settle_levels_and_roles(parts, finder)
    placed = [
        replace(block, section=index, kind=_kind(block, finder))
        for index, part in enumerate(parts)
        for block in part.blocks
    ]
    return placed, tuple(
        Section(part.title, part.level, part.page, part.blocks[-1].page if part.blocks else part.page, part.role)
        for part in parts
    )


def with_ancestors(sections: tuple[Section, ...]) -> Iterator[list[int]]:
    """For each section, the indexes from its chapter down to itself."""
    path: list[int] = []
    for index, section in enumerate(sections):
        path = [*(above for above in path if sections[above].level < section.level), index]
        yield path


def _divide(blocks: list[Block], bookmarks: tuple[Bookmark, ...], finder: RoleFinder) -> list[_Part]:
    parts: list[_Part] = []
    waiting = list(reversed(bookmarks))
    for page, group in groupby(blocks, lambda block: block.page):
        on_page = list(group)
        while waiting and waiting[-1].page <= page:
            bookmark = waiting.pop()
            parts.append(_Part(bookmark.title, bookmark.level, page))
        role = finder.by_page(on_page)
        if role == "content":
            _add_content(parts, on_page)
        elif parts and parts[-1].role == role:
            parts[-1].blocks += on_page
        else:
            title = next((block for block in on_page if block.kind == "heading"), on_page[0]).text
            parts.append(_Part(title[:_MAX_TITLE_LENGTH], 1, page, role, on_page))
    return parts


def _add_content(parts: list[_Part], blocks: list[Block]) -> None:
    for block in blocks:
        last = parts[-1] if parts and parts[-1].role == "content" else None
        if block.kind == "heading" and not (last and last.title == block.text):  # Slides repeat their title.
            parts.append(_Part(block.text, block.level, block.page))
        elif last is None:
            parts.append(_Part("", 1, block.page))
        parts[-1].blocks.append(block)


def _settle_levels_and_roles(parts: list[_Part], finder: RoleFinder) -> None:
    """Levels lose their gaps, and a section hands its role down. Covers and untitled text head nothing."""
    above: list[tuple[int, Role]] = []
    for part in parts:
        if part.role != "content" or not part.title:
            continue
        above = [entry for entry in above if entry[0] < part.level]
        body = [block for block in part.blocks if block.kind != "heading"]
        inherited = above[-1][1] if above else "content"
        explains = finder.is_lesson(body) and inherited != "exercises"
        own = finder.by_title(part.title, body, part.page)
        part.role = own if own != "content" or explains else inherited
        above.append((part.level, part.role))
        part.level = len(above)


def _kind(block: Block, finder: RoleFinder) -> BlockKind:
    if block.kind in ("paragraph", "item") and finder.is_caption(block):
        return "caption"
    return "label" if finder.is_notice(block) else block.kind
