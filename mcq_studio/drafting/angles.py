"""What a small model is to ask about a sentence, and how well that tends to go."""

import re
from dataclasses import dataclass, replace
from functools import cache

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import Grammar
from mcq_studio.distractors.sentences import subject_of
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.gap_fills import gap_stem, is_gap_sentence, is_technical, term_gaps
from mcq_studio.drafting.vetting import is_one_of_several, wording

_LONGEST_SENTENCE = 38  # Words. Longer ones cost more and give muddled questions.
_NAMED = 0.85  # A gap this sure holds a term that the sentence brings in.
_TECHNICAL = 0.5  # And one this sure, a technical term.
_SUBJECT, _GAP_FILL = 0.8, 0.5
_FEWEST_CLUES = 4
_FAMILY = 2
_LONG_REASON = 13
_RARE = 8  # Letters. A shorter word that the course does not mark is an everyday one.
_OWN_CHOICE = 0.3  # Left to choose the answer, the model wastes most of its drafts.
_LEANING = 0.45


@dataclass(frozen=True)
class Angle:
    prompt: str  # The name of its template.
    sentence: str  # As the model sees it.
    opening: str
    merit: float
    key: str = ""  # Where code has chosen it.
    stem: str = ""  # Where code has written that too.
    answer_within: str = ""  # For an explanation, the words that the answer must come from.
    answer_opening: str = ""


def best_angle(fact: Fact, course: Course, level: str, gap_fills: bool = True) -> Angle | None:
    if fact.listing or len(fact.statement.split()) > _LONGEST_SENTENCE:
        return None
    explanation = _explanation(fact, course) if level != "recall" else None
    if level == "understanding":
        return explanation
    terms = _term_in_gap(fact, course, gap_fills), _subject(fact, course), _own_choice(fact, course)
    return max(filter(None, (explanation, *terms)), key=lambda angle: angle.merit, default=None)


def with_context(fact: Fact) -> str:
    statement = fact.statement[:1].upper() + fact.statement[1:]
    return f"{fact.previous} {statement}" if fact.needs_previous else statement


def _explanation(fact: Fact, course: Course) -> Angle | None:
    for pattern, opening, answer_opening, merit in _explanation_cues(course.grammar):
        if found := pattern.search(fact.statement):
            within = found[1] if pattern.groups else fact.statement
            is_long = len(within.split()) > _LONG_REASON  # Its wrong answers are slow and often right.
            merit *= _LEANING if fact.needs_previous or is_long else 1
            return Angle(
                "ask-why",
                with_context(fact),
                opening,
                merit,
                answer_within=within,
                answer_opening=answer_opening,
            )
    return None


def _term_in_gap(fact: Fact, course: Course, gap_fills: bool) -> Angle | None:
    if fact.needs_previous:
        return None
    confidence, before, key, after, _ = max(term_gaps(fact, course), default=(0.0, "", "", "", False))
    if confidence >= _NAMED:
        return _gap(before, key, after, confidence, course)
    # Asked to turn such a gap into a question, a small model asks for something else.
    if gap_fills and confidence >= _TECHNICAL and is_gap_sentence(fact, course):
        stem = wording("connectives", course).sub("", gap_stem(before, after))
        return Angle("", stem, "", _GAP_FILL, key, stem)
    return None


def _subject(fact: Fact, course: Course) -> Angle | None:
    grammar = course.grammar
    subject = "" if fact.needs_previous else subject_of(fact.statement, grammar)
    key = grammar.bare(subject)
    rest = wording("second_clause", course).sub(".", fact.statement.removeprefix(subject))
    words, term = grammar.key(key), course.term(key)
    clues = grammar.content_words(rest) - grammar.vague
    if not key or len(clues) < _FEWEST_CLUES or clues.issuperset(words[:-1] or words):
        return None
    is_everyday = len(key) < _RARE and not (term and is_technical(term))
    if len(words) == 1 and (is_everyday or words[0] in grammar.sorts):
        return None
    merit = _SUBJECT * (0.6 + 0.4 * term.sureness if term else 0.7)
    # A later sentence on a term more often says what holds for its siblings too.
    merit *= 1 if not term or fact.sentence.position in term.positions[:3] else 0.8
    angle = _gap(subject.removesuffix(key), key, rest, merit, course)
    head = key.split()[-1]
    # Where the course has other veins, "Which vein" and the sentence's own words need no model.
    if len(words) > 1 and len(course.by_head.get(words[-1], ())) > _FAMILY and words[-1] not in grammar.vague:
        predicate = wording("connectives", course).sub("", rest).rstrip(". ")
        return replace(angle, stem=f"{angle.opening} {head}{predicate}?")
    return angle


def _gap(before: str, key: str, after: str, merit: float, course: Course) -> Angle:
    return Angle("ask-gap", gap_stem(before, after), _opening(course), merit, course.as_written_inside(key))


def _own_choice(fact: Fact, course: Course) -> Angle | None:
    if not fact.term:
        return None
    term = course.term(fact.term)
    merit = _OWN_CHOICE * (0.5 + 0.5 * term.sureness if term and not term.is_generic else 0.4)
    # Its answer would be the whole list, or one of several that are right.
    if fact.needs_previous or is_one_of_several(fact.term, fact.statement, course):
        merit *= _LEANING
    return Angle("ask-term", with_context(fact), _opening(course), merit)


def _opening(course: Course) -> str:
    return course.language.section("sentence_writer")["term_opening"]


@cache
def _explanation_cues(grammar: Grammar) -> list[tuple[re.Pattern[str], str, str, float]]:
    cues = grammar.language.section("sentence_writer")["explanations"]
    return [(grammar.pattern(cue), question, answer, merit) for cue, question, answer, merit in cues]
