"""Ask a definition either way: the term for its description, or the description for its term."""

from collections.abc import Iterator

from mcq_studio.distractors import Course, Target, filter_candidates
from mcq_studio.distractors.definitions import Definition
from mcq_studio.distractors.graph import Term, trio_fitness
from mcq_studio.drafting.facts import Fact, clarity, cue, stands_alone
from mcq_studio.drafting.offers import Offer, weighed, with_rivals
from mcq_studio.drafting.writer import Draft

_LONGEST_STEM = 36
_OPTION_WORDS = range(6, 24)
_ENOUGH_CLUES = 4
_SAME_THING = 0.5  # Two descriptions that share this much may well be of one thing under two names.
# Descriptions take longer to read, so, other things equal, they are the options of every third definition.
_REVERSE = (1.02, 0.92, 0.92)


def definition_drafts(fact: Fact, definition: Definition, course: Course) -> Iterator[Draft]:
    """For a writer that has other sources of distractors than the course."""
    yield from _ask_term(fact, definition, course)
    yield from (draft for draft, _ in _ask_description(fact, definition, course))


def definition_offers(fact: Fact, definition: Definition, course: Course) -> Iterator[Offer]:
    confidence = definition.confidence * clarity(definition.description, course.grammar, _ENOUGH_CLUES)
    for draft in _ask_term(fact, definition, course):
        yield with_rivals(draft, confidence, course)
    for draft, fitness in _ask_description(fact, definition, course):
        yield weighed(draft, confidence * _REVERSE[fact.sentence.position % len(_REVERSE)], fitness)


def _ask_term(fact: Fact, definition: Definition, course: Course) -> Iterator[Draft]:
    text = definition.description
    if not _gives_away(definition, course) and len(text.split()) <= _LONGEST_STEM:
        description = text if definition.shape == "label" else course.as_written_inside(text)
        name = course.as_written_inside(definition.term)
        ask = definition.ask_name if name[0].isupper() else definition.ask_term
        yield Draft(fact, ask.format(description=description), name)


def _ask_description(fact: Fact, definition: Definition, course: Course) -> Iterator[tuple[Draft, float]]:
    """With the fitness of its distractors."""
    term = course.term(definition.term)
    if not term or not definition.ask_description or not _is_option(definition, course):
        return
    name = f"{definition.article} {course.as_written_inside(definition.term)}".strip()
    stem, key = definition.ask_description.format(term=name), _capitalized(definition.description)
    fitness = _rival_descriptions(term, definition, course)
    others = filter_candidates(Target(stem, key, course.language.code, fact.evidence), fitness)[:3]
    if len(others) == 3:
        yield Draft(fact, stem, key, tuple(others)), trio_fitness([fitness.get(text, 0.0) for text in others])


def _gives_away(definition: Definition, course: Course) -> bool:
    """Whether the description repeats the words that set the term apart, or spells out its letters."""
    grammar, stem = course.grammar, course.language.stem
    key = grammar.key(definition.term)
    telling = grammar.content_words(definition.term) - ({grammar.head(key)} if len(key) > 1 else set())
    if set(map(stem, telling)) <= set(map(stem, grammar.content_words(definition.description))):
        return True
    initials = "".join(word[0] for word in definition.description.split() if word[0].isupper())
    return definition.term.isupper() and (len(initials) > 1 and set(initials[:2]) <= set(definition.term))


def _rival_descriptions(term: Term, definition: Definition, course: Course) -> dict[str, float]:
    return {
        _capitalized(rival.definition.description): fitness
        for rival, fitness in term.rivals
        if rival.definition
        and rival.definition.shape == definition.shape
        and _is_option(rival.definition, course)
        and not _may_both_hold(definition, rival.definition, course)
    }


def _is_option(definition: Definition, course: Course) -> bool:
    return (
        definition.is_sure
        and len(definition.description.split()) in _OPTION_WORDS
        and stands_alone(definition.description, course.grammar)
        and not cue(course.grammar, "loose").search(definition.description)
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
