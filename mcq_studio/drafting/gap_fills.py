"""Take a term of the course out of its sentence: a question if it is the subject, else a gap-fill."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import TOKEN
from mcq_studio.distractors.graph import STRENGTH, Term
from mcq_studio.distractors.numbers import NUMBER
from mcq_studio.distractors.sentences import coordinated, noun_phrases
from mcq_studio.distractors.swaps import is_in_family
from mcq_studio.drafting.facts import AFTER_SUBJECT, Fact, clarity, cue
from mcq_studio.drafting.offers import Offer, with_rivals
from mcq_studio.drafting.writer import Draft
from mcq_studio.question import GAP

_STEM_WORDS = range(8, 37)
_FEWEST_CLUES = 4  # Content words that must be left to tell the key from the other options.
_TRIES = 2
# How surely a sentence holds only for the term in each place.
_NAMED, _SUBJECT, _ELSEWHERE, _AMOUNT = 0.95, 0.8, 0.62, 0.36
_PASSING_MENTION = 0.88  # Against the sentence that brings the term in.
_EVERYDAY = 0.7  # An everyday word in the gap tests the wording and not the matter.
_GAP_FILL = 0.9  # Teachers prefer a question.
_LEAST = 0.05  # Below this a teacher writes a question faster than she mends one.
_LINKED = 0.85
_NAME = re.compile(r" [A-ZÁÉŁŚŻ]")
# In "of sulfur or of nitrogen" a third would do as well, and after a number only its unit is asked.
_TIED = re.compile(r"[^,]C[OPD]*$|9$")


def gap_offers(fact: Fact, course: Course) -> Iterator[Offer]:
    if not is_gap_sentence(fact, course):
        return
    sureness = clarity(fact.statement, course.grammar) * (1 if is_free(fact, course) else _LINKED)
    # Where nothing marks the end of a noun phrase, as in Persian, a gap often cuts one in two.
    trust = course.language.section("drafting").get("gap_trust", 1.0)
    for confidence, before, key, after, is_subject in sorted(term_gaps(fact, course), reverse=True)[:_TRIES]:
        # What is said in passing of one metal, or of pressure, often holds for its kin too.
        if confidence <= _ELSEWHERE and any(
            is_in_family(each, course.grammar) for each in (key, *key.split())
        ):
            confidence *= course.language.section("drafting").get("family_gap", 1.0)
        draft, confidence = with_rivals(
            gap_draft(fact, before, key, after), sureness * trust * confidence, course
        )
        if is_subject and len(draft.candidates) == 3:
            draft = _as_question(draft, course)
        if confidence >= _LEAST:
            yield Offer(draft, confidence * (_GAP_FILL if draft.kind == "gap-fill" else 1))
    for draft in _amount_gap(fact, course):
        yield Offer(draft, sureness * _AMOUNT * _GAP_FILL)


def is_gap_sentence(fact: Fact, course: Course) -> bool:
    text, grammar = fact.statement, course.grammar
    if len(text.split()) not in _STEM_WORDS or ":" in text:
        return False
    shape = grammar.language.section("drafting").get("statement_tags", "")
    return bool(re.match(shape, grammar.tags_of(text)))


def is_free(fact: Fact, course: Course) -> bool:
    """A bullet, or a sentence opened by "Thus", leans on its neighbours."""
    return fact.sentence.block.kind == "paragraph" and not course.grammar.rule("opener").match(fact.evidence)


def gap_stem(before: str, after: str) -> str:
    return f"{before[:1].upper()}{before[1:]}{GAP}{after}"


def gap_draft(fact: Fact, before: str, key: str, after: str, candidates: Iterable[str] = ()) -> Draft:
    return Draft(fact, gap_stem(before, after), key, tuple(candidates), "gap-fill")


def term_gaps(fact: Fact, course: Course) -> Iterator[tuple[float, str, str, str, bool]]:
    """Confidence, the text before, the key, the text after, and whether the key is the subject."""
    text, grammar = fact.statement, course.grammar
    spans = [token.span() for token in TOKEN.finditer(text)]
    tokens = [text[start:end] for start, end in spans]
    tags = grammar.tags(tokens)
    phrases = noun_phrases(tags, grammar)
    # In a list, any other member that the sentence leaves out would be right too.
    alone = set(phrases) - {phrase for run in coordinated(tags, phrases) for phrase in run}
    for mention in course.find_mentions(tuple(map(grammar.base, tokens)), tags):
        start, end = spans[mention.start][0], spans[mention.end - 1][1]
        before, key, after = text[:start], text[start:end], text[end:]
        is_named = (
            bool(cue(grammar, "naming").search(before)) and fact.sentence.position in mention.term.introduced
        )
        is_subject = tags[: mention.start] in ("", "D") and bool(AFTER_SUBJECT.match(tags, mention.end))
        is_whole = is_named or is_subject or (mention.start, mention.end) in alone
        # The unit tells "a ____ of 374 °C", and "called ____ cells" leaves half a name.
        if _TIED.search(tags[: mention.start]) or tags.startswith(
            ("O9", "N") if is_named else ("O9", "CS", "CA"), mention.end
        ):
            continue
        if (
            is_whole
            and (is_named or is_subject or _is_taught(mention.term))
            and _is_fair(before, key, after, course)
        ):
            confidence = _NAMED if is_named else _SUBJECT if is_subject else _ELSEWHERE
            if is_subject and not cue(grammar, "singles_out").search(after):
                confidence = _ELSEWHERE
            yield confidence * _standing(mention.term, fact), before, key, after, is_subject


def _standing(term: Term, fact: Fact) -> float:
    if fact.sentence.position in term.introduced:
        return 1.0
    return _PASSING_MENTION * (1 if is_technical(term) else _EVERYDAY)


def is_technical(term: Term) -> bool:
    return term.strength >= STRENGTH["known"] or (len(term.key) > 1 and len(term.positions) > 2)


def _is_taught(term: Term) -> bool:
    return term.strength >= STRENGTH["known"] or len(term.positions) > (1 if len(term.key) > 1 else 3)


def _amount_gap(fact: Fact, course: Course) -> Iterator[Draft]:
    """Only a sentence's one amount is safe: among several, the others give it away or depend on it."""
    text = fact.statement
    found = cue(course.grammar, "amount").search(text)
    if (
        found
        and (fact.term or _NAME.search(text))
        and len(NUMBER.findall(text)) == len(NUMBER.findall(found["key"]))
    ):
        before, after = text[: found.start("key")], text[found.end("key") :]
        if not cue(course.grammar, "bound").search(before) and _is_fair(before, found["key"], after, course):
            yield gap_draft(fact, before, found["key"], after)


