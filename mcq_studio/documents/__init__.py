"""Course files as pages, sections and passages."""

from mcq_studio.documents.model import (
    Block,
    Document,
    Page,
    Passage,
    Section,
    document_from_dict,
    document_to_dict,
)
from mcq_studio.documents.passages import choose_passages
from mcq_studio.documents.reading import SUFFIXES, page_picture, read_document, read_pasted, sample_courses

__all__ = [
    "SUFFIXES",
    "Block",
    "Document",
    "Page",
    "Passage",
    "Section",
    "choose_passages",
    "document_from_dict",
    "document_to_dict",
    "page_picture",
    "read_document",
    "read_pasted",
    "sample_courses",
]
