"""Ask a definition either way: the term for its description, or the description for its term."""

from collections.abc import Iterator

from mcq_studio.distractors import Course
from mcq_studio.distractors.definitions import Definition
from mcq_studio.distractors.graph import Term
from mcq_studio.drafting.facts import Fact, stands_alone
from mcq_studio.drafting.writer import Draft

_LONGEST_STEM = 36
_OPTION_WORDS = range(5, 24)
_CLOSE_KIN = 0.55  # Terms this alike make good options, so the question may go either way.
_SAME_THING = 0.5  # Two descriptions that share this much may well be of one thing under two names.


def definition_drafts(fact: Fact, definition: Definition, course: Course) -> Iterator[Draft]:
    name = course.as_written_inside(definition.term)
    term = course.term(name)
    drafts = []
    if not _gives_away(definition, course) and len(definition.description.split()) <= _LONGEST_STEM:
        is_quoted = definition.shape == "label"
        description = (
            definition.description if is_quoted else course.as_written_inside(definition.description)
        )
        drafts.append(Draft(fact, definition.ask_term.format(description=description), name))
    if term and len(others := _rival_descriptions(term, definition, course)) >= 3:
        stem = definition.ask_description.format(term=f"{definition.article} {name}".strip())
        reverse = Draft(fact, stem, _capitalized(definition.description), others)
        drafts.insert(fact.sentence.position % 3 > 0 and term.kinship >= _CLOSE_KIN, reverse)
    yield from drafts


def _gives_away(definition: Definition, course: Course) -> bool:
    """Whether the description repeats the words that set the term apart, or spells out its letters."""
    grammar, stem = course.grammar, course.language.stem
    key = grammar.key(definition.term)
    telling = grammar.content_words(definition.term) - ({grammar.head(key)} if len(key) > 1 else set())
    if set(map(stem, telling)) <= set(map(stem, grammar.content_words(definition.description))):
        return True
    initials = "".join(word[0] for word in definition.description.split() if word[0].isupper())
    return definition.term.isupper() and (len(initials) > 1 and set(initials[:2]) <= set(definition.term))


def _rival_descriptions(term: Term, definition: Definition, course: Course) -> tuple[str, ...]:
    if not definition.ask_description or not _is_option(definition, course):
        return ()
    closest = sorted(term.siblings, key=term.siblings.__getitem__, reverse=True)
    return tuple(
        _capitalized(rival.definition.description)
        for rival in closest
        if rival.definition
        and rival.definition.shape == definition.shape
        and _is_option(rival.definition, course)
        and not _may_both_hold(definition, rival.definition, course)
    )


def _is_option(definition: Definition, course: Course) -> bool:
    return (
        definition.is_sure
        and len(definition.description.split()) in _OPTION_WORDS
        and stands_alone(definition.description, course.grammar)
        and not _gives_away(definition, course)
    )


def _may_both_hold(ours: Definition, theirs: Definition, course: Course) -> bool:
    """What is true of a dynamic array is true of a deque, which is called one."""
    words = course.grammar.content_words
    our_term, their_term = words(ours.term), words(theirs.term)
    if their_term <= our_term | words(ours.description) or our_term <= their_term | words(theirs.description):
        return True
    one, other = words(ours.description), words(theirs.description)
    is_contrast = bool(our_term & their_term)  # "Static check" and "dynamic check" are meant to sound alike.
    return not is_contrast and len(one & other) > _SAME_THING * min(len(one), len(other)) + 1


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:] if text.split()[0].islower() else text
