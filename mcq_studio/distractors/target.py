"""The question that needs distractors, and the ways of finding them."""

from dataclasses import dataclass

from mcq_studio.question import GAP

SOURCES = ("siblings", "nearby", "series", "numbers")
FILTERS = ("form", "writing", "length", "variant", "in-stem", "also-true", "obscene")
RANKERS = ("context", "graph")

_LONGEST_TERM = 5


@dataclass(frozen=True)
class Target:
    stem: str
    key: str
    language: str
    evidence: str = ""  # The source's sentence, or the question and its key as one full sentence.
    taken: tuple[str, ...] = ()  # Options that the question has already.

    @property
    def has_gap(self) -> bool:
        return GAP in self.stem

    @property
    def is_combination(self) -> bool:
        """Whether the key fills two gaps, as "rises / falls" does."""
        return self.stem.count(GAP) > 1 and " / " in self.key

    @property
    def is_clause(self) -> bool:
        """Whether the key says something, where most keys only name something."""
        return len(self.key.split()) > _LONGEST_TERM
