"""What every reader produces, whatever the file's format."""

from dataclasses import dataclass
from typing import Literal

BlockKind = Literal["heading", "paragraph", "item", "row", "caption", "note", "code", "formula"]
Role = Literal["content", "cover", "credits", "licence", "contents", "references", "index", "exercises"]


@dataclass(frozen=True)
class Block:
    """One paragraph, heading, list item or table row. Its text stands word for word in its page."""

    text: str
    page: int
    kind: BlockKind = "paragraph"
    level: int = 0  # The depth of a heading or list item, from 1.
    section: int = 0  # An index into `Document.sections`.


@dataclass(frozen=True)
class Section:
    title: str
    level: int
    first_page: int
    last_page: int
    role: Role = "content"


@dataclass(frozen=True)
class Page:
    number: int
    text: str


@dataclass(frozen=True)
class Document:
    name: str
    language: str
    pages: tuple[Page, ...]
    blocks: tuple[Block, ...]
    sections: tuple[Section, ...]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Passage:
    """Neighbouring blocks of one section that are worth asking about."""

    file: str
    language: str
    section: str
    blocks: tuple[Block, ...]

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)
