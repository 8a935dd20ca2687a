"""What a small model is to ask about a sentence, and how well that tends to go."""

import re
from dataclasses import dataclass
from functools import cache

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import Grammar
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.gap_fills import gap_stem, is_gap_sentence, term_gaps
from mcq_studio.drafting.vetting import is_one_of_several

_LONGEST_SENTENCE = 38  # Words. Longer ones cost more and give muddled questions.
_SURE_GAP = 0.7  # A subject, or a term that the sentence brings in.
_OWN_CHOICE = 0.5  # Left to choose the answer, the model writes a sound question less often.
_LEANING = 0.45


@dataclass(frozen=True)
class Angle:
    prompt: str
    sentence: str  # As the model sees it.
    opening: str
    merit: float
    key: str = ""  # Where code has chosen it.
    answer_within: str = ""  # For an explanation, the words that the answer must come from.
    answer_opening: str = ""


def best_angle(fact: Fact, course: Course, level: str) -> Angle | None:
    if fact.listing or len(fact.statement.split()) > _LONGEST_SENTENCE:
        return None
    explanation = _explanation(fact, course) if level != "recall" else None
    if level == "understanding":
        return explanation
    angles = filter(None, (explanation, _gap(fact, course), _own_choice(fact, course)))
    return max(angles, key=lambda angle: angle.merit, default=None)


def with_context(fact: Fact) -> str:
    statement = fact.statement[:1].upper() + fact.statement[1:]
    return f"{fact.previous} {statement}" if fact.needs_previous else statement


def _explanation(fact: Fact, course: Course) -> Angle | None:
    for pattern, opening, answer_opening, merit in _explanation_cues(course.grammar):
        if found := pattern.search(fact.statement):
            within = found[1] if pattern.groups else fact.statement
            merit *= _LEANING if fact.needs_previous else 1
            return Angle("ask-why", with_context(fact), opening, merit, answer_within=within, answer_opening=answer_opening)
    return None


def _gap(fact: Fact, course: Course) -> Angle | None:
    if fact.needs_previous or not is_gap_sentence(fact, course):
        return None
    confidence, before, key, after, *_ = max(term_gaps(fact, course), default=(0.0, "", "", ""))
    if confidence < _SURE_GAP:
        return None
    return Angle("ask-gap", gap_stem(before, after), _opening(course), confidence, course.as_written_inside(key))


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
    return [(grammar.pattern(pattern), *rest) for pattern, *rest in cues]
