"""The question types and subject areas of Heydari Rad et al., from word lists."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

from mcq_studio.languages import Language
from mcq_studio.quality.phrases import phrases, searchable
from mcq_studio.quality.rules.item import Item
from mcq_studio.question import Question

QUESTION_TYPES = ("what", "when", "how", "how many", "where", "who", "which")
SUBJECTS = (
    "history",
    "technology",
    "health and medicine",
    "economy and commerce",
    "politics",
    "geography",
    "art and culture",
    "science",
    "sport",
    "society",
    "religion",
    "other",
)
# Where two patterns start at the same word, the more particular wins: "how many" over "how".
_BY_PRECEDENCE = ("how many", "when", "where", "who", "how", "which", "what")
_YEAR = re.compile(r"(?:1\d|20)\d\d")
_AMOUNT = re.compile(r"[-+~$€]?\d")


def categorize(question: Question) -> Question:
    """Fill in the question type and the subject area. A value that is already there stays."""
    if question.question_type and question.subject:
        return question
    item = Item(question)
    return replace(
        question,
        question_type=question.question_type or _question_type(item),
        subject=question.subject or _subject(item),
    )


def _question_type(item: Item) -> str:
    """By the question word; for a sentence to complete, by the look of the key."""
    asking = " ".join(item.unquoted_stem[start:end] for start, end in item.lead_ins)
    if "?" in asking or item.phrases("commands").search(asking):
        clauses = re.split(r"(?=[,;:¿])", asking)
        # In "When ice melts, what happens?" the first clause only sets the scene.
        for clause in sorted(clauses, key=lambda clause: _is_aside(item, clause)):
            found = {
                kind: phrases(item.language, kind, "question_types").search(clause) for kind in _BY_PRECEDENCE
            }
            starts = {kind: match.start() for kind, match in found.items() if match}
            if starts:
                return min(starts, key=starts.__getitem__)
    key = searchable(" ".join(item.question.keys))
    if _YEAR.fullmatch(key):
        return "when"
    return "how many" if _AMOUNT.match(key) else "what"


def _is_aside(item: Item, clause: str) -> bool:
    is_relative = item.phrases("relative_clauses").match(clause)
    return bool(is_relative or item.phrases("side_clauses").match(clause.lstrip(",;: ")))


def _subject(item: Item) -> str:
    question = item.question
    texts = [question.stem, *item.texts, question.category]
    if question.source:
        texts += [question.source.quote, question.source.section]
    subjects = _subjects_by_stem(item.language)
    stems = dict.fromkeys(item.language.content_stems(" ".join(texts)))
    votes = Counter(subject for stem in stems for subject in subjects.get(stem, ()))
    return votes.most_common(1)[0][0] if votes else "other"


@cache
def _subjects_by_stem(language: Language) -> dict[str, list[str]]:
    subjects: dict[str, list[str]] = {}
    for subject, words in language.section("subjects").items():
        for stem in set(language.content_stems(words)):
            subjects.setdefault(stem, []).append(subject)
    return subjects
