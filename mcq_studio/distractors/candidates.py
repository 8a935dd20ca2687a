"""Where candidates come from in the course, and how each is put into the key's form."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from mcq_studio.distractors.course import Course
from mcq_studio.distractors.grammar import Grammar
from mcq_studio.distractors.graph import CLOSENESS, Term
from mcq_studio.distractors.layout import section_of
from mcq_studio.distractors.target import Target
from mcq_studio.question import GAP

_NEARBY_SENTENCES = 40
_WORD_BEFORE_GAP = re.compile(rf"(\w+) {GAP}")


@dataclass
class Candidate:
    text: str
    term: Term | None = None
    closeness: float = 0.0  # To the key, in the course's graph.
    prior: float = 0.0  # How much its source believes in it.


def siblings(target: Target, course: Course) -> dict[Term, float]:
    """The terms that the course sets beside the key. For a key that is no term, those with its head word."""
    if term := course.term(target.key):
        return term.siblings
    words = course.grammar.key(target.key)
    shared = course.by_head.get(course.grammar.head(words), []) if len(words) > 1 else []
    return dict.fromkeys(shared, CLOSENESS["head"])


def nearby(target: Target, course: Course) -> dict[Term, float]:
    """The terms of the sentences around, closer for the nearest and for those under the same heading."""
    evidence, term = course.locate(target.evidence), course.term(target.key)
    positions = [evidence.position] if evidence else term.positions if term else []
    if not positions:
        return {}
    position = positions[0]
    closeness: dict[Term, float] = {}
    here = section_of(course.sentences[position])
    for sentence in course.sentences[max(0, position - _NEARBY_SENTENCES) : position + _NEARBY_SENTENCES]:
        distance = abs(sentence.position - position) / _NEARBY_SENTENCES
        weight = (0.4 if section_of(sentence) == here else 0.2) * (1 - distance / 2)
        for mention in course.mentions[sentence.position]:
            closeness[mention.term] = max(closeness.get(mention.term, 0.0), weight)
    return closeness


def in_form_of_key(term: Term, target: Target, course: Course) -> str:
    """The term as it would be written in the key's place; its usual form if none agrees."""
    grammar = course.grammar
    model = key_with_article(target, grammar, course)
    usual = [writing for writing, _ in term.writings.most_common()]
    if term.definition and not target.has_gap:  # A definition has it in the form that stands alone.
        usual.insert(0, course.as_written_inside(term.definition.term))
    for writing in _then_inflected(usual, model, grammar):
        article = term.articles.get(writing, "")
        if grammar.agrees(f"{article} {writing}".strip(), model, in_gap=is_bound(target, grammar)):
            return dressed(writing, target, grammar, article)
    return dressed(usual[0], target, grammar)


def _then_inflected(writings: list[str], model: str, grammar: Grammar) -> Iterable[str]:
    """A form that shows no number, as a bare Basque stem, agrees with anything, so it is tried last."""
    shows_number = [writing for writing in writings if grammar.forms(writing)[0].number]
    first = shows_number or writings
    yield from first
    yield from grammar.inflections(first[0], model)
    yield from writings


def is_bound(target: Target, grammar: Grammar) -> bool:
    """Whether the key fills a gap whose neighbours agree with it. The Polish "____ to …" takes any gender."""
    return target.has_gap and not grammar.rule("free_gap").search(target.stem)


def key_with_article(target: Target, grammar: Grammar, course: Course | None) -> str:
    """An article tells the gender better than an ending does."""
    before = _WORD_BEFORE_GAP.search(target.stem)
    if before and grammar.article.match(f"{before[1]} "):
        return f"{before[1]} {target.key}"
    return with_known_article(target.key, course)


def with_known_article(phrase: str, course: Course | None) -> str:
    term = course.term(phrase) if course else None
    article = term and (term.articles.get(phrase) or term.articles.get(phrase.lower()))
    return f"{article} {phrase}" if article else phrase


def dressed(text: str, target: Target, grammar: Grammar, known_article: str = "") -> str:
    """With an article, a capital and a full stop where the key has them."""
    key, text = target.key.strip(), text.strip()
    article = key.removesuffix(grammar.bare(key)).strip()
    if not article:
        text = text if target.is_clause else grammar.bare(text)
    elif text == grammar.bare(text) and not target.is_clause:
        text = grammar.with_article(text, article.lower(), known_article)
    first_word = text.partition(" ")[0]
    if key[:1].isupper() and first_word.islower() and not key.partition(" ")[0][1:2].isupper():
        text = text[:1].upper() + text[1:]
    return text.rstrip(".") + "." * key.endswith(".")
