"""Distractors by rule for a key that states something: one term replaced, or one word turned round."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from mcq_studio.distractors.course import Course
from mcq_studio.distractors.grammar import TOKEN, Grammar, get_grammar
from mcq_studio.distractors.sentences import noun_phrases
from mcq_studio.distractors.target import Target
from mcq_studio.question import GAP


@dataclass(frozen=True)
class Pivot:
    """The term on which a statement turns."""

    statement: Target
    start: int
    end: int

    @property
    def target(self) -> Target:
        key = self.statement.key
        stem = f"{self.statement.stem.replace(GAP, '…')} {self._with(GAP)}"
        return replace(self.statement, stem=stem, key=key[self.start : self.end], taken=())

    def variations(self, terms: Sequence[str]) -> list[str]:
        """Where a word has an opposite, the first three and the key make a square that hints at none."""
        grammar = get_grammar(self.statement.language)
        said = grammar.content_words(self.statement.evidence)
        swapped = [self._with(term) for term in terms if not grammar.content_words(term) <= said]
        word = self._word_to_turn(grammar)
        if word is None or not swapped:
            return swapped
        turned, *turned_swaps = (_turned(text, word, grammar) for text in (self.statement.key, *swapped))
        return [turned, *(text for pair in zip(swapped, turned_swaps, strict=True) for text in pair)]

    def _with(self, term: str) -> str:
        return self.statement.key[: self.start] + term + self.statement.key[self.end :]

    def _word_to_turn(self, grammar: Grammar) -> str | None:
        asked = set(grammar.language.words(self.statement.stem))
        words = (word for word in TOKEN.findall(self._with(GAP)) if word.lower() not in asked)
        return next((word for word in words if word.lower() in opposites(grammar)), None)


def is_statement(target: Target) -> bool:
    grammar = get_grammar(target.language)
    tags = grammar.tags_of(target.key)
    return target.is_clause or (len(tags) > 2 and ("V" in tags[1:-1] or tags[0] in "PS"))


def find_pivot(target: Target, course: Course | None) -> Pivot | None:
    """The most technical term of the key that the stem does not name."""
    grammar = get_grammar(target.language)
    tokens = list(TOKEN.finditer(target.key))
    known = grammar.content_words(target.stem) | grammar.vague | opposites(grammar).keys()
    pivots = [
        Pivot(target, tokens[start].start(), tokens[end - 1].end())
        for start, end in noun_phrases(grammar.tags([token[0] for token in tokens]), grammar)
    ]

    def weight(pivot: Pivot) -> tuple[float, int]:
        term = course.term(pivot.target.key) if course else None
        return (term.strength + term.kinship if term else 0.0), pivot.start

    return max(
        (each for each in pivots if grammar.content_words(each.target.key) - known), key=weight, default=None
    )


@cache
def opposites(grammar: Grammar) -> dict[str, str]:
    """From the language's file, where the first pair that names a word decides."""
    found: dict[str, str] = {}
    for pair in grammar.language.section("statements").get("opposites", ()):
        ones, others = (side.split() for side in pair.split("|"))
        for one, other in zip(ones, others, strict=True):
            found.setdefault(one, other)
            found.setdefault(other, one)
    return found


def _turned(text: str, word: str, grammar: Grammar) -> str:
    opposite = opposites(grammar)[word.lower()]

    def rewrite(found: re.Match[str]) -> str:
        phrase = grammar.with_article(opposite, found[1].strip().lower()) if found[1] else opposite
        return phrase.capitalize() if found[0][0].isupper() else phrase

    return re.sub(
        rf"\b((?i:{grammar.data.get('articles', '')}) )?{re.escape(word)}\b", rewrite, text, count=1
    )
