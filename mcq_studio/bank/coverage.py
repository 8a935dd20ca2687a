"""Which sections of a course's documents have questions."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from mcq_studio.bank.documents import Documents, StoredDocument
from mcq_studio.bank.store import Store
from mcq_studio.documents.model import Section


@dataclass(frozen=True)
class SectionCoverage:
    document_id: int
    document: str
    section: int  # With `document`, an item of `DraftRequest.sections`.
    title: str
    level: int
    first_page: int
    last_page: int
    words: int
    accepted: int
    drafts: int

    @property
    def questions(self) -> int:
        return self.accepted + self.drafts


class Coverage:
    def __init__(self, store: Store, documents: Documents) -> None:
        self._store = store
        self._documents = documents

    def of(self, course_id: int, ids: Iterable[int] | None = None) -> list[SectionCoverage]:
        """Every section with text worth asking about, in order. `ids` counts only those questions."""
        places = self._store.rows(
            """SELECT document, section, page, state, count(*) AS total FROM questions
            WHERE course_id = ?1 AND NOT binned AND (?2 IS NULL OR id IN (SELECT value FROM json_each(?2)))
            GROUP BY document, section, page, state""",
            course_id,
            None if ids is None else json.dumps(list(ids)),
        )
        by_document = defaultdict(list)
        for place in places:
            by_document[place["document"]].append(place)
        documents = self._documents.all(course_id)
        return [section for stored in documents for section in self._cover(stored, by_document[stored.name])]

    def _cover(self, stored: StoredDocument, places: list[dict[str, Any]]) -> list[SectionCoverage]:
        document = self._documents.read(stored.id)
        words: Counter[int] = Counter()
        for block in document.blocks:
            if block.kind != "heading":
                words[block.section] += len(block.text.split())
        sections = {n: s for n, s in enumerate(document.sections) if s.role == "content" and words[n]}
        counts: Counter[tuple[int | None, str]] = Counter()
        for place in places:
            counts[_section_at(sections, place["section"], place["page"]), place["state"]] += place["total"]
        return [
            SectionCoverage(
                document_id=stored.id,
                document=stored.name,
                section=index,
                title=section.title,
                level=section.level,
                first_page=section.first_page,
                last_page=section.last_page,
                words=words[index],
                accepted=counts[index, "accepted"],
                drafts=counts[index, "draft"],
            )
            for index, section in sections.items()
        ]


def _section_at(sections: dict[int, Section], title: str, page: int | None) -> int | None:
    """Titles repeat ("Summary") and sections share pages, so prefer the section that fits both."""
    on_page = [n for n, s in sections.items() if page is not None and s.first_page <= page <= s.last_page]
    titled = [n for n, s in sections.items() if title and s.title == title]
    return next(iter([n for n in on_page if n in titled] or on_page or titled), None)
