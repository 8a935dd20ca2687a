"""What every reader produces, whatever the file's format."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

# A note is a footnote or a speaker's note. A label is loose text in a figure.
BlockKind = Literal["heading", "paragraph", "item", "row", "caption", "note", "code", "formula", "label"]
Role = Literal["content", "cover", "credits", "licence", "contents", "references", "index", "exercises"]


@dataclass(frozen=True)
class Block:
    """One paragraph, heading, list item or table row. Its text stands word for word in its page."""

    text: str
    page: int
    kind: BlockKind = "paragraph"
    level: int = 0  # The depth of a heading or list item, from 1.
    section: int = 0  # An index into `Document.sections`.
    emphasis: tuple[str, ...] = ()  # Words in bold or italics: often the terms that a course defines.


@dataclass(frozen=True)
class Bookmark:
    """The start of a section whose title is not printed on the pages read."""

    title: str
    level: int
    page: int


@dataclass(frozen=True)
class Reading:
    """What the reader of a format with pages hands over."""

    blocks: list[Block]
    page_count: int
    warnings: tuple[str, ...] = ()
    bookmarks: tuple[Bookmark, ...] = ()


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
    page_count: int = 0  # Of the whole file, also when only some pages were read.


@dataclass(frozen=True)
class Passage:
    """Neighbouring blocks of one section that are worth asking about."""

    file: str
    language: str
    section: str
    blocks: tuple[Block, ...]
    parents: tuple[str, ...] = ()  # The titles above the section's own, from the chapter down.

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)


def document_to_dict(document: Document) -> dict[str, Any]:
    """The whole document, ready for JSON."""
    return {
        "name": document.name,
        "language": document.language,
        "pages": [{"page": page.number, "text": page.text} for page in document.pages],
        "warnings": list(document.warnings),
        "page_count": document.page_count,
        "sections": [asdict(section) for section in document.sections],
        "blocks": [{**vars(block), "emphasis": list(block.emphasis)} for block in document.blocks],
    }


def document_from_dict(data: dict[str, Any]) -> Document:
    return Document(
        name=data["name"],
        language=data["language"],
        pages=tuple(Page(page["page"], page["text"]) for page in data["pages"]),
        blocks=tuple(Block(**{**block, "emphasis": tuple(block["emphasis"])}) for block in data["blocks"]),
        sections=tuple(Section(**section) for section in data["sections"]),
        warnings=tuple(data["warnings"]),
        page_count=data["page_count"],
    )
