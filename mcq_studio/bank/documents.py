"""A course's documents: the text as it was read, and the original file for pictures of its pages."""

import hashlib
import itertools
import json
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from mcq_studio.bank.store import Store
from mcq_studio.documents import document_from_dict, document_to_dict
from mcq_studio.documents.model import Document
from mcq_studio.files import write_whole

_SUMMARY = "id, course_id, name, language, pages, warnings"


@dataclass(frozen=True)
class StoredDocument:
    id: int
    course_id: int
    name: str  # What a question's `source.file` says; unique in its course.
    language: str
    pages: int
    warnings: tuple[str, ...]


class Documents:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._folder = store.folder / "documents"
        self._load = lru_cache(maxsize=16)(self._parse)

    def add(self, course_id: int, document: Document, original: Path | None = None) -> StoredDocument:
        """The same document is kept once. Another of the same name gets a number, so old quotes stay true."""
        text = json.dumps(document_to_dict(document))
        digest = _digest(text.encode())
        with self._store.writing():
            self._store.row("courses", course_id)
            same = self._store.rows(
                "SELECT id FROM documents WHERE course_id = ? AND digest = ?", course_id, digest
            )
            if same:
                document_id = same[0]["id"]
            else:
                document_id = self._store.insert(
                    "documents",
                    course_id=course_id,
                    name=self._free_name(course_id, document.name),
                    language=document.language,
                    pages=len(document.pages),
                    warnings=json.dumps(document.warnings),
                    digest=digest,
                    document=text,
                )
            # A second file with the same text would belong to no document, and never be removed.
            if original and not self.original(document_id):
                self._store.update("documents", document_id, original=self._keep_original(original))
            return self.get(document_id)

    def all(self, course_id: int) -> list[StoredDocument]:
        rows = self._store.rows(
            f"SELECT {_SUMMARY} FROM documents WHERE course_id = ? ORDER BY id", course_id
        )
        return [_summary(row) for row in rows]

    def get(self, document_id: int) -> StoredDocument:
        return _summary(self._store.row("documents", document_id, _SUMMARY))

    def named(self, course_id: int, name: str) -> StoredDocument | None:
        return next((document for document in self.all(course_id) if document.name == name), None)

    def read(self, document_id: int) -> Document:
        return self._load(document_id, **self._store.row("documents", document_id, "name, language, digest"))

    def original(self, document_id: int) -> Path | None:
        """None for pasted text, and in a bank restored on another computer."""
        name = self._store.row("documents", document_id, "original")["original"]
        path = self._folder / Path(name or "").name
        return path if path.is_file() else None

    def set_language(self, document_id: int, language: str) -> None:
        self._store.update("documents", document_id, language=language)

    def remove(self, document_id: int) -> None:
        """Its questions stay, with their quotes."""
        with self._store.reading():
            original = self.original(document_id)
            self._store.change("DELETE FROM documents WHERE id = ?", document_id)
            if original and not self._store.rows("SELECT 1 FROM documents WHERE original = ?", original.name):
                original.unlink()

    def _parse(self, document_id: int, name: str, language: str, digest: str) -> Document:
        """`digest` is only part of the cache's key, because a restored bank may reuse an id."""
        data = json.loads(self._store.row("documents", document_id, "document")["document"])
        return replace(document_from_dict(data), name=name, language=language)

    def _keep_original(self, path: Path) -> str:
        content = path.read_bytes()
        name = _digest(content) + path.suffix.lower()
        self._folder.mkdir(mode=0o700, exist_ok=True)
        if not (self._folder / name).exists():
            write_whole(self._folder / name, content)
        return name

    def _free_name(self, course_id: int, name: str) -> str:
        taken = {document.name for document in self.all(course_id)}
        suffix = Path(name).suffix
        numbered = (f"{name.removesuffix(suffix)} ({number}){suffix}" for number in itertools.count(2))
        return next(candidate for candidate in itertools.chain([name], numbered) if candidate not in taken)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _summary(row: dict[str, Any]) -> StoredDocument:
    return StoredDocument(warnings=tuple(json.loads(row.pop("warnings"))), **row)
