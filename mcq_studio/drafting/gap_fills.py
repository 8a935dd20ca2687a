"""Take a term of the course out of its sentence: a question if it is the subject, else a gap-fill."""

import re
from collections.abc import Iterator

from mcq_studio.distractors import Course, Target, choose_distractors
from mcq_studio.distractors.grammar import TOKEN
from mcq_studio.distractors.graph import STRENGTH, Term
from mcq_studio.distractors.numbers import NUMBER
from mcq_studio.distractors.sentences import coordinated, noun_phrases
from mcq_studio.drafting.facts import AFTER_SUBJECT, Fact, cue, term_weight
from mcq_studio.drafting.writer import Draft
from mcq_studio.question import GAP

_STEM_WORDS = range(8, 33)
_FEWEST_CLUES = 4  # Content words that must be left to tell the key from the other options.
_LEAST_KINSHIP = 0.25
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
    mentions.sort(key=lambda each: (each.term.text == fact.term, term_weight(each.term)), reverse=True)
    for mention in mentions[:_TRIES]:
        start, end = spans[mention.start][0], spans[mention.end - 1][1]
        before, key, after = text[:start], text[start:end], text[end:]
        is_subject = tags[: mention.start] in ("", "D") and AFTER_SUBJECT.match(tags, mention.end)
        if _is_fair(before, key, after, course) and (is_subject or _is_taught(mention.term)):
            gap = _gap(fact, before, key, after)
            yield _as_question(gap, course) if is_subject else gap
    yield from _amount_gap(fact, course)


def _gap(fact: Fact, before: str, key: str, after: str) -> Draft:
    return Draft(fact, f"{before[:1].upper()}{before[1:]}{GAP}{after}", key, kind="gap-fill")


def _amount_gap(fact: Fact, course: Course) -> Iterator[Draft]:
    """Only a sentence's one amount is safe: among several, the others give it away or depend on it."""
    text = fact.statement
    found = cue(course.grammar, "amount").search(text)
    if found and fact.term and len(NUMBER.findall(text)) == len(NUMBER.findall(found["key"])):
        before, after = text[: found.start("key")], text[found.end("key") :]
        if not cue(course.grammar, "bound").search(before) and _is_fair(before, found["key"], after, course):
            yield _gap(fact, before, found["key"], after)


def _is_taught(term: Term) -> bool:
    """Away from the subject, an everyday word in the gap would test the wording and not the matter."""
    return term.strength >= STRENGTH["marked"] or (len(term.key) > 1 and len(term.positions) > 2)


def _as_question(gap: Draft, course: Course) -> Draft:
    """A gap in the subject makes a real question, whose options must still agree with the rest of it."""
    grammar = course.grammar
    for source, ask in course.language.section("drafting").get("ask_subject", ()):
        if found := grammar.pattern(source).fullmatch(gap.stem.rstrip(".")):
            key = course.as_written_inside(gap.key)
            target = Target(gap.stem, key, course.language.code, gap.fact.evidence)
            candidates = tuple(choose_distractors(target, course))
            return Draft(gap.fact, ask.format_map(found.groupdict("")), key, candidates)
    return gap


def _is_fair(before: str, key: str, after: str, course: Course) -> bool:
    grammar = course.grammar
    clues = grammar.content_words(f"{before} {after}")
    return (
        len(clues - grammar.vague) >= _FEWEST_CLUES
        and not grammar.content_words(key) & clues
        and not cue(grammar, "open_list").search(before)
    )
