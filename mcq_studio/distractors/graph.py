"""A course's terms, and the groups that tie them into a graph."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mcq_studio.distractors.definitions import Definition

Key = tuple[str, ...]  # The base forms of a term's words.

# How sure each kind of evidence makes us that a phrase is a term of the subject.
STRENGTH = {"defined": 1.0, "marked": 0.8, "known": 0.65, "listed": 0.6, "repeated": 0.3, "passing": 0.05}
# How alike the members of each kind of group are. A language's file may change these.
CLOSENESS = {
    "list": 0.9,
    "pair": 0.65,
    "column": 0.9,
    "items": 0.9,
    "next-item": 0.25,
    "genus": 0.6,
    "head": 0.7,
    "sort": 0.5,
    "section": 0.45,
}

_LARGEST_GROUP = 30
_SMALL_GROUP = 8
_OTHER_SORT = 0.5  # What is left of the closeness of, say, a process and a substance.
_UNKNOWN_SORT = 0.85
_TRIO = (0.3, 0.45, 0.25)  # A question needs two tempting distractors, so the second best counts most.
# What is left of a tie between terms of unrelated topics. Two "processes" from two chapters tempt nobody.
_OFF_TOPIC = {"head": 0.85, "genus": 0.3, "sort": 0.2}
_SAME_BUILD = 0.85  # With the key's head word, even a passing phrase looks like a term.
_EVERYDAY = 0.65
_HOPELESS, _TEMPTING = 0.35, 0.75  # A distractor's fitness.
_MENTIONS_READ = 3


class Group(NamedTuple):
    kind: str
    weight: float
    members: Sequence["Term"]


@dataclass(eq=False)
class Term:
    key: Key
    head: str
    strength: float = 0.0
    kind: str = ""  # Such as "person", where a pattern has told us.
    sort: str = ""  # One of the language's broad `sorts`, such as "process", where its words tell.
    is_generic: bool = False  # It names a sort of thing, as "method" does.
    writings: Counter[str] = field(default_factory=Counter)
    articles: dict[str, str] = field(default_factory=dict)  # By writing.
    positions: list[int] = field(default_factory=list)  # Of the sentences that mention it.
    introduced: set[int] = field(default_factory=set)  # Of those whose wording marks it as a new term.
    neighbours: set[str] = field(default_factory=set)  # The words just before and after it.
    groups: list[Group] = field(default_factory=list)
    aliases: set[Key] = field(default_factory=set)
    broader: set[Key] = field(default_factory=set)  # What the course says that it is one of.
    definition: Definition | None = None
    meaning: set[str] = field(default_factory=set)  # The content words of its definitions.
    home: int | None = None  # The position of its surest definition.
    likeness: Callable[[int, Sequence[int]], float] = lambda home, mentions: 1.0  # In topic.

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
        return is_related or ours <= theirs or theirs <= ours or self._is_defined_alike(other)

    def _is_defined_alike(self, other: "Term") -> bool:
        """As "transition metals" and "transition elements" share a word and much of their meaning."""
        differ_in_head = len(self.key) > 1 and set(self.key) ^ set(other.key) == {self.head, other.head}
        if differ_in_head and ((self.head,) in other.broader or (other.head,) in self.broader):
            return True
        if (
            not self.meaning
            or not other.meaning
            or self.head == other.head
            or set(self.key).isdisjoint(other.key)
        ):
            return False
        return 2 * len(self.meaning & other.meaning) > min(len(self.meaning), len(other.meaning))

    @cached_property
    def siblings(self) -> dict["Term", float]:
        """The terms that share a group with this one, with their closeness. Each further group adds less."""
        return self._closeness(lambda kind, other: 1.0)

    def _closeness(self, share: Callable[[str, "Term"], float]) -> dict["Term", float]:
        closeness: dict[Term, float] = {}
        for kind, weight, members in self.groups[:_LARGEST_GROUP]:
            for member in members:
                so_far = closeness.get(member, 0.0)
                closeness[member] = so_far + weight * share(kind, member) * (1 - so_far / 2)
        return {
            term: value * self._sort_fit(term)
            for term, value in closeness.items()
            if term.entity_type == self.entity_type and not self.overlaps(term)
        }

    def _sort_fit(self, other: "Term") -> float:
        return 1.0 if self.sort == other.sort else _OTHER_SORT if self.sort and other.sort else _UNKNOWN_SORT

    @cached_property
    def rivals(self) -> list[tuple["Term", float]]:
        """Its siblings, each with how fit a distractor it is likely to be, from 1 down to 0."""
        fitness = {
            term: min(1.0, max(closeness, _TEMPTING * bool(self.kind))) * self._standing(term)
            for term, closeness in self._closeness(self._on_topic).items()
        }
        return sorted(fitness.items(), key=lambda each: -each[1])

    def _on_topic(self, kind: str, other: "Term") -> float:
        least = 1.0 if self.kind else _OFF_TOPIC.get(kind, 1.0)
        if least == 1 or not self.positions:
            return least
        home = self.positions[0] if self.home is None else self.home
        mentions = other.positions[:_MENTIONS_READ] if other.home is None else [other.home]
        return least + (1 - least) * self.likeness(home, mentions)

    def _standing(self, other: "Term") -> float:
        if len(other.key) == len(self.key) > 1 and other.head == self.head and len(other.positions) > 1:
            return max(other.sureness, _SAME_BUILD)
        is_everyday = len(other.key) == 1 and other.strength < STRENGTH["known"] <= self.strength
        return other.sureness * (_EVERYDAY if is_everyday and not other.entity_type else 1)

    @property
    def sureness(self) -> float:
        """That it is a term, and not a phrase that the author happened to use."""
        is_doubtful = (len(self.key) > 3 or self.is_generic) and self.strength < STRENGTH["marked"]
        return min(1.0, 0.3 + 0.7 * self.strength + 0.04 * min(len(self.positions), 6) - 0.3 * is_doubtful)

    @cached_property
    def kinship(self) -> float:
        """From 0 to 1: how good its three best siblings are likely to be as distractors."""
        return trio_fitness([fitness for _, fitness in self.rivals[:3]])


def trio_fitness(values: Sequence[float]) -> float:
    """Of a question's distractors, from that of each, best first."""
    return sum(weight * value for weight, value in zip(_TRIO, values, strict=False))


def chance_of_two(values: Sequence[float]) -> float:
    """That two of the three best distractors tempt, from the fitness of each. It breaks ties by all three."""
    a, b, c = (min(1.0, max(0.0, (v - _HOPELESS) / (_TEMPTING - _HOPELESS))) for v in [*values, 0, 0, 0][:3])
    return 0.8 * (a * b + a * c + b * c - 2 * a * b * c) + 0.2 * trio_fitness(values)


def link(kind: str, closeness: float, terms: Iterable[Term | None]) -> None:
    """Tie terms that the course sets side by side. They come in its order, so a slice holds the nearest."""
    members = tuple(dict.fromkeys(filter(None, terms)))
    if len(members) < 2:
        return
    # A large group says less about any two of its members.
    weight = closeness * min(1.0, (_SMALL_GROUP / len(members)) ** 0.5)
    for at, term in enumerate(members):
        start = max(0, at - _LARGEST_GROUP // 2)
        term.groups.append(Group(kind, weight, members[start : start + _LARGEST_GROUP]))
