"""Reasons to throw a candidate out."""

import re
import unicodedata
from collections.abc import Iterable, Set
from functools import cached_property

from rapidfuzz.distance import Levenshtein

from mcq_studio.distractors.candidates import dressed, is_bound, key_with_article, with_known_article
from mcq_studio.distractors.course import Course
from mcq_studio.distractors.grammar import TOKEN, Grammar, get_grammar
from mcq_studio.distractors.graph import Key
from mcq_studio.distractors.numbers import NUMBER, is_in_span, number_value
from mcq_studio.distractors.sentences import coordinated, noun_phrases
from mcq_studio.distractors.swaps import is_in_family, is_turned
from mcq_studio.distractors.target import Target
from mcq_studio.question import GAP

_SAME_CLAIM = 0.7  # The share of a stem's words that makes a sentence an answer to it.
_SAME_CLAUSE = 0.8
_SENTENCES_READ = 60
_ROOT = 8  # Letters.


def filter_candidates(
    target: Target, candidates: Iterable[str], course: Course | None = None, *, off: Set[str] = frozenset()
) -> list[str]:
    """The candidates that may be distractors, in their order, written like the key and unlike each other."""
    sieve = Sieve(target, course, off)
    texts = (dressed(candidate, target, sieve.grammar) for candidate in candidates)
    return sieve.distinct(text for text in texts if not sieve.fault(text))


class Sieve:
    """The filters for one question."""

    def __init__(self, target: Target, course: Course | None, off: Set[str] = frozenset()) -> None:
        self.grammar = get_grammar(target.language)
        self._target, self._course = target, course
        self._key = self._words(target.key)
        self._stem = self.grammar.key(target.stem)
        self._term = course.term(target.key) if course else None
        self._model = key_with_article(target, self.grammar, course)
        filters = {
            "writing": self._is_written_otherwise,
            "length": self._is_uneven,
            "variant": self._is_variant,
            "in-stem": self._is_in_stem,
            "obscene": self._is_obscene,
            "form": self._disagrees,
            "also-true": self._is_also_true,
        }
        if target.is_combination:  # Its options are meant to share their words.
            filters = {"obscene": self._is_obscene}
        self._filters = {name: test for name, test in filters.items() if name not in off}

    def fault(self, text: str) -> str:
        """The name of the first filter that the candidate fails, or ""."""
        if not self._words(text) or self._words(text) == self._key:
            return "variant"
        return next((name for name, test in self._filters.items() if test(text)), "")

    def distinct(self, texts: Iterable[str]) -> list[str]:
        kept = list(self._target.taken)
        for text in texts:
            if not any(self._are_alike(text, other) for other in kept):
                kept.append(text)
        return kept[len(self._target.taken) :]

    def _words(self, text: str) -> Key:
        return self.grammar.key(text.rstrip(". "))

    def _is_written_otherwise(self, text: str) -> bool:
        key = self._target.key
        if self._target.is_clause:
            return _script(text) != _script(key)
        term = self._course.term(text) if self._course else None
        if term and self._term and term.kind != self._term.kind:
            return True
        if term and not self._term and " " in key and key.istitle() and not term.entity_type:
            return True
        return _script(text) != _script(key) or _digits(text) != _digits(key)

    def _is_uneven(self, text: str) -> bool:
        shorter, longer = sorted((len(text), len(self._target.key)))
        return longer > (1.8 * shorter if self._target.is_clause else 2 * shorter + 8)

    def _is_variant(self, text: str) -> bool:
        if self._are_alike(text, self._target.key):
            return True
        term = self._course.term(text) if self._course else None
        if self._term and self._words(text) in self._term.broader:
            return True
        return bool(term and self._key in term.broader)

    def _are_alike(self, one: str, other: str) -> bool:
        """One is the other respelled, abbreviated, renamed or with words added."""
        ours, theirs = self._words(one), self._words(other)
        if self._target.is_combination:
            return ours == theirs
        if NUMBER.search(one) and NUMBER.search(other):
            return ours == theirs or (
                len(ours) == len(theirs) == 1 and number_value(one) == number_value(other)
            )
        if self._target.is_clause:
            return _same_clause(one, other, self.grammar)
        term = self._course.terms.get(ours) if self._course else None
        return (
            _parts(ours) <= _parts(theirs)
            or _parts(theirs) <= _parts(ours)
            or bool(term and theirs in term.aliases)
            or _is_compound(" ".join(ours), " ".join(theirs))
            or _abbreviates(one, other, self.grammar)
            or _abbreviates(other, one, self.grammar)
            or _is_derived(ours, theirs)
            or _respelled("".join(ours), "".join(theirs))
            or [*map(self.grammar.language.stem, ours)] == [*map(self.grammar.language.stem, theirs)]
        )

    def _is_in_stem(self, text: str) -> bool:
        return _find(self._words(text), self._stem) >= 0 and _find(self._key, self._stem) < 0

    def _is_obscene(self, text: str) -> bool:
        """A word that the course itself uses is fair: anatomy has its own vocabulary."""
        own = self.grammar.language.fold(f"{self._target.stem} {self._target.key} {self._target.evidence}")
        found = self.grammar.rule("obscene").search(self.grammar.language.fold(text))
        return bool(found and found[0] not in own)

    def _disagrees(self, text: str) -> bool:
        target, grammar = self._target, self.grammar
        if target.is_clause or NUMBER.search(target.key):
            return False
        if target.has_gap and not self._fits_article(text):
            return True
        if is_turned(target.key, text, grammar) and not any(
            is_in_family(word, grammar) for word in text.split()
        ):
            return False  # An adjective's ending says nothing sure of its gender.
        in_gap = is_bound(target, grammar)
        return not grammar.agrees(with_known_article(text, self._course), self._model, in_gap=in_gap)

    def _fits_article(self, text: str) -> bool:
        """After "an", an option that needs "a" is ruled out by grammar alone."""
        article = self._target.stem.partition(GAP)[0].split()[-1:]
        if not article or not self.grammar.article.match(f"{article[0]} "):
            return True
        needed = self.grammar.with_article(text, article[0].lower(), self._known_article(text))
        return needed == f"{article[0].lower()} {text}"

    def _known_article(self, text: str) -> str:
        return with_known_article(text, self._course).removesuffix(text).strip()

    def _is_also_true(self, text: str) -> bool:
        words = self._words(text)
        if self._target.is_clause:
            claim = self.grammar.content_words(text)
            is_said = len(claim - set(self._evidence)) <= (1 - _SAME_CLAUSE) * len(claim)
            return is_said and not is_turned(self._target.key, text, self.grammar)
        if NUMBER.search(text) and is_in_span(text, self._target.key, self._source):
            return True
        if any(_find(words, partner) >= 0 or _find(partner, words) >= 0 for partner in self._partners):
            return True
        term = self._course.terms.get(words) if self._course else None
        if not (self._course and term and len(self._claim) > 1):
            return False
        sentences = (self._course.sentences[position] for position in term.positions[:_SENTENCES_READ])
        return any(
            len(self._claim.intersection(sentence.bases)) >= _SAME_CLAIM * len(self._claim)
            and _find(self._key, sentence.bases) < 0
            for sentence in sentences
        )

    @cached_property
    def _claim(self) -> set[str]:
        return self.grammar.content_words(self._target.stem) - self.grammar.vague

    @cached_property
    def _source(self) -> str:
        sentence = self._course.locate(self._target.evidence) if self._course else None
        return sentence.passage.text if sentence else self._target.evidence

    @cached_property
    def _evidence(self) -> Key:
        return tuple(map(self.grammar.base, TOKEN.findall(self._target.evidence)))

    @cached_property
    def _partners(self) -> list[Key]:
        """What the evidence lists with the key, or puts in brackets, is just as true."""
        tags = self.grammar.tags_of(self._target.evidence)
        at = _find(self._key, self._evidence)
        runs = coordinated(tags, noun_phrases(tags, self.grammar))
        ranges = [each for run in runs if run[0][0] <= at < run[-1][1] for each in run]
        # Brackets elsewhere count only if short, as in "the first cervical (C1) vertebra is the atlas".
        asides = (found.span() for found in re.finditer(r"\([^()]+\)", tags))
        ranges += [(start, end) for start, end in asides if start == at + len(self._key) or end - start == 3]
        return [self._evidence[start:end] for start, end in ranges]


