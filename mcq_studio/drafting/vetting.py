"""Reasons to throw out a small model's stem and key before any tokens are spent on distractors."""

from mcq_studio.distractors import Course, Target
from mcq_studio.distractors.statements import find_pivot, is_statement
from mcq_studio.drafting.facts import stands_alone
from mcq_studio.drafting.writer import Draft

_FEWEST_CLUES = 4  # Content words in the stem of a question whose answer is a term.
_FROM_SOURCE = 0.6
_LONGEST_EXPLANATION = 14


def term_fault(draft: Draft, sentence: str, course: Course) -> str:
    grammar, stems = course.grammar, course.language.content_stems
    key, asked = stems(draft.key), set(stems(draft.stem))
    if not key or " ".join(key) not in " ".join(stems(sentence)):
        return "key-not-in-source"
    is_number = any(character.isdigit() for character in draft.key)
    if not (is_number or grammar.is_term(draft.key)) or is_statement(_target(draft)):
        return "key-not-a-term"
    if asked.intersection(key[:-1] or key):
        return "key-in-stem"
    if len(asked) < _FEWEST_CLUES:
        return "vague-stem"
    return _stem_fault(draft, sentence, course)


def explanation_fault(draft: Draft, sentence: str, answer_within: str, course: Course) -> str:
    stems = course.language.content_stems
    news = set(stems(draft.key)) - set(stems(draft.stem))
    if len(news) < 2:
        return "key-in-stem"
    if _share(news, answer_within, course) < _FROM_SOURCE or _share(news, sentence, course) < 0.75:
        return "key-not-in-source"
    if len(draft.key.split()) > _LONGEST_EXPLANATION or not stands_alone(draft.key, course.grammar):
        return "rambling-key"
    if not is_statement(_target(draft)) or not find_pivot(_target(draft), course):
        return "nothing-to-vary"
    return _stem_fault(draft, sentence, course)


def _stem_fault(draft: Draft, sentence: str, course: Course) -> str:
    vague = course.grammar.pattern(course.language.section("sentence_writer")["vague_stem"])
    if vague.search(draft.stem) or not stands_alone(draft.stem.rstrip("?"), course.grammar):
        return "vague-stem"
    asked = set(course.language.content_stems(draft.stem))
    if _share(asked, f"{sentence} {draft.fact.passage.section}", course) < _FROM_SOURCE:
        return "stem-not-in-source"
    return ""


def _share(stems: set[str], text: str, course: Course) -> float:
    return len(stems.intersection(course.language.content_stems(text))) / (len(stems) or 1)


def _target(draft: Draft) -> Target:
    return Target(draft.stem, draft.key, draft.fact.passage.language, draft.fact.evidence)
