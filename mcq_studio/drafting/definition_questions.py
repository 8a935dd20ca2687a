"""Ask a definition either way: the term for its description, or the description for its term."""

from collections.abc import Iterator

from mcq_studio.distractors import Course
from mcq_studio.distractors.candidates import nearby, siblings
from mcq_studio.distractors.definitions import Definition
from mcq_studio.drafting.facts import Fact, stands_alone
from mcq_studio.drafting.writer import Draft

_LONGEST_STEM = 40
_OPTION_WORDS = range(6, 26)


def definition_drafts(fact: Fact, definition: Definition, course: Course) -> Iterator[Draft]:
    term = course.as_written_inside(definition.term)
    description = course.as_written_inside(definition.description)
    drafts = []
    if not _gives_away(definition, course) and len(definition.description.split()) <= _LONGEST_STEM:
        drafts.append(Draft(fact, definition.ask_term.format(description=description), term))
    others = _rival_descriptions(fact, definition, course)
    if len(others) >= 3:
        stem = definition.ask_description.format(term=f"{definition.article} {term}".strip())
        reverse = Draft(fact, stem, description, others)
        # Turn about, so that an exam has both kinds.
        drafts.insert(fact.sentence.position % 2, reverse)
    yield from drafts


def _gives_away(definition: Definition, course: Course) -> bool:
    """Whether the description repeats the words that set the term apart."""
    key = course.grammar.key(definition.term)
    telling = course.content_words(definition.term) - ({course.grammar.head(key)} if len(key) > 1 else set())
    stem = course.language.stem
    return set(map(stem, telling)) <= set(map(stem, course.content_words(definition.description)))


def _rival_descriptions(fact: Fact, definition: Definition, course: Course) -> tuple[str, ...]:
    if not definition.ask_description or not _is_option(definition, course):
        return ()
    closeness = siblings(definition.term, course) + nearby(fact.sentence.position, course)
    own = course.term(definition.term)
    rivals = [
        term.definition
        for term, _ in closeness.most_common()
        if term.definition and term is not own and not (own and term.key in own.aliases)
    ]
    return tuple(
        course.as_written_inside(rival.description)
        for rival in rivals
        if rival.shape == definition.shape and _is_option(rival, course)
    )


def _is_option(definition: Definition, course: Course) -> bool:
    return (
        len(definition.description.split()) in _OPTION_WORDS
        and stands_alone(definition.description, course.grammar)
        and not _gives_away(definition, course)
    )
