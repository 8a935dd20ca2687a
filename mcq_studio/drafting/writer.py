"""What the pipeline asks of a writer, and what it gets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from mcq_studio.distractors import Course, Target
from mcq_studio.drafting.facts import Fact
from mcq_studio.question import Kind, Origin


@dataclass(frozen=True)
class Draft:
    fact: Fact
    stem: str
    key: str
    candidates: tuple[str, ...] = ()  # The writer's own distractors, best first.
    kind: Kind = "choice"
    level: str = "recall"
    origin: Origin | None = None

    @property
    def target(self) -> Target:
        return Target(self.stem, self.key, self.fact.passage.language, self.fact.evidence)


class Writer(Protocol):
    @property
    def batch_size(self) -> int: ...

    def merit(self, fact: Fact) -> float:
        """How good a question the writer expects from the fact: about 1 for a sure one, 0 for none."""

    def write(self, facts: Sequence[Fact], course: Course) -> Iterable[Draft]:
        """Any number of drafts for each fact, best first. The first that passes is delivered."""
