"""Read a course's terms, and the ties between them, from its passages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, groupby, pairwise

from mcq_studio.distractors.definitions import Definition, find_definitions, matched_term
from mcq_studio.distractors.grammar import FUNCTION_TAGS, get_grammar
from mcq_studio.distractors.graph import CLOSENESS, STRENGTH, Key, Term, link
from mcq_studio.distractors.layout import columns, find_listings, label, section_of
from mcq_studio.distractors.polish import may_be_person
from mcq_studio.distractors.sentences import Range, Sentence, coordinated, noun_phrases, read_sentences
from mcq_studio.distractors.topics import Topics
from mcq_studio.documents.model import Passage
from mcq_studio.languages.detection import likeliest_language

_LONGEST_TERM = 6
_SHORT_LIST = 5  # A longer one is often several lists whose indents were lost, so neighbours are more alike.
_WORDS_PER_FUNCTION_WORD = 12  # A sentence with fewer of the course's own may be in another language.
_SURE_TERM = 0.75
_OWN_CAPITALS = re.compile(r"\S+[A-Z\d]|[A-Z]\b(?! [a-z]{3})|\S+ [A-Z][a-z]+(?: [A-Z]|$)|\S+ [A-Za-z]{1,3}\d")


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
        self.listings = find_listings(self.sentences)
        self.definitions: dict[Sentence, Definition] = find_definitions(self.sentences, self.grammar)
        self.terms: dict[Key, Term] = {}
        self.by_head: dict[str, list[Term]] = defaultdict(list)
        self.words_used = {token for sentence in self.sentences for token in sentence.tokens}
        self._names = self._capitalized_words()
        self._topics = Topics(self.sentences)
        for sentence, definition in self.definitions.items():
            self._define(definition, sentence.position)
        self._read_layout(passages)
        self._read_marked_terms()
        self._read_phrases()
        self._first_words = {key[0] for key in self.terms}
        self.mentions = [self._record_mentions(sentence) for sentence in self.sentences]
        self._link_by_kind()
        self._link_by_section()

    def term(self, phrase: str) -> Term | None:
        return self.terms.get(self.grammar.key(phrase))

    def locate(self, quote: str) -> Sentence | None:
        """The last sentence of a quote that is the course's own."""
        spans = reversed(self.language.sentence_spans(quote))
        return next(filter(None, (self._by_text.get(quote[start:end]) for start, end in spans)), None)

    def find_mentions(self, bases: Key, tags: str) -> list[Mention]:
        """The longest term at each place."""
        mentions: list[Mention] = []
        free_from = 0
        for start, base in enumerate(bases):
            if start >= free_from and base in self._first_words and tags[start] != "V":
                for end in range(min(len(bases), start + _LONGEST_TERM), start, -1):
                    # A participle has the same base form as its verbal noun.
                    is_modifier = self.grammar.has_dictionary and tags[start:end] in ("A", "R")
                    if not is_modifier and (term := self.terms.get(bases[start:end])):
                        mentions.append(Mention(term, start, end))
                        free_from = end
                        break
        return mentions

    def as_written_inside(self, phrase: str) -> str:
        """Without the capital that it has only because it opens a sentence."""
        first = phrase.partition(" ")[0]
        is_eponym = first.endswith(("'s", "’s")) and first.lower() not in self.words_used
        if _OWN_CAPITALS.match(phrase) or first in self._names or is_eponym:
            return phrase
        return phrase[:1].lower() + phrase[1:]

    def subject_inside(self, subject: str) -> str:
        """The same, for a term that may have an article."""
        bare = self.grammar.bare(subject)
        return subject.removesuffix(bare).lower() + self.as_written_inside(bare)

    @cached_property
    def company(self) -> dict[str, set[str]]:
        """For each content word, those that stand next to it somewhere."""
        company = defaultdict(set)
        for sentence in self.sentences:
            for one, other in pairwise(sentence.content):
                company[one].add(other)
                company[other].add(one)
        return dict(company)

    @cached_property
    def _by_text(self) -> dict[str, Sentence]:
        return {sentence.text: sentence for sentence in reversed(self.sentences)}

    def _capitalized_words(self) -> set[str]:
        inside = {
            token
            for sentence in self.sentences
            for token, tag_before in zip(sentence.tokens[1:], sentence.tags, strict=False)
            if tag_before not in ".("
        }
        return {token for token in inside if token.lower() not in self.words_used}

    def _add(self, phrase: str, evidence: str) -> Term | None:
        if not self.grammar.is_term(phrase):
            return None
        key = self.grammar.key(phrase)
        if key not in self.terms:
            writing = self.as_written_inside(self.grammar.bare(phrase))
            self.terms[key] = Term(
                key, self.grammar.head(key), writings=Counter({writing: 0}), likeness=self._topics.likeness
            )
        term = self.terms[key]
        term.strength = max(term.strength, STRENGTH[evidence])
        return term

    def _link(self, kind: str, terms: Iterable[Term | None]) -> None:
        link(kind, self.grammar.data.get("closeness", {}).get(kind, CLOSENESS[kind]), terms)

    def _define(self, definition: Definition, position: int) -> None:
        term = self._add(definition.term, "defined" if definition.is_sure else "listed")
        if term:
            if not term.definition or definition.confidence > term.definition.confidence:
                term.definition, term.home = definition, position
            term.writings[self.as_written_inside(definition.term)] += 1
            term.meaning |= self.grammar.content_words(definition.description)
            term.aliases.update(definition.aliases)
            term.broader.add((definition.genus,))
            if definition.genus in self.grammar.word_set("persons"):
                term.kind = "person"

    def _read_layout(self, passages: Sequence[Passage]) -> None:
        for listing in self.listings:
            names = [label(item.text) for item in listing.items]
            terms = [self._add(name, "listed") for name in names if not self.grammar.is_filler(name)]
            self._link("items", terms)
            for at in range(len(terms) - 2 if len(terms) > _SHORT_LIST else 0):
                self._link("next-item", terms[at : at + 3])
        for passage in passages:
            for cells in columns(passage):
                self._link("column", [self._add(label(cell), "listed") for cell in cells])
            for block in passage.blocks:
                for name in map(label, block.emphasis):
                    if not self.grammar.is_filler(name):
                        self._add(name, "listed")

    def _read_marked_terms(self) -> None:
        """Terms that the wording points out: "a process called osmosis", a person with her dates."""
        for rule in self.grammar.data.get("marked", ()):
            pattern = self.grammar.pattern(rule["pattern"])
            for sentence in self.sentences:
                for found in pattern.finditer(sentence.text):
                    name, before = matched_term(found, self.grammar), sentence.text[: found.start()]
                    if "kind" in rule and self.grammar.has_dictionary and not may_be_person(name, before):
                        continue
                    if term := self._add(name, "marked"):
                        term.kind = term.kind or rule.get("kind", "")
                        term.introduced.add(sentence.position)

    def _read_phrases(self) -> None:
        seen: set[Key] = set()
        families = self.grammar.data.get("families", ())
        family_words = {self.grammar.base(name) for family in families for name in family.split("|")}
        for sentence in filterfalse(self._is_foreign, self.sentences):
            phrases = noun_phrases(sentence.tags, self.grammar)
            for start, end in phrases:
                key = sentence.bases[start:end]
                if key not in seen and not family_words.isdisjoint(key):
                    self._add(sentence.words(start, end), "known" if len(key) == 1 else "passing")
                elif key in seen and (
                    key not in self.terms or self.terms[key].strength < STRENGTH["repeated"]
                ):
                    self._add(sentence.words(start, end), "repeated")
                seen.add(key)
            for run in coordinated(sentence.tags, phrases):
                self._read_list(sentence, run, [phrase for phrase in phrases if phrase < run[0]])

    def _is_foreign(self, sentence: Sentence) -> bool:
        """A paragraph left untranslated must not lend its words as options."""
        words = [tag for tag in sentence.tags if tag.isalpha()]
        is_odd = len(words) > _WORDS_PER_FUNCTION_WORD * max(1, sum(tag in FUNCTION_TAGS for tag in words))
        return is_odd and likeliest_language(sentence.text) not in ("", self.language.code)

    def _read_list(self, sentence: Sentence, run: list[Range], earlier: list[Range]) -> None:
        is_pair = len(run) == 2
        terms = [self._add(sentence.words(*phrase), "repeated" if is_pair else "listed") for phrase in run]
        self._link("pair" if is_pair else "list", terms)
        for start, end in earlier[-1:]:
            if self.grammar.rule("examples_joint").fullmatch(sentence.words(end, run[0][0])):
                for term in filter(None, terms):
                    term.broader.add(sentence.bases[start:end])

    def _record_mentions(self, sentence: Sentence) -> list[Mention]:
        mentions = self.find_mentions(sentence.bases, sentence.tags)
        for mention in mentions:
            term, start, end = mention.term, mention.start, mention.end
            writing = sentence.words(start, end)
            if start == 0 or sentence.tags[start - 1] == ".":
                writing = self.as_written_inside(writing)
            term.writings[writing] += 1
            term.positions.append(sentence.position)
            if start and self.grammar.article.match(f"{sentence.tokens[start - 1]} "):
                start -= 1
                term.articles[writing] = sentence.tokens[start].lower()
            term.neighbours.add(f"{sentence.bases[start - 1] if start else ''}<")
            term.neighbours.add(f">{''.join(sentence.bases[end : end + 1])}")
        for one, other in pairwise(mentions):
            joint = sentence.words(one.end, other.start) if other.start - one.end <= _LONGEST_TERM else ""
            if self.grammar.rule("alias_joint").fullmatch(joint):
                one.term.aliases.add(other.term.key)
            elif self.grammar.rule("kind_joint").fullmatch(joint):
                one.term.broader.update((other.term.key, (other.term.head,)))
        return mentions

    def _link_by_kind(self) -> None:
        genera, sorts = defaultdict(list), defaultdict(list)
        for term in sorted(self.terms.values(), key=lambda term: term.positions[:1]):
            term.sort = self.grammar.sort(term.head, term.definition.genus if term.definition else "")
            term.is_generic = len(term.key) == 1 and term.head in self.grammar.sorts
            if term.sort and not term.kind and term.sureness >= _SURE_TERM:
                sorts[term.sort].append(term)
            if len(term.key) > 1 and not term.kind:
                self.by_head[term.head].append(term)
            if genus := term.kind or (term.definition and term.definition.genus):
                genera[genus].append(term)
            for alias in term.aliases & self.terms.keys():
                self.terms[alias].aliases.add(term.key)
        for head, members in self.by_head.items():
            if head not in self.grammar.vague:
                self._link("head", members)
                self._read_umbrellas(members)
        for members in genera.values():
            self._link("genus", members)
        for members in sorts.values():
            self._link("sort", members)

    def _read_umbrellas(self, members: list[Term]) -> None:
        """Under "Respiratory volumes", the tidal volume is one of them."""
        for term in (each for each in members if each.positions):
            heading = set(self.grammar.key(self.sentences[term.positions[0]].passage.section))
            if term.head in heading and not heading.issuperset(term.key):
                term.broader.update(other.key for other in members if heading.issuperset(other.key))

    def _link_by_section(self) -> None:
        """The terms that one section brings in."""
        for _, section in groupby(self.sentences, key=section_of):
            terms: list[Term | None] = []
            for sentence in section:
                if definition := self.definitions.get(sentence):
                    terms.append(self.term(definition.term))
                mentioned = (mention.term for mention in self.mentions[sentence.position])
                terms += [term for term in mentioned if sentence.position in term.introduced]
            self._link("section", terms)
