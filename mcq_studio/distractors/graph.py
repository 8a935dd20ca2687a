"""A course's terms, and the groups that tie them into a graph."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mcq_studio.distractors.definitions import Definition

Key = tuple[str, ...]  # The base forms of a term's words.

# How sure each kind of evidence makes us that a phrase is a term of the subject.
STRENGTH = {"defined": 1.0, "marked": 0.8, "listed": 0.6, "repeated": 0.3}
# How alike the members of each kind of group are. A language's file may change these.
CLOSENESS = {"list": 0.9, "pair": 0.7, "column": 0.9, "items": 0.9, "genus": 0.6, "head": 0.7, "section": 0.4}

_LARGEST_GROUP = 30
_SMALL_GROUP = 8


@dataclass(eq=False)
class Term:
    key: Key
    strength: float = 0.0
    kind: str = ""  # Such as "person", where a pattern has told us.
    writings: Counter[str] = field(default_factory=Counter)
    articles: dict[str, str] = field(default_factory=dict)  # By writing.
    positions: list[int] = field(default_factory=list)  # Of the sentences that mention it.
    neighbours: set[str] = field(default_factory=set)  # The words just before and after it.
    groups: list[tuple[float, Sequence["Term"]]] = field(default_factory=list)
    aliases: set[Key] = field(default_factory=set)
    broader: set[Key] = field(default_factory=set)  # What the course says that it is one of.
    definition: Definition | None = None

    @property
    def text(self) -> str:
        return self.writings.most_common(1)[0][0]

    @cached_property
    def entity_type(self) -> str:
        return self.kind or ("name" if self.text[0].isupper() else "")

    def overlaps(self, other: "Term") -> bool:
        """Whether one is the other under a second name, or a kind of the other."""
        ours, theirs = set(self.key), set(other.key)
        is_related = other.key in self.aliases or other.key in self.broader or self.key in other.broader
        return is_related or ours <= theirs or theirs <= ours

    @cached_property
    def siblings(self) -> dict["Term", float]:
        """The terms that share a group with this one, with their closeness. Each further group adds less."""
        closeness: dict[Term, float] = {}
        for weight, members in self.groups[:_LARGEST_GROUP]:
            for member in members:
                so_far = closeness.get(member, 0.0)
                closeness[member] = so_far + weight * (1 - so_far / 2)
        return {
            term: value
            for term, value in closeness.items()
            if term.entity_type == self.entity_type and not self.overlaps(term)
        }

    @cached_property
    def kinship(self) -> float:
        """From 0 to 1: how good its three best siblings are likely to be as distractors."""
        values = [min(1.0, closeness * term.strength) for term, closeness in self.siblings.items()]
        return sum(sorted(values)[-3:]) / 3


def link(closeness: float, terms: Iterable[Term | None]) -> None:
    """Tie terms that the course sets side by side. They come in its order, so a slice holds the nearest."""
    members = tuple(dict.fromkeys(filter(None, terms)))
    if len(members) < 2:
        return
    # A large group says less about any two of its members.
    weight = closeness * min(1.0, (_SMALL_GROUP / len(members)) ** 0.5)
    for at, term in enumerate(members):
        start = max(0, at - _LARGEST_GROUP // 2)
        term.groups.append((weight, members[start : start + _LARGEST_GROUP]))
