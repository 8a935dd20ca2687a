"""Ask how a term differs from its sibling. Each option is what the course says of one term or another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from mcq_studio.distractors import Course
from mcq_studio.distractors.graph import Key
from mcq_studio.distractors.layout import section_of
from mcq_studio.distractors.sentences import Sentence, subject_of, without_asides
from mcq_studio.drafting.facts import Fact, stands_alone
from mcq_studio.drafting.writer import Draft

_PREDICATE_WORDS = range(3, 19)
_SHORT = 8
_CLOSE_KIN = 0.55
_SOME_KIN = 0.3
_SIDE_BY_SIDE = 8  # Sentences. Further apart, the course does not compare the two.
_NEAR = 40


@dataclass(frozen=True)
class _Claim:
    """What one clause says of its subject."""

    name: Key
    subject: str
    predicate: str
    plural: bool
    sentence: Sentence
    words: frozenset[str]


class Contrasts:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._wording = course.language.section("contrasts")
        self._claims: dict[Sentence, list[_Claim]] = defaultdict(list)
        boundary = course.grammar.pattern(self._wording["between_clauses"])
        for sentence in course.sentences:
            for clause in boundary.split(course.grammar.without_opener(without_asides(sentence.text))):
                self._claims[sentence] += self._claim(clause, sentence)
        self._drafts: dict[Sentence, tuple[str, str, tuple[str, ...]]] = {}
        self._compared: set[Key] = set()
        for sentence, claims in self._claims.items():
            for claim in claims:
                if sentence not in self._drafts and claim.name not in self._compared:
                    self._compare(claim)

    def draft(self, fact: Fact) -> Draft | None:
        parts = self._drafts.get(fact.sentence)
        return Draft(fact, *parts, level="understanding") if parts else None

    def _claim(self, clause: str, sentence: Sentence) -> Iterator[_Claim]:
        grammar = self._course.grammar
        if not (subject := subject_of(clause, grammar)):
            return
        predicate = grammar.pattern(self._wording["predicate_end"]).split(clause[len(subject) :].strip())[0]
        name, words = grammar.key(subject), frozenset(grammar.content_words(predicate))
        if (
            len(predicate.split()) in _PREDICATE_WORDS
            and len(words - grammar.vague) >= 2
            and words.isdisjoint(name[:-1] or name)
            and stands_alone(predicate, grammar)
            and not grammar.pattern(self._wording["says_little"]).search(predicate)
        ):
            plural = grammar.forms(subject)[0].number == "plural"
            yield _Claim(name, self._course.subject_inside(subject), predicate, plural, sentence, words)

    def _compare(self, claim: _Claim) -> None:
        rivals = sorted(self._rivals(claim), key=lambda other: -self._kinship(claim, other))
        counterpart = next((other for other in rivals if self._are_compared(claim, other)), None)
        # A model makes up the missing options, and is slow and wrong at long ones.
        if counterpart and (len(rivals) >= 3 or len(claim.predicate.split()) <= _SHORT):
            wording = self._wording["plural" if claim.plural else "singular"]
            chosen = dict.fromkeys([claim, counterpart, *rivals])
            key, *wrong = (wording["option"].format(each.predicate) for each in chosen)
            stem = wording["ask"].format(one=claim.subject, other=counterpart.subject)
            self._drafts[claim.sentence] = stem, key, tuple(wrong)
            self._compared |= {claim.name, counterpart.name}

    def _rivals(self, claim: _Claim) -> Iterator[_Claim]:
        here = claim.sentence.position
        for sentence in self._course.sentences[max(0, here - _NEAR) : here + _NEAR]:
            for other in self._claims[sentence]:
                if (
                    other.plural == claim.plural
                    and self._kinship(claim, other) >= _SOME_KIN
                    and not other.words.issuperset(claim.name)
                    and not claim.words.issuperset(other.name)
                    and len(other.words & claim.words) <= 0.75 * len(other.words)
                ):
                    yield other

    def _kinship(self, claim: _Claim, other: _Claim) -> float:
        if set(claim.name) <= set(other.name) or set(other.name) <= set(claim.name):
            return 0.0
        ours, theirs = (self._course.terms.get(each.name) for each in (claim, other))
        if ours and theirs and ours.overlaps(theirs):
            return 0.0
        in_graph = min(1.0, ours.siblings.get(theirs, 0.0)) if ours and theirs else 0.0
        shares_head = claim.name[-1] == other.name[-1]
        same_verb = claim.predicate.split()[0] == other.predicate.split()[0]
        return max(in_graph, 0.6 * shares_head) + 0.1 * same_verb + 0.3 * (claim.sentence is other.sentence)

    def _are_compared(self, claim: _Claim, other: _Claim) -> bool:
        """Two claims about quite different matters show no difference."""
        is_parallel = (
            claim.predicate.split()[0] == other.predicate.split()[0] or claim.sentence is other.sentence
        )
        return (
            is_parallel
            and other.name not in self._compared
            and self._kinship(claim, other) >= _CLOSE_KIN
            and section_of(claim.sentence) == section_of(other.sentence)
            and abs(other.sentence.position - claim.sentence.position) <= _SIDE_BY_SIDE
        )
