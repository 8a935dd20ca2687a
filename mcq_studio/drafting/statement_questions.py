"""Ask why, or what is true of a term. The distractors are the source's own words with one or two turned."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import TOKEN
from mcq_studio.distractors.graph import chance_of_two
from mcq_studio.distractors.variations import variations
from mcq_studio.drafting.facts import Fact, clarity, cue, stands_alone
from mcq_studio.drafting.gap_fills import is_free, is_technical
from mcq_studio.drafting.offers import Offer, capitalized, weighed
from mcq_studio.drafting.writer import Draft

_OPTION_WORDS = range(6, 23)
_EFFECT_WORDS = range(5, 24)
_WHY, _ABOUT = 0.85, 0.7
_CLAUSE = re.compile(r"[^V,]*[NG][^,]*V")
_SUBJECT = re.compile(r"D?[NAG][NAGO]{0,4}(?<!O)(?=S?V)")


def statement_offers(fact: Fact, course: Course) -> Iterator[Offer]:
    if is_free(fact, course):
        yield from _ask_why(fact, course)
        yield from _ask_about(fact, course)


def _ask_why(fact: Fact, course: Course) -> Iterator[Offer]:
    grammar, wording = course.grammar, course.language.section("drafting").get("why", {})
    found = wording and grammar.pattern(wording["pattern"]).fullmatch(fact.statement.rstrip("."))
    if found and len(found["effect"].split()) in _EFFECT_WORDS and stands_alone(found["effect"], grammar):
        effect = course.as_written_inside(found["effect"])
        if _CLAUSE.match(grammar.tags_of(effect)):
            stem, key = wording["ask"].format(effect=effect), wording["answer"].format(cause=found["cause"])
            yield from _varied(Draft(fact, stem, key, level="understanding"), _WHY, course)


def _ask_about(fact: Fact, course: Course) -> Iterator[Offer]:
    grammar, ask = course.grammar, course.language.section("drafting").get("ask_about")
    tokens = list(TOKEN.finditer(fact.statement))
    found = _SUBJECT.match(grammar.tags([token[0] for token in tokens]))
    if not ask or not found:
        return
    end = tokens[found.end() - 1].end()
    subject, predicate = fact.statement[:end], fact.statement[end:].strip(" .")
    term = course.term(subject)
    is_nominative = any(form.case in ("", "nom") for form in grammar.forms(subject))
    if term and is_nominative and not term.entity_type and is_technical(term):
        stem = ask.format(term=course.subject_inside(subject))
        key = capitalized(cue(grammar, "clause_end").split(predicate)[0])
        yield from _varied(Draft(fact, stem, key), _ABOUT, course)


def _varied(draft: Draft, confidence: float, course: Course) -> Iterator[Offer]:
    nouns = draft.level != "recall"  # To recall a noun, a gap is briefer.
    is_sized = len(draft.key.split()) in _OPTION_WORDS
    if is_sized and len(wrong := variations(draft.key, draft.stem, course, nouns=nouns)) == 3:
        confidence *= clarity(f"{draft.stem} {draft.key}", course.grammar)
        yield weighed(replace(draft, candidates=tuple(wrong)), confidence, chance_of_two([*wrong.values()]))
