"""What the layout of a course tells: its lists, its tables' columns and its topics."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from mcq_studio.distractors.grammar import Grammar
from mcq_studio.distractors.sentences import Sentence, without_asides
from mcq_studio.documents.model import Passage
from mcq_studio.documents.spans import CELL_BORDER

_LONGEST_HEADING = 8
_LABEL_END = re.compile(r" ?:| [-–—] | \(|[.;,]$")
_NUMBERING = re.compile(r"^(?:[A-Z]?\d+[.:)]?)+\s+")


@dataclass(frozen=True, eq=False)
class Listing:
    """The items of one list, each by its first sentence."""

    title: str  # The line that leads into it, else the heading above it.
    items: list[Sentence] = field(default_factory=list)


def find_listings(sentences: Sequence[Sentence]) -> list[Listing]:
    listings = []
    for (_, heading), section in groupby(sentences, key=section_of):
        by_level: dict[int, Listing] = {}
        title = heading
        for sentence in section:
            block = sentence.block
            if block.kind == "item" and sentence.opens_block:
                by_level = {level: each for level, each in by_level.items() if level <= block.level}
                if block.level not in by_level:
                    listings.append(by_level.setdefault(block.level, Listing(title)))
                by_level[block.level].items.append(sentence)
            if sentence.text.endswith(":"):
                by_level.pop(block.level or 1, None)
            if block.kind != "note":
                title = sentence.text if sentence.text.endswith(":") or block.kind == "item" else ""
    return listings


def section_of(sentence: Sentence) -> tuple[str, str]:
    return sentence.passage.file, sentence.passage.section


def columns(passage: Passage) -> Iterator[Sequence[str]]:
    """The cells of each column of its tables, below the header."""
    for is_table, blocks in groupby(passage.blocks, key=lambda block: block.kind == "row"):
        if is_table:
            yield from zip(*[block.text.split(CELL_BORDER) for block in blocks][1:], strict=False)


def label(item: str) -> str:
    """What a list item is about: all of a short one, or the words before a colon."""
    return _LABEL_END.split(item, maxsplit=1)[0].strip()


def topic(title: str, grammar: Grammar) -> str:
    """A heading or lead-in as the name of a topic; "" for one such as "Introduction" or a whole sentence."""
    name = _plain(title)
    is_named = all(grammar.is_term(part) and not grammar.is_filler(part) for part in name.split(": "))
    return name if is_named else ""


def heading_label(title: str, grammar: Grammar) -> str:
    """Any short heading that tells what its section is about, such as "Acids and bases"; else ""."""
    name = _plain(title)
    tags = grammar.tags_of(name)
    is_phrase = 0 < len(tags) <= _LONGEST_HEADING and not set(tags) & set("V.")
    return topic(title, grammar) or (name if is_phrase and not grammar.is_filler(name) else "")


def _plain(title: str) -> str:
    return without_asides(_NUMBERING.sub("", title)).strip(" :.")
