"""Where candidates come from in the course, and how each is put into the key's form."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mcq_studio.distractors.course import CLOSENESS, Course, Term
from mcq_studio.distractors.grammar import Grammar
from mcq_studio.distractors.target import Target
from mcq_studio.question import GAP

_NEARBY_SENTENCES = 40
_LARGEST_GROUP = 40
_WORD_BEFORE_GAP = re.compile(rf"(\w+) {GAP}")


@dataclass
class Candidate:
    text: str
    term: Term | None = None
    closeness: float = 0.0  # To the key, in the course's graph.
    prior: float = 0.0  # How much its source believes in it.


def siblings(key: str, course: Course) -> Counter[Term]:
    """The terms that share a list, a column, a genus or a head word with the key, by closeness."""
    closeness: Counter[Term] = Counter()
    term = course.term(key)
    if term is None:
        words = course.grammar.key(key)
        shared = course.by_head.get(course.grammar.head(words), []) if len(words) > 1 else []
        return Counter(dict.fromkeys(shared[:_LARGEST_GROUP], CLOSENESS["head"]))  # type: ignore[arg-type]
    for group in term.groups[:_LARGEST_GROUP]:
        # A large group says less about any two of its members.
        weight = CLOSENESS[group.kind] * min(1.0, (8 / len(group.members)) ** 0.5)
        for member in _nearest(group.members, term):
            closeness[member] += weight * (1 - closeness[member] / 2)  # type: ignore[assignment]
    del closeness[term]
    return closeness


def nearby(position: int, course: Course) -> Counter[Term]:
    """The terms of the sentences around, the nearest and those under the same heading first."""
    closeness: Counter[Term] = Counter()
    here = course.sentences[position].passage
    for sentence in course.sentences[max(0, position - _NEARBY_SENTENCES) : position + _NEARBY_SENTENCES]:
        same_section = (sentence.passage.file, sentence.passage.section) == (here.file, here.section)
        weight = (0.4 if same_section else 0.2) * (1 - abs(sentence.position - position) / 60)
        for mention in course.mentions[sentence.position]:
            closeness[mention.term] = max(closeness[mention.term], weight)  # type: ignore[assignment]
    return closeness


def _nearest(members: Sequence[Term], term: Term) -> Sequence[Term]:
    """Members are in the order of the course, so a slice of a large group is its nearest part."""
    start = max(0, members.index(term) - _LARGEST_GROUP // 2)
    return members[start : start + _LARGEST_GROUP]


def in_form_of_key(term: Term, target: Target, course: Course) -> str:
    """The term as it would be written in the key's place; its usual form if none agrees."""
    grammar = course.grammar
    model = key_with_article(target, grammar, course)
    usual = [writing for writing, _ in term.writings.most_common()]
    for writing in _then_inflected(usual, model, grammar):
        article = term.articles.get(writing, "")
        if grammar.agrees(f"{article} {writing}".strip(), model, in_gap=target.has_gap):
            return dressed(writing, target, grammar, article)
    return dressed(usual[0], target, grammar)


def _then_inflected(writings: list[str], model: str, grammar: Grammar) -> Iterable[str]:
    yield from writings
    yield from grammar.inflections(writings[0], model)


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
