"""The sentences of a course that are worth a question and can be understood alone."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from mcq_studio.distractors.course import Course, Mention, Term
from mcq_studio.distractors.definitions import Definition
from mcq_studio.distractors.grammar import Grammar
from mcq_studio.distractors.sentences import Sentence, without_asides
from mcq_studio.documents.model import Passage

FactKind = Literal["definition", "cause", "step", "quantity", "contrast", "other"]

_KIND_WORTH = {"definition": 1.0, "cause": 0.8, "contrast": 0.8, "step": 0.6, "quantity": 0.5, "other": 0.5}
_FEWEST_WORDS = 6
_MOST_WORDS = 50
_BEST_WORDS = 28
# Questions, formulas, addresses, cross-references and lists that trail off.
_NOT_PROSE = re.compile(r"[?؟!=<>{}\\$|_^\[\]©→≤≥∑∈\ufffd]|https?:|www\.|\.\.\.|…|:$")
_SENTENCE_END = re.compile(r"[.。][\"”»)]?$")


@dataclass(frozen=True, eq=False)
class Fact:
    sentence: Sentence
    statement: str  # The evidence without brackets or an opening "However,".
    previous: str  # The sentence before it in its passage, or "".
    needs_previous: bool  # It opens with a word such as "it" or "this".
    kind: FactKind
    term: str  # What it is mainly about; "" if it names no term of the course.
    worth: float  # From 0 to about 1.
    definition: Definition | None = None
    keyword: str = ""  # The teacher's keyword that it was chosen for.

    @property
    def evidence(self) -> str:
        """Word for word as in the page."""
        return self.sentence.text

    @property
    def passage(self) -> Passage:
        return self.sentence.passage

    @property
    def page(self) -> int:
        return self.sentence.block.page


def find_facts(course: Course) -> list[Fact]:
    """In the order of the course, with a repeated sentence only once."""
    facts: dict[str, Fact] = {}
    for sentence in course.sentences:
        if fact := _fact(sentence, course):
            facts.setdefault(fact.statement, fact)
    return list(facts.values())


@cache
def cue(grammar: Grammar, name: str) -> re.Pattern[str]:
    """One of the patterns in the `[drafting]` table of the language."""
    return grammar.pattern(grammar.language.section("drafting").get(name, ""))


def stands_alone(text: str, grammar: Grammar) -> bool:
    return not (_NOT_PROSE.search(text) or cue(grammar, "unfit").search(text))


def _fact(sentence: Sentence, course: Course) -> Fact | None:
    grammar = course.grammar
    statement = grammar.without_opener(without_asides(sentence.text))
    definition = course.definitions.get(sentence)
    if definition and not stands_alone(definition.description, grammar):
        definition = None
    previous = _previous(sentence, course)
    leaning = None if definition else cue(grammar, "leans").match(statement)
    own_words = statement[leaning.end() :] if leaning else statement
    if not definition and not (_is_whole(sentence, statement) and stands_alone(own_words, grammar)):
        return None
    if leaning and not previous:
        return None
    kind = "definition" if definition else _kind(statement, sentence, grammar)
    mentions = course.mentions[sentence.position]
    term = course.term(definition.term) if definition else _main_term(mentions)
    worth = _worth(statement, kind, term, mentions, grammar) * (0.6 if leaning else 1)
    return Fact(
        sentence, statement, previous, bool(leaning), kind, term.text if term else "", worth, definition
    )


def _previous(sentence: Sentence, course: Course) -> str:
    before = course.sentences[sentence.position - 1]
    return before.text if sentence.position and before.passage is sentence.passage else ""


def _is_whole(sentence: Sentence, statement: str) -> bool:
    """Half a sentence, cut by a page break, starts small or has no full stop."""
    if not _FEWEST_WORDS <= len(statement.split()) <= _MOST_WORDS or statement.count("(") != statement.count(
        ")"
    ):
        return False
    if sentence.block.kind == "item":
        return "V" in sentence.tags
    return not sentence.tokens[0].islower() and bool(_SENTENCE_END.search(sentence.text))


def _kind(statement: str, sentence: Sentence, grammar: Grammar) -> FactKind:
    for kind, pattern in _kind_cues(grammar):
        if pattern.search(statement):
            return kind
    return "quantity" if "9" in sentence.tags and re.search(r"\d", statement) else "other"


@cache
def _kind_cues(grammar: Grammar) -> list[tuple[FactKind, re.Pattern[str]]]:
    return [
        (kind, grammar.pattern(cues)) for kind, cues in grammar.language.section("drafting").get("kinds", ())
    ]


def term_weight(term: Term) -> float:
    """A term matters more when the course defines it, comes back to it and has others like it."""
    kin = sum(len(group.members) - 1 for group in term.groups[:3])
    return 0.6 * term.strength + 0.05 * min(len(term.positions), 4) + 0.05 * min(kin, 4)


def _main_term(mentions: list[Mention]) -> Term | None:
    best = max(mentions, key=lambda mention: term_weight(mention.term) - 0.02 * mention.start, default=None)
    return best.term if best else None


def _worth(
    statement: str, kind: FactKind, term: Term | None, mentions: list[Mention], grammar: Grammar
) -> float:
    density = min(1.0, sum(mention.term.strength for mention in mentions) / 2)
    worth = 0.4 * _KIND_WORTH[kind] + 0.45 * (term_weight(term) if term else 0) + 0.15 * density
    excess = max(0, len(statement.split()) - _BEST_WORDS)
    return worth * 0.8 ** len(cue(grammar, "loose").findall(statement)) * 0.98**excess
