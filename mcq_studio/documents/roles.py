"""Telling course content from covers, credits, contents, references and exercises."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from mcq_studio.documents.model import Block, Role
from mcq_studio.documents.spans import ENDS_SENTENCE, LEADER
from mcq_studio.languages import get_language

_NUMBER = r"(?:\d+|[ivx]+)"
_PAGE_ENTRY = re.compile(r"[^\d .,][ .·…_|]+(\d{1,4})$")
_INDEX_ENTRY = re.compile(r"[^\W\d_], \d{1,4}\b")
_CITATION = re.compile(r"\b(?:1[3-9]|20|۱[۳۴])\d\d\b|https?:|www\.|\bdoi\b|^\[\d+\]|\bpp?\. ?\d")
_COPYRIGHT = re.compile(r"©|\(c\) ?\d{4}|copyright \d{4}|\bcc[ -](?:by|0)|\bcc0\b|\bisbn\b", re.I)
_MAX_COVER_WORDS = 70
_MAX_CREDITS_WORDS = 350
_MAX_SMALL_PRINT_WORDS = 60
_FRONT_PAGES, _BACK_PAGES = 6, 2


class RoleFinder:
    def __init__(self, language: str, page_count: int) -> None:
        self._language = language
        self._page_count = page_count

    def by_title(self, title: str, body: Sequence[Block], page: int) -> Role:
        """The role that a title names, if the text under it bears that out.

        "References" may be a lesson on C++, and "Copyright" a lesson on law.
        """
        role = next((role for role, names in _titles(self._language) if names.fullmatch(_key(title))), None)
        if role == "exercises":
            fits = not self.is_lesson(body) or self.sets_tasks(title, body)
        elif role in ("credits", "licence"):
            fits = self._near_an_end(page, margin=self._page_count // 20) and (
                role == "credits" or any(map(self._is_small_print, body)) or _word_count(body) < 60
            )
        else:
            fits = not self.is_lesson(body)
        return role if role and fits else "content"

    def by_page(self, blocks: Sequence[Block]) -> Role:
        """The role of a page that shows it without a title."""
        body = [block for block in blocks if block.kind not in ("heading", "note")]
        page, words = blocks[0].page, _word_count(body)
        if self._page_count == 1:
            return "content"
        if page == 1 and words <= _MAX_COVER_WORDS and self._is_cover(body):
            return "cover"
        if sum(len(_INDEX_ENTRY.findall(block.text)) for block in body) > max(10, words / 8):
            return "index"
        if _lists_pages(blocks):
            return "contents"
        is_credits = self._near_an_end(page) and _share(body, self._is_small_print) >= 0.5
        return "credits" if is_credits and words <= _MAX_CREDITS_WORDS else "content"

    @staticmethod
    def is_lesson(body: Sequence[Block]) -> bool:
        return _share(body, _explains) >= 0.4

    @staticmethod
    def sets_tasks(title: str, body: Sequence[Block]) -> bool:
        """A title such as "Problem 3", or text that asks."""
        asks = _share(body, lambda block: "?" in block.text or "؟" in block.text) > 0.2
        return asks or bool(re.search(r"\D \d+\W*$", title))

    def is_notice(self, block: Block) -> bool:
        """A copyright line on a page of content."""
        is_short = _word_count([block]) <= _MAX_SMALL_PRINT_WORDS
        return block.text.lower().startswith(("©", "copyright ©", "copyright (c)")) and is_short

    def is_caption(self, block: Block) -> bool:
        return bool(_caption(self._language).match(block.text))

    def _is_cover(self, body: Sequence[Block]) -> bool:
        """No list, table or sentence; or, in a long file, only sentences that come with small print."""
        if any(block.kind in ("item", "row", "code", "formula") for block in body):
            return False
        sentences = [
            block
            for block in body
            if ENDS_SENTENCE.search(block.text.replace(":", ".")) and block.text.count(" ") >= 2
        ]
        is_long = self._page_count > _FRONT_PAGES
        return all(map(self._is_small_print, sentences)) or (is_long and any(map(self._is_small_print, body)))

    def _is_small_print(self, block: Block) -> bool:
        return bool(_COPYRIGHT.search(block.text) or _small_print(self._language).search(_key(block.text)))

    def _near_an_end(self, page: int, margin: int = 0) -> bool:
        return page <= _FRONT_PAGES + margin or page > self._page_count - _BACK_PAGES - margin


def _lists_pages(blocks: Sequence[Block]) -> bool:
    """Most lines end in a page number, and the numbers rise."""
    numbers = [int(entry[1]) for block in blocks if (entry := _PAGE_ENTRY.search(block.text[-300:]))]
    rises = sum(one <= other for one, other in pairwise(numbers))
    has_leaders = any(LEADER.search(block.text[-20:]) for block in blocks)
    enough = len(numbers) >= max(3 if has_leaders else 10, 0.6 * len(blocks))
    return (
        enough and rises >= 0.8 * (len(numbers) - 1) and numbers[0] < 1000 and _share(blocks, _explains) < 0.4
    )


def _explains(block: Block) -> bool:
    """Running prose that is no citation, question or entry of a list."""
    text = block.text
    is_prose = block.kind == "paragraph" and len(text.split()) >= 6 and bool(ENDS_SENTENCE.search(text))
    return is_prose and not text.endswith(("?", "؟")) and not _CITATION.search(text)


def _share(blocks: Sequence[Block], test: Callable[[Block], bool]) -> float:
    return _word_count([block for block in blocks if test(block)]) / max(1, _word_count(blocks))


def _word_count(blocks: Sequence[Block]) -> int:
    return sum(block.text.count(" ") + 1 for block in blocks)


def _key(text: str) -> str:
    return " ".join(get_language("").words(text))


def _tables(language: str) -> list[dict[str, Any]]:
    """English titles and notices turn up in courses of every language."""
    return [get_language(code).section("documents") for code in dict.fromkeys((language, "en"))]


def _any_of(lists: Iterable[str]) -> str:
    phrases = [_key(phrase.replace("#", "0")) for each in lists for phrase in each.split(",")]
    return "(?:" + "|".join(re.escape(phrase).replace("0", _NUMBER) for phrase in phrases if phrase) + ")"


@cache
def _titles(language: str) -> list[tuple[Role, re.Pattern[str]]]:
    tables = [table.get("titles", {}) for table in _tables(language)]
    numbering = rf"(?:{_NUMBER} |[a-z] ){{0,4}}"
    return [
        (
            role,
            re.compile(
                numbering + _any_of(table.get(role, "") for table in tables) + rf"(?: {_NUMBER}){{0,3}}"
            ),
        )
        for role in tables[-1]
    ]


@cache
def _small_print(language: str) -> re.Pattern[str]:
    return re.compile(rf"\b{_any_of(table.get('small_print', '') for table in _tables(language))}\b")


@cache
def _caption(language: str) -> re.Pattern[str]:
    """ "Figure 2.1: ..." and the Basque "2. irudia: ...", but not "Figure 2 shows ..."."""
    name = _any_of(table.get("captions", "") for table in _tables(language))
    label = rf"(?i:{name}\.? ?\d+(?:[.-]\d+)*+|\d[\d.]*+ {name})"
    return re.compile(rf"{label}(?:$|[.:]| ?[-–—]| [A-ZÁÉÍÓÚŁŚŻ])")
