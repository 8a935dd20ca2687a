"""Reasons to throw out a small model's stem and key before any tokens are spent on distractors."""

import re

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import DANGLING_TAGS, TOKEN
from mcq_studio.distractors.sentences import coordinated, noun_phrases
from mcq_studio.distractors.statements import is_statement
from mcq_studio.drafting.facts import stands_alone
from mcq_studio.drafting.writer import Draft
from mcq_studio.question import GAP

_FEWEST_CLUES = 3  # Content words of the source in the stem of a question whose answer is a term.
_FROM_SOURCE = 0.6
_LONGEST_EXPLANATION = 11


def wording(name: str, course: Course) -> re.Pattern[str]:
    """One of the patterns in the language's `[sentence_writer]` table."""
    return course.grammar.pattern(course.language.section("sentence_writer")[name])


def term_fault(draft: Draft, sentence: str, course: Course) -> str:
    grammar, stems = course.grammar, course.language.content_stems
    key, asked = stems(draft.key), set(stems(draft.stem))
    if not key or " ".join(key) not in " ".join(stems(sentence)):
        return "key-not-in-source"
    is_number = any(character.isdigit() for character in draft.key)
    is_term = is_number or course.term(draft.key) or _is_name(draft.key, course)
    if not is_term or is_statement(draft.target) or "C" in grammar.tags_of(draft.key):
        return "key-not-a-term"
    if asked.issuperset(key) or gives_key_away(draft, course):
        return "key-in-stem"
    if is_one_of_several(draft.key, sentence, course):
        return "several-keys"
    if len(asked.intersection(stems(sentence))) < _FEWEST_CLUES:
        return "vague-stem"
    if _share(_named_kind(draft.stem, course), f"{draft.fact.passage.text} {_headings(draft)}", course) < 1:
        return "stem-not-in-source"
    return _stem_fault(draft, sentence, course)


def explanation_fault(draft: Draft, sentence: str, answer_within: str, course: Course) -> str:
    grammar, stems = course.grammar, course.language.content_stems
    news = set(stems(draft.key)) - set(stems(draft.stem))
    if len(news) < 2:
        return "key-in-stem"
    if _share(news, answer_within, course) < _FROM_SOURCE or _share(news, sentence, course) < 0.75:
        return "key-not-in-source"
    is_cut = grammar.tags_of(draft.key.rstrip("."))[-1] in DANGLING_TAGS
    if is_cut or len(draft.key.split()) > _LONGEST_EXPLANATION or not stands_alone(draft.key, grammar):
        return "rambling-key"
    if not is_statement(draft.target):
        return "key-not-a-statement"
    is_on_example = any(word.isdigit() for word in TOKEN.findall(draft.stem))
    if is_on_example or len(grammar.content_words(draft.stem) - grammar.vague) < _FEWEST_CLUES:
        return "vague-stem"
    return _stem_fault(draft, sentence, course)


def gives_key_away(draft: Draft, course: Course) -> bool:
    """As "the tibia" does for "tibial tuberosity"."""
    grammar = course.grammar
    telling = grammar.telling_words(draft.key)
    return bool(telling) and all(
        any(grammar.share_root(word, clue) for clue in grammar.content_words(draft.stem)) for word in telling
    )


def _is_name(key: str, course: Course) -> bool:
    """The tagger takes "block" in "fast block" for a verb, so two or three content words will do too."""
    words = key.split()
    return course.grammar.is_term(key) or len(words) == len(course.language.content_stems(key)) in (2, 3)


def is_one_of_several(key: str, sentence: str, course: Course) -> bool:
    grammar, tokens = course.grammar, TOKEN.findall(sentence)
    tags, words = grammar.tags(tokens), set(grammar.key(key))
    places = [at for at, token in enumerate(tokens) if grammar.base(token) == grammar.key(key)[0]]
    members = [each for run in coordinated(tags, noun_phrases(tags, grammar)) for each in run]
    return len(places) == 1 and any(
        words <= set(map(grammar.base, tokens[start:end])) for start, end in members
    )


def _named_kind(stem: str, course: Course) -> set[str]:
    """ "Heart" in "Which part of the heart", which a small model is apt to make up."""
    return set(course.language.content_stems(_part(stem, "whole", course)))


def _has_nameless_subject(stem: str, course: Course) -> bool:
    """As in "How does the hormone act?"."""
    subject = _part(stem, "subject", course)
    return course.grammar.base(subject) in course.grammar.sorts


def _part(stem: str, name: str, course: Course) -> str:
    found = wording(name, course).match(stem)
    return found[1] if found else ""


def _headings(draft: Draft) -> str:
    return " ".join((*draft.fact.passage.parents, draft.fact.passage.section))


def _stem_fault(draft: Draft, sentence: str, course: Course) -> str:
    if wording("vague_stem", course).search(draft.stem) or not stands_alone(
        draft.stem[:-1].replace(GAP, "it"), course.grammar
    ):
        return "vague-stem"
    if draft.level == "understanding" and _has_nameless_subject(draft.stem, course):
        return "vague-stem"
    asked = set(course.language.content_stems(draft.stem))
    if _share(asked, f"{sentence} {_headings(draft)}", course) < _FROM_SOURCE:
        return "stem-not-in-source"
    return ""


def _share(stems: set[str], text: str, course: Course) -> float:
    return len(stems.intersection(course.language.content_stems(text))) / len(stems) if stems else 1.0
