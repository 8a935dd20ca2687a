"""A course's sentences, tagged, with the noun phrases and the lists in each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mcq_studio.distractors.grammar import FUNCTION_TAGS, TOKEN, Grammar
from mcq_studio.documents.model import Block, Passage

_ASIDE = re.compile(r"(?<!\s)\s+(?:\((?:[^()]|\([^()]*\)){0,200}\)|\[[^\[\]\d]{0,20}\d[^\[\]]{0,20}\])")
_BULLET = re.compile(r"(?:[-–•*▪●○◦·:]|\(?\w{1,2}[.)])\s+")
_LIST_JOINT = re.compile(r"(?:\([^()]*\))?(?:,?C|,)D?")
_SUBJECT = re.compile(r"D?([AN]{0,3}N9?)S?V")
_PROSE = ("paragraph", "item", "note")

Range = tuple[int, int]  # From one token up to another.


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str  # Word for word as in the page.
    position: int  # Its place among the course's sentences.
    passage: Passage
    block: Block
    opens_block: bool
    tokens: list[str]
    bases: tuple[str, ...]
    tags: str

    @property
    def content(self) -> list[str]:
        """The base forms of its content words."""
        return [base for base, tag in zip(self.bases, self.tags, strict=True) if tag not in FUNCTION_TAGS]

    def words(self, start: int, end: int) -> str:
        return " ".join(self.tokens[start:end])


def without_asides(text: str) -> str:
    """Brackets hold citations, translations and synonyms, which pad a stem or give its key away."""
    return " ".join(_ASIDE.sub("", text).split())


def read_sentences(passages: Sequence[Passage], grammar: Grammar) -> list[Sentence]:
    sentences: list[Sentence] = []
    for passage in passages:
        for block in passage.blocks:
            for number, text in enumerate(_texts(block, grammar)):
                tokens = TOKEN.findall(text)
                bases, tags = tuple(map(grammar.base, tokens)), grammar.tags(tokens)
                sentences.append(
                    Sentence(text, len(sentences), passage, block, number == 0, tokens, bases, tags)
                )
    return sentences


def _texts(block: Block, grammar: Grammar) -> list[str]:
    if block.kind not in _PROSE:
        return []
    bullet = _BULLET.match(block.text)
    text = block.text[bullet.end() :] if bullet else block.text
    return [text[start:end] for start, end in grammar.language.sentence_spans(text)]


def noun_phrases(tags: str, grammar: Grammar) -> list[Range]:
    return [found.span() for found in grammar.phrase.finditer(tags)]


def subject_of(clause: str, grammar: Grammar) -> str:
    """The term, with its article, that opens a clause and stands right before its verb; or ""."""
    tokens = list(TOKEN.finditer(clause))
    found = _SUBJECT.match(grammar.tags([token[0] for token in tokens]))
    subject = clause[: tokens[found.end(1) - 1].end()] if found else ""
    return subject if subject and grammar.is_term(subject) else ""


def last_phrase(text: str, grammar: Grammar) -> str:
    """The noun phrase with which the text ends, or ""."""
    tokens = TOKEN.findall(text)
    phrases = noun_phrases(grammar.tags(tokens), grammar)
    return " ".join(tokens[phrases[-1][0] :]) if phrases and phrases[-1][1] == len(tokens) else ""


def coordinated(tags: str, phrases: list[Range]) -> Iterator[list[Range]]:
    """Runs of phrases such as "boron, silicon and germanium"."""
    run: list[Range] = []
    joined = False
    for start, end in [*phrases, (len(tags) + 1, 0)]:
        joint = tags[run[-1][1] : start] if run and end else ""
        if not _LIST_JOINT.fullmatch(joint) or (joined and "C" not in joint):
            if joined or len(run) > 2:
                yield run
            run, joined, joint = [], False, ""
        run.append((start, end))
        joined = joined or "C" in joint
