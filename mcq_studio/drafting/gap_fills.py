"""Gap-fill questions on the terms that a course teaches."""

import re
from collections.abc import Iterator

from mcq_studio.distractors import Course
from mcq_studio.distractors.course import Mention
from mcq_studio.distractors.grammar import TOKEN
from mcq_studio.distractors.sentences import coordinated, noun_phrases
from mcq_studio.drafting.facts import Fact, cue, term_weight
from mcq_studio.drafting.writer import Draft
from mcq_studio.question import GAP

_STEM_WORDS = range(8, 33)
_FEWEST_CLUES = 4  # Content words that must be left to tell the key from the other options.
_LEAST_KINSHIP = 0.3
_TRIES = 2
# A subject, perhaps after an opening phrase, and later a verb: neither an order nor a fragment.
_STATEMENT = re.compile(r"(?:[PS][^,V]*,)?D?[A9M]*[NGEK].*V")


def gap_drafts(fact: Fact, course: Course) -> Iterator[Draft]:
    text, grammar = fact.statement, course.grammar
    spans = [token.span() for token in TOKEN.finditer(text)]
    tokens = [text[start:end] for start, end in spans]
    tags = grammar.tags(tokens)
    if len(text.split()) not in _STEM_WORDS or ":" in text:
        return
    if grammar.language.supported and not _STATEMENT.match(tags):
        return
    phrases = noun_phrases(tags, grammar)
    # In a list, any other member that the sentence leaves out would be right too.
    alone = set(phrases) - {phrase for run in coordinated(tags, phrases) for phrase in run}
    mentions = [
        mention
        for mention in course.find_mentions(tuple(map(grammar.base, tokens)), tags)
        if (mention.start, mention.end) in alone and mention.term.kinship >= _LEAST_KINSHIP
    ]
    for mention in sorted(mentions, key=_promise, reverse=True)[:_TRIES]:
        start, end = spans[mention.start][0], spans[mention.end - 1][1]
        before, key, after = text[:start], text[start:end], text[end:]
        if _is_fair(before, key, after, course):
            stem = f"{before[:1].upper()}{before[1:]}{GAP}{after}"
            yield Draft(fact, stem, key if before else course.as_written_inside(key), kind="gap-fill")


def _promise(mention: Mention) -> float:
    """The rest of a sentence says most about its subject."""
    return term_weight(mention.term) + 0.2 * (mention.start < 2)


def _is_fair(before: str, key: str, after: str, course: Course) -> bool:
    grammar = course.grammar
    clues = grammar.content_words(f"{before} {after}")
    return (
        len(clues - grammar.vague) >= _FEWEST_CLUES
        and not grammar.content_words(key) & clues
        and not cue(grammar, "open_list").search(before)
    )
