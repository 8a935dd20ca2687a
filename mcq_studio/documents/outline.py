"""Dividing blocks into sections, by headings, bookmarks and pages with a role of their own."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from mcq_studio.documents.model import Block, BlockKind, Bookmark, Reading, Role, Section
from mcq_studio.documents.roles import RoleFinder
from mcq_studio.documents.spans import LEADER

_MAX_TITLE_LENGTH = 80


@dataclass
class _Part:
    """A section in the making."""

    title: str
    level: int
    page: int
    role: Role = "content"
    blocks: list[Block] = field(default_factory=list)


def find_sections(
    blocks: list[Block], reading: Reading, language: str
) -> tuple[list[Block], tuple[Section, ...]]:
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
        Section(
            part.title, part.level, part.page, part.blocks[-1].page if part.blocks else part.page, part.role
        )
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
    opening = None
    for page, group in groupby(blocks, lambda block: block.page):
        on_page = list(group)
        role = finder.by_page(on_page)
        while waiting and waiting[-1].page <= page:
            bookmark = waiting.pop()
            if role == "content":
                parts.append(_Part(bookmark.title, bookmark.level, page))
        if role == "content":
            # Slides, and some books, repeat a title at the top of each of its pages.
            _add_content(parts, on_page, repeats_title=on_page[0].text == opening)
        elif parts and parts[-1].role == role:
            parts[-1].blocks += on_page
        else:
            title = next((block for block in on_page if block.kind == "heading"), on_page[0]).text
            parts.append(_Part(title[:_MAX_TITLE_LENGTH], 1, page, role, on_page))
        opening = on_page[0].text
    return parts


def _add_content(parts: list[_Part], blocks: list[Block], repeats_title: bool) -> None:
    for block in blocks:
        is_open = bool(parts) and parts[-1].role == "content"
        if block.kind == "heading" and not (is_open and repeats_title and block is blocks[0]):
            parts.append(_Part(block.text, block.level, block.page))
        elif not is_open:
            parts.append(_Part("", 1, block.page))
        parts[-1].blocks.append(block)


def _settle_levels_and_roles(parts: list[_Part], finder: RoleFinder) -> None:
    """Levels lose their gaps. Exercises and references hand their role down, until a lesson starts again."""
    above: list[tuple[int, Role]] = []
    for part in parts:
        if part.role != "content" or not part.title:
            continue
        body = [block for block in part.blocks if block.kind != "heading"]
        part.role = finder.by_title(part.title, body, part.page)
        above = [entry for entry in above if entry[0] < part.level]
        if above and above[-1][1] != "content" and part.role == "content":
            is_task = above[-1][1] == "exercises" and finder.sets_tasks(part.title, body)
            if is_task or not finder.is_lesson(body):
                part.role = above[-1][1]
            else:
                above = [entry for entry in above if entry[1] == "content"]
        depth = len(above) + 1
        if part.role in ("content", "exercises", "references"):
            above.append((part.level, part.role))
        part.level = depth


def _kind(block: Block, finder: RoleFinder) -> BlockKind:
    if block.kind in ("paragraph", "item") and finder.is_caption(block):
        return "caption"
    return "label" if finder.is_notice(block) or LEADER.search(block.text[-20:]) else block.kind
