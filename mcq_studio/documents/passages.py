"""Choosing what to ask about, in pieces that fit a model."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from mcq_studio.documents.model import Block, Document, Passage
from mcq_studio.documents.outline import with_ancestors
from mcq_studio.documents.page_ranges import chosen_pages
from mcq_studio.documents.topics import about_topic
from mcq_studio.languages import get_language

TokenCounter = Callable[[str], int]
Stretch = tuple[int, int]


def choose_passages(
    documents: Sequence[Document],
    *,
    pages: str = "",
    sections: Collection[tuple[str, int]] = (),
    topic: str = "",
    count_tokens: TokenCounter | None = None,
    max_tokens: int = 400,
) -> list[Passage]:
    """Passages in reading order, each within one section; none if nothing matches.

    `sections` holds (file name, index into its sections). Without it, only content is chosen, and no code.
    """
    numbers = set(chosen_pages(pages, max(map(_last_page, documents), default=0))) if pages else None
    count = count_tokens or _estimate_tokens
    found = []
    for document in documents:
        paths = list(with_ancestors(document.sections))
        for index, run in groupby(_chosen_blocks(document, numbers, sections), lambda block: block.section):
            *parents, title = [document.sections[above].title for above in paths[index]] if paths else [""]
            pieces = [piece for block in run for piece in _cut(block, document.language, count, max_tokens)]
            for blocks in _pack(pieces, count, max_tokens):
                found.append(Passage(document.name, document.language, title, blocks, tuple(parents)))
    return about_topic(found, topic) if topic.strip() else found


def _last_page(document: Document) -> int:
    return document.pages[-1].number if document.pages else 0


def _estimate_tokens(text: str) -> int:
    """Bytes, not characters: tokenizers spend more on Persian and accented letters."""
    return (len(text.encode()) + 3) // 4


def _chosen_blocks(
    document: Document, pages: set[int] | None, sections: Collection[tuple[str, int]]
) -> list[Block]:
    blocks = [
        block
        for block in document.blocks
        if block.kind not in ("heading", "label") and (pages is None or block.page in pages)
    ]
    if sections:
        indexes = _with_subsections(document, {index for name, index in sections if name == document.name})
        return [block for block in blocks if block.section in indexes]
    others = {index for index, section in enumerate(document.sections) if section.role != "content"}
    return [block for block in blocks if block.section not in others and block.kind != "code"]


def _with_subsections(document: Document, chosen: set[int]) -> set[int]:
    """A chapter chosen alone brings its content; if some of its sections are chosen, only those."""
    paths = list(with_ancestors(document.sections))
    whole = chosen - {above for path in paths if path[-1] in chosen for above in path[:-1]}
    roles = [section.role for section in document.sections]
    return chosen | {
        path[-1]
        for path in paths
        for above in whole.intersection(path)
        if roles[path[-1]] in ("content", roles[above])
    }


def _pack(
    pieces: Iterable[tuple[Block, int]], count: TokenCounter, max_tokens: int
) -> Iterator[tuple[Block, ...]]:
    blocks: list[Block] = []
    total = 0
    for block, tokens in pieces:
        if blocks and total + 1 + tokens > max_tokens:
            # A line that introduces a list goes with the list.
            lead_in = (
                count(blocks[-1].text) if len(blocks) > 1 and blocks[-1].text.endswith(":") else max_tokens
            )
            carried = [blocks.pop()] if lead_in + 1 + tokens <= max_tokens else []
            yield tuple(blocks)
            blocks, total = carried, lead_in if carried else 0
        total += tokens + bool(blocks)
        blocks.append(block)
    if blocks:
        yield tuple(blocks)


def _cut(block: Block, language: str, count: TokenCounter, max_tokens: int) -> Iterator[tuple[Block, int]]:
    """The block with its tokens; if too long, in parts that end with a sentence where they can."""
    if (tokens := count(block.text)) <= max_tokens:
        yield block, tokens
        return
    for part in _parts(block.text, get_language(language).sentence_spans(block.text), count, max_tokens):
        terms = tuple(term for term in block.emphasis if term in part)
        yield replace(block, text=part, emphasis=terms), count(part)


def _parts(text: str, units: list[Stretch], count: TokenCounter, max_tokens: int) -> Iterator[str]:
    def fits(number: int) -> bool:
        return count(text[units[first][0] : units[first + number - 1][1]]) <= max_tokens

    first = 0
    while first < len(units):
        taken = _most(fits, len(units) - first)
        part = text[units[first][0] : units[first + max(taken, 1) - 1][1]]
        if taken or len(part) == 1:
            yield part
        else:
            finer = re.finditer(r"\S+" if re.search(r"\s", part) else ".", part)
            yield from _parts(part, [match.span() for match in finer], count, max_tokens)
        first += max(taken, 1)


def _most(fits: Callable[[int], bool], available: int) -> int:
    """The largest number that fits. Doubling first means that no text much longer than a part is counted."""
    ceiling = 1
    while ceiling < available and fits(ceiling):
        ceiling *= 2
    candidates = range(ceiling // 2 + 1, min(ceiling, available) + 1)
    return ceiling // 2 + bisect_left(candidates, True, key=lambda n: not fits(n))
