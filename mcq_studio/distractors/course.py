"""A course's terms and the graph between them, built from its passages in one pass over each sentence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from mcq_studio.distractors.definitions import Definition, find_definition
from mcq_studio.distractors.grammar import TOKEN, get_grammar
from mcq_studio.distractors.sentences import Range, Sentence, coordinated, noun_phrases, read_sentences
from mcq_studio.documents.model import Passage

Key = tuple[str, ...]  # The base forms of a term's words.

# How sure each kind of evidence makes us that a phrase is a term of the subject.
STRENGTH = {"defined": 1.0, "marked": 0.8, "listed": 0.5, "repeated": 0.3}
# How alike the members of each kind of group are.
CLOSENESS = {"list": 1.0, "column": 1.0, "items": 0.9, "genus": 0.7, "head": 0.7, "headings": 0.6}

_LONGEST_TERM = 6
_CELL = re.compile(r"\s*[|\t]\s*")
_LABEL_END = re.compile(r":| [-–—] | \(|[.;,]$")
_OWN_CAPITALS = re.compile(r"\S+[A-Z\d]|[A-Z]\b(?! [a-z]{4})")


@dataclass(eq=False)
class Term:
    key: Key
    strength: float = 0.0
    kind: str = ""  # Such as "person", where a pattern has told us.
    writings: Counter[str] = field(default_factory=Counter)
    articles: dict[str, str] = field(default_factory=dict)  # By writing.
    positions: list[int] = field(default_factory=list)  # Of the sentences that mention it.
    neighbours: Counter[str] = field(default_factory=Counter)  # The words just before and after it.
    groups: list["Group"] = field(default_factory=list)
    aliases: set[Key] = field(default_factory=set)
    definition: Definition | None = None

    @property
    def text(self) -> str:
        return self.writings.most_common(1)[0][0]


@dataclass(frozen=True, eq=False)
class Group:
    """Terms that the course sets side by side."""

    kind: str
    members: tuple[Term, ...]


@dataclass(frozen=True)
class Mention:
    term: Term
    start: int  # In tokens.
    end: int


class Course:
    """The passages must be in one language."""

    def __init__(self, passages: Sequence[Passage], language: str) -> None:
        self.grammar = get_grammar(language)
        self.language = self.grammar.language
        self.sentences = read_sentences(passages, self.grammar)
        self.terms: dict[Key, Term] = {}
        self.definitions: dict[Sentence, Definition] = {}
        self.by_head: dict[str, list[Term]] = defaultdict(list)
        self._names = self._capitalized_words()
        self._read_definitions()
        self._read_layout(passages)
        self._read_marked_terms()
        self._read_phrases()
        self._first_words = {key[0] for key in self.terms}
        self.mentions = [self._record_mentions(sentence) for sentence in self.sentences]
        self._group_by_kind()

    def term(self, phrase: str) -> Term | None:
        return self.terms.get(self.grammar.key(phrase))

    def locate(self, quote: str) -> Sentence | None:
        """The sentence that a quote comes from, or begins with."""
        spans = self.language.sentence_spans(quote)
        return next(filter(None, (self._by_text.get(quote[start:end]) for start, end in spans)), None)

    def content_words(self, text: str) -> set[str]:
        grammar = self.grammar
        return {grammar.base(token) for token in TOKEN.findall(text) if grammar.tag(token) not in "DPOCS,()."}

    def as_written_inside(self, phrase: str) -> str:
        """Without the capital that it has only because it opens a sentence."""
        if _OWN_CAPITALS.match(phrase) or phrase.partition(" ")[0] in self._names:
            return phrase
        return phrase if " " in phrase and phrase.istitle() else phrase[:1].lower() + phrase[1:]

    @cached_property
    def _by_text(self) -> dict[str, Sentence]:
        return {sentence.text: sentence for sentence in reversed(self.sentences)}

    def _capitalized_words(self) -> set[str]:
        seen = {token for sentence in self.sentences for token in sentence.tokens}
        inside = {
            token
            for sentence in self.sentences
            for token, tag_before in zip(sentence.tokens[1:], sentence.tags, strict=False)
            if tag_before not in ".("
        }
        return {token for token in inside if token.lower() not in seen}

    def _add(self, phrase: str, evidence: str) -> Term | None:
        if not self.grammar.is_term(phrase):
            return None
        key = self.grammar.key(phrase)
        if key not in self.terms:
            self.terms[key] = Term(
                key, writings=Counter({self.as_written_inside(self.grammar.bare(phrase)): 0})
            )
        term = self.terms[key]
        term.strength = max(term.strength, STRENGTH[evidence])
        return term

    def _link(self, kind: str, terms: Iterable[Term | None]) -> None:
        group = Group(kind, tuple(dict.fromkeys(filter(None, terms))))
        if len(group.members) > 1:
            for term in group.members:
                term.groups.append(group)

    def _read_definitions(self) -> None:
        for sentence in self.sentences:
            definition = find_definition(sentence, self.grammar)
            if definition and (term := self._add(definition.term, "defined")):
                self.definitions[sentence] = definition
                term.definition = term.definition or definition
                term.writings[self.as_written_inside(definition.term)] += 1

    def _read_layout(self, passages: Sequence[Passage]) -> None:
        for _, group in groupby(passages, key=lambda passage: (passage.file, passage.section)):
            blocks = [block for passage in group for block in passage.blocks]
            for level in sorted({block.level for block in blocks if block.kind == "item"}):
                items = [block.text for block in blocks if block.kind == "item" and block.level == level]
                self._link("items", [self._add(_label(item), "listed") for item in items])
            rows = [_CELL.split(block.text) for block in blocks if block.kind == "row"]
            for column in zip(*rows[1:], strict=False):
                self._link("column", [self._add(cell, "listed") for cell in column])
            for block in blocks:
                for phrase in block.emphasis:
                    self._add(phrase, "marked")

    def _read_marked_terms(self) -> None:
        """Terms that the wording points out: "a process called osmosis", a person with her dates."""
        for rule in self.grammar.data.get("marked", ()):
            pattern = self.grammar.pattern(rule["pattern"])
            for sentence in self.sentences:
                for found in pattern.finditer(sentence.text):
                    if term := self._add(found["term"], "marked"):
                        term.kind = term.kind or rule.get("kind", "")

    def _read_phrases(self) -> None:
        seen: set[Key] = set()
        for sentence in self.sentences:
            phrases = noun_phrases(sentence.tags, self.grammar)
            for start, end in phrases:
                key = sentence.bases[start:end]
                if key in seen and key not in self.terms:
                    self._add(sentence.words(start, end), "repeated")
                seen.add(key)
            for run in coordinated(sentence.tags, phrases):
                self._link("list", [self._listed(sentence, phrase, len(run)) for phrase in run])

    def _listed(self, sentence: Sentence, phrase: Range, length: int) -> Term | None:
        return self._add(sentence.words(*phrase), "listed" if length > 2 else "repeated")

    def _record_mentions(self, sentence: Sentence) -> list[Mention]:
        mentions = self.find_mentions(sentence.bases, sentence.tags)
        for mention in mentions:
            term, start, end = mention.term, mention.start, mention.end
            writing = sentence.words(start, end)
            writing = self.as_written_inside(writing) if start == 0 else writing
            term.writings[writing] += 1
            term.positions.append(sentence.position)
            before = start - 1
            if start and self.grammar.article.match(f"{sentence.tokens[before]} "):
                term.articles[writing] = sentence.tokens[before].lower()
                before -= 1
            term.neighbours[f"{sentence.bases[before] if before >= 0 else ''}<"] += 1
            term.neighbours[f">{''.join(sentence.bases[end : end + 1])}"] += 1
        for one, other in zip(mentions, mentions[1:], strict=False):
            if self._is_alias(sentence, one, other):
                one.term.aliases.add(other.term.key)
                other.term.aliases.add(one.term.key)
        return mentions

    def find_mentions(self, bases: Key, tags: str) -> list[Mention]:
        """The longest term at each place."""
        mentions: list[Mention] = []
        free_from = 0
        for start, base in enumerate(bases):
            if start >= free_from and base in self._first_words and tags[start] != "V":
                for end in range(min(len(bases), start + _LONGEST_TERM), start, -1):
                    if term := self.terms.get(bases[start:end]):
                        mentions.append(Mention(term, start, end))
                        free_from = end
                        break
        return mentions

    def _is_alias(self, sentence: Sentence, one: Mention, other: Mention) -> bool:
        between = sentence.words(one.end, other.start) if other.start - one.end <= _LONGEST_TERM else ""
        return bool(between and self._alias_joint.fullmatch(between))

    @cached_property
    def _alias_joint(self) -> re.Pattern[str]:
        return self.grammar.pattern(self.grammar.data.get("alias_joint", r"\("))

    def _group_by_kind(self) -> None:
        genera = defaultdict(list)
        for term in self.terms.values():
            if len(term.key) > 1:
                self.by_head[self.grammar.head(term.key)].append(term)
            if genus := term.kind or (term.definition and term.definition.genus):
                genera[genus].append(term)
        for members in self.by_head.values():
            self._link("head", members)
        for members in genera.values():
            self._link("genus", members)


def _label(item: str) -> str:
    """What a list item is about: all of a short one, or the words before a colon."""
    return _LABEL_END.split(item.lstrip("-–•* "), maxsplit=1)[0].strip()