def _as_question(gap: Draft, course: Course) -> Draft:
    """A gap in the subject makes a real question. A wording with `{head}` needs options that share one."""
    if cue(course.grammar, "clause_end").search(gap.stem):
        return gap
    options = [course.as_written_inside(text) for text in (gap.key, *gap.candidates)]
    head = _shared_head(options, course)
    for source, ask in course.language.section("drafting").get("ask_subject", ()):
        found = course.grammar.pattern(source).fullmatch(gap.stem.rstrip("."))
        if found and (head or "{head}" not in ask):
            stem = ask.format(head=head, **found.groupdict(""))
            return replace(gap, stem=stem, key=options[0], candidates=tuple(options[1:]), kind="choice")
    return gap


def _shared_head(options: list[str], course: Course) -> str:
    """As the key writes it."""
    grammar = course.grammar
    heads = {grammar.head(grammar.key(text)) for text in options}
    if len(heads) > 1:
        return ""
    return next(word for word in TOKEN.findall(options[0]) if grammar.base(word) in heads)


def _is_fair(before: str, key: str, after: str, course: Course) -> bool:
    grammar = course.grammar
    clues, telling = grammar.content_words(f"{before} {after}"), grammar.telling_words(key)
    return (
        len(clues - grammar.vague) >= _FEWEST_CLUES
        and not any(grammar.share_root(word, clue) for word in telling for clue in clues)
        and not cue(grammar, "tied_after").match(after)
        and not cue(grammar, "open_list").search(before)
    )