def _find(words: Key, text: Key) -> int:
    return next((at for at in range(len(text)) if text[at : at + len(words)] == words), -1)


def _same_clause(one: str, other: str, grammar: Grammar) -> bool:
    """Clauses that differ in one word, or in order, may be opposites. Only added words change nothing."""
    if is_turned(one, other, grammar):
        return False
    negations = grammar.word_set("negations")
    if negations.isdisjoint(grammar.key(one)) != negations.isdisjoint(grammar.key(other)):
        return False
    ours, theirs = grammar.content_sequence(one), grammar.content_sequence(other)
    return ours == theirs or set(ours) < set(theirs) or set(theirs) < set(ours)


def _parts(words: Key) -> set[str]:
    return {part for word in words for part in re.split("[-/]", word)}


def _is_derived(one: Key, other: Key) -> bool:
    """Word for word of the same roots, as "cartilaginous model" and "cartilage model"."""
    roots = [sorted(word[:_ROOT] for word in words) for words in (one, other)]
    is_contrast = any(a != b and len(a) == len(b) for a, b in zip(sorted(one), sorted(other), strict=False))
    return len(one) > 1 and roots[0] == roots[1] and not is_contrast


def _is_compound(one: str, other: str) -> bool:
    """A micronutrient is a nutrient, but a short prefix turns a word round, as in "antagonist"."""
    shorter, longer = sorted((one, other), key=len)
    return (
        len(shorter) > 5
        and longer.endswith(shorter)
        and len(longer) - len(shorter) > 3
        and "anti" not in longer
    )


def _abbreviates(short: str, long: str, grammar: Grammar) -> bool:
    if not grammar.bare(short).isupper():
        return False
    initials = [word[:1] for word in grammar.content_sequence(long)]
    return len(initials) > 1 and sorted(grammar.bare(short).lower()) == sorted(initials)


def _respelled(one: str, other: str) -> bool:
    """ "Haemoglobin" is "hemoglobin", but "afferent" is not "efferent", nor "sulfite" "sulfate"."""
    one, other = (re.sub(r"\W", "", unicodedata.normalize("NFKD", text)) for text in (one, other))
    added_letter = len(one) != len(other) and Levenshtein.distance(one, other) == 1
    return one == other or (added_letter and len(one) > 5 and one[0] == other[0])


def _script(text: str) -> bool:
    """Whether the text is mostly in Latin letters."""
    letters = [letter for letter in text if letter.isalpha()]
    return 2 * sum(letter < "\u0400" for letter in letters) >= len(letters)


def _digits(text: str) -> str:
    """The zero of the digits with which the text writes a number, if it does."""
    found = NUMBER.search(text)
    return chr(ord(found[0][0]) - int(found[0][0])) if found else ""
