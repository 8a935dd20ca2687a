"""The sentences of a course that are worth a question and can be understood alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from mcq_studio.distractors.course import Course, Mention
from mcq_studio.distractors.definitions import Definition
from mcq_studio.distractors.grammar import DANGLING_TAGS, Grammar
from mcq_studio.distractors.graph import Term
from mcq_studio.distractors.layout import Listing, section_of, topic
from mcq_studio.distractors.numbers import in_series
from mcq_studio.distractors.sentences import Sentence, without_asides
from mcq_studio.documents.model import Passage

FactKind = Literal["definition", "cause", "step", "quantity", "contrast", "other"]

_KIND_WORTH = {"definition": 1.0, "cause": 0.8, "contrast": 0.8, "step": 0.6, "quantity": 0.5, "other": 0.5}
_ENTRY_WORTH = 0.25
_ENTRY_WORDS = range(1, 8)
_SENTENCE_WORDS = range(6, 51)
_LEANING_WORDS = range(5, 51)
_BEST_WORDS = 28
_ENOUGH_CLUES = 6
# Questions, formulas, addresses, cross-references and lists that trail off.
_NOT_PROSE = re.compile(r"[?؟!=<>{}\\$|_^\[\]©→≤≥∑∈\ufffd]|https?:|www\.|\.\.\.|…|:$")
_LOOK_BACK = 5
_EARLY = 6  # Words.
_LEAD = 160  # Characters.
_BEFORE_SUBJECT = re.compile(r"(?:[PS][^,V]{0,3},)?D?")
AFTER_SUBJECT = re.compile(r"(?:\([^()]*\))*S{0,2}V")
_SENTENCE_END = re.compile(r"[.。][\"”»)]?$")


@dataclass(frozen=True, eq=False)
class Fact:
    sentence: Sentence
    statement: str  # The evidence without brackets or an opening "However,".
    kind: FactKind
    worth: float  # From 0 to about 1.
    term: str = ""  # What it is mainly about; "" if it names no term of the course.
    kinship: float = 0.0  # From 0 to 1: how many good distractors for that term the course holds.
    previous: str = ""  # The sentence before it in its passage.
    needs_previous: bool = False  # It opens with a word such as "it" or "this".
    definition: Definition | None = None
    listing: Listing | None = None  # For a short bullet, which says only that it belongs to this list.
    keyword: str = ""  # The teacher's keyword that it was chosen for.
    course: Course = field(kw_only=True)  # Where it was found, so that a writer can weigh it before writing.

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
    entries = {fact.sentence: fact for fact in _list_facts(course)}
    facts: dict[str, Fact] = {}
    for sentence in course.sentences:
        if fact := _fact(sentence, course) or entries.get(sentence):
            facts.setdefault(fact.statement, fact)
    return list(facts.values())


@cache
def cue(grammar: Grammar, name: str) -> re.Pattern[str]:
    """One of the patterns in the `[drafting]` table of the language."""
    return grammar.pattern(grammar.language.section("drafting").get(name, ""))


def stands_alone(text: str, grammar: Grammar) -> bool:
    return not (_NOT_PROSE.search(text) or cue(grammar, "unfit").search(text))


def term_weight(term: Term) -> float:
    """A term matters more when the course defines it, comes back to it and has others like it."""
    return 0.6 * term.strength + 0.05 * min(len(term.positions), 4) + 0.2 * term.kinship


def list_entry(item: Sentence, grammar: Grammar) -> str:
    """A short bullet as an option; "" for one that is long, or more than one thing."""
    text = without_asides(item.text).rstrip(".,;،")
    is_one_thing = not re.search(r"[:,،]", text) and item.block.text.endswith(item.text)
    is_fit = len(text.split()) in _ENTRY_WORDS and stands_alone(text, grammar) and not grammar.is_filler(text)
    return text if is_one_thing and is_fit else ""


def _list_facts(course: Course) -> Iterator[Fact]:
    """One for each list of short items under a title that names a topic."""
    grammar = course.grammar
    for listing in course.listings:
        title = topic(listing.title, grammar)
        items = [item for item in listing.items if list_entry(item, grammar)]
        telling = [
            item for item in items if not grammar.content_words(item.text) & grammar.content_words(title)
        ]
        if title and telling and len(items) >= max(2, len(listing.items) / 2):
            yield Fact(
                telling[0],
                f"{title}: {telling[0].text}",
                "other",
                _ENTRY_WORTH,
                listing=listing,
                course=course,
            )


def _fact(sentence: Sentence, course: Course) -> Fact | None:
    grammar = course.grammar
    statement = grammar.without_opener(without_asides(sentence.text))
    statement = _with_topic_named(_without_connective(statement, grammar), sentence, course)
    definition = course.definitions.get(sentence)
    if definition and not stands_alone(definition.description, grammar):
        definition = None
    previous = _previous(sentence, course)
    leaning = None if definition else cue(grammar, "leans").match(statement)
    if not definition:
        statement = _usable_part(statement, leaning.end() if leaning else 0, grammar)
        if not statement or not _is_whole(sentence):
            return None
    if leaning and not previous:
        return None
    kind = "definition" if definition else _kind(statement, grammar)
    mentions = course.mentions[sentence.position]
    subject = None if leaning else _subject(mentions, sentence)
    term = course.term(definition.term) if definition else subject or _main_term(mentions)
    density = min(1.0, sum(mention.term.strength for mention in mentions) / 2)
    worth = 0.4 * _KIND_WORTH[kind] + 0.45 * (term_weight(term) if term else 0) + 0.15 * density
    worth *= clarity(definition.description if definition else statement, grammar)
    return Fact(
        sentence,
        statement,
        kind,
        worth * (0.6 if leaning or sentence.block.kind == "note" else 1),
        term=term.text if term else "",
        kinship=max(term.kinship, 0.8 * in_series(term.text, grammar)) if term else 0.0,
        previous=previous,
        needs_previous=definition.continues if definition else bool(leaning),
        definition=definition,
        course=course,
    )


def _without_connective(statement: str, grammar: Grammar) -> str:
    """An early "on the other hand" answers the sentence before."""
    found = cue(grammar, "connective").search(statement)
    if not found or "," in statement[: found.start()] or len(statement[: found.start()].split()) > _EARLY:
        return statement
    return statement[: found.start()] + statement[found.end() :]


def _with_topic_named(statement: str, sentence: Sentence, course: Course) -> str:
    """An opening "she" is the heading's topic, if the sentences before it lead back to that as subject.

    So is "this city", if the heading or the first lines under it call the topic a city.
    """
    grammar = course.grammar
    pronoun, noun = cue(grammar, "topic_pronoun"), cue(grammar, "topic_noun").search(statement)
    if not (noun or pronoun.match(statement)) or not (name := topic(sentence.passage.section, grammar)):
        return statement
    lead = sentence.passage.text.partition(sentence.text)[0][:_LEAD]
    earlier = course.sentences[max(0, sentence.position - _LOOK_BACK) : sentence.position]
    earlier = [each for each in earlier if section_of(each) == section_of(sentence)]
    if noun and (not earlier or f" {noun['noun']}" in f" {name} {lead}"):
        return statement.replace(noun[0], name if noun["noun"] in name else f"{noun['noun']} {name}", 1)
    opener = next((each for each in reversed(earlier) if not pronoun.match(each.text)), None)
    if opener.bases[0] in grammar.key(name) if opener else len(earlier) < _LOOK_BACK:
        return pronoun.sub(lambda _: name, statement, count=1)
    return statement


def _subject(mentions: list[Mention], sentence: Sentence) -> Term | None:
    for mention in mentions[:2]:
        before, after = sentence.tags[: mention.start], sentence.tags[mention.end :]
        if _BEFORE_SUBJECT.fullmatch(before) and AFTER_SUBJECT.match(after):
            return mention.term
    return None


def _previous(sentence: Sentence, course: Course) -> str:
    before = course.sentences[sentence.position - 1]
    return before.text if sentence.position and before.passage is sentence.passage else ""


def _usable_part(statement: str, own_from: int, grammar: Grammar) -> str:
    """The statement, or only its first clause if the rest rambles or points at something; else ""."""
    parts = [statement]
    if cut := cue(grammar, "clause_end").search(statement):
        clause = statement[: cut.start()]
        tags = grammar.tags_of(clause)
        if "V" in tags and tags[-1] not in DANGLING_TAGS and not cue(grammar, "subordinate").match(clause):
            parts.insert(len(statement.split()) <= _BEST_WORDS, f"{clause}.")
    for part in parts:
        is_sized = len(part.split()) in (_LEANING_WORDS if own_from else _SENTENCE_WORDS)
        if is_sized and part.count("(") == part.count(")") and stands_alone(part[own_from:], grammar):
            return part
    return ""


def _is_whole(sentence: Sentence) -> bool:
    """Half a sentence, cut by a page break, starts small or has no full stop."""
    if sentence.block.kind == "item":
        return "V" in sentence.tags
    return not sentence.tokens[0].islower() and bool(_SENTENCE_END.search(sentence.text))


def _kind(statement: str, grammar: Grammar) -> FactKind:
    for kind, pattern in _kind_cues(grammar):
        if pattern.search(statement):
            return kind
    return "quantity" if re.search(r"\b\d", statement) else "other"


@cache
def _kind_cues(grammar: Grammar) -> list[tuple[FactKind, re.Pattern[str]]]:
    kinds = grammar.language.section("drafting").get("kinds", ())
    return [(kind, grammar.pattern(cues)) for kind, cues in kinds]


def _main_term(mentions: list[Mention]) -> Term | None:
    best = max(mentions, key=lambda mention: term_weight(mention.term) - 0.02 * mention.start, default=None)
    return best.term if best else None


def clarity(text: str, grammar: Grammar, enough: int = _ENOUGH_CLUES) -> float:
    """Lower for a text that says little, rambles, hedges or only continues a thought."""
    clues = min(1.0, len(grammar.content_words(text) - grammar.vague) / enough)
    excess = max(0, len(text.split()) - _BEST_WORDS)
    return (0.3 + 0.7 * clues) * 0.8 ** len(cue(grammar, "loose").findall(text)) * 0.98**excess
