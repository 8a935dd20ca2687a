"""Ask a definition either way: the term for its description, or the description for its term."""

from collections.abc import Callable, Iterator

from mcq_studio.distractors import Course, filter_candidates
from mcq_studio.distractors.definitions import Definition
from mcq_studio.distractors.graph import Term, chance_of_two
from mcq_studio.distractors.variations import variations
from mcq_studio.drafting.facts import Fact, clarity, cue, stands_alone
from mcq_studio.drafting.offers import Offer, capitalized, weighed, with_rivals
from mcq_studio.drafting.writer import Draft

_LONGEST_STEM = 36
_OPTION_WORDS = range(6, 24)
_ENOUGH_CLUES = 4
_NEAR = 200  # Sentences.
_SAME_SECTION = 0.52  # The least fitness of another description from the same passage.
_SAME_TOPIC = 0.55  # That of a description from a section with the same vocabulary.
_GENERIC = 0.5  # A hedged or praising description holds for the other options too.
_HINTED = 0.6  # A word of the term's own root points to it.
_LEAST_LIKENESS = 0.6
_SAME_THING = 0.5  # Two descriptions that share this much may well be of one thing under two names.
# Descriptions take longer to read, so, other things equal, they are the options of every third definition.
_REVERSE = (1.02, 0.92, 0.92)


def definition_drafts(fact: Fact, definition: Definition, course: Course) -> Iterator[Draft]:
    """For a writer that has other sources of distractors than the course."""
    yield from _ask_term(fact, definition, course)
    yield from (draft for draft, _ in _ask_description(fact, definition, course))


def definition_offers(fact: Fact, definition: Definition, course: Course) -> Iterator[Offer]:
    confidence = definition.confidence * clarity(definition.description, course.grammar, _ENOUGH_CLUES)
    if course.grammar.rule("remark").search(definition.description):
        confidence *= _GENERIC
    if _repeats_term(definition, course, course.grammar.share_root):
        confidence *= _HINTED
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
    key = _as_option(definition, course)
    if not term or not definition.ask_description or not key:
        return
    name = f"{definition.article} {course.as_written_inside(definition.term)}".strip()
    stem = definition.ask_description.format(term=name)
    fitness = variations(key, stem, course)
    is_pair = len(fitness) == 1
    for text, value in _rival_descriptions(term, definition, course).items():
        # Beside one pair of twins, the key would be known to be one of them.
        twins = [*variations(text, stem, course)][:1] if is_pair else []
        fitness |= dict.fromkeys([text, *twins], max(value, _SAME_SECTION * _share_section(text, fact)))
    ranked = sorted(fitness, key=fitness.__getitem__, reverse=True)
    others = filter_candidates(Draft(fact, stem, key).target, ranked)[:3]
    if len(others) == 3:
        yield (
            Draft(fact, stem, key, tuple(others)),
            chance_of_two([fitness.get(text, 0.0) for text in others]),
        )


def _gives_away(definition: Definition, course: Course) -> bool:
    """Whether the description repeats the words that set the term apart, or spells out its letters."""
    stem = course.language.stem
    if _repeats_term(definition, course, lambda one, other: stem(one) == stem(other)):
        return True
    initials = "".join(word[0] for word in definition.description.split() if word[0].isupper())
    return definition.term.isupper() and (len(initials) > 1 and set(initials[:2]) <= set(definition.term))


def _repeats_term(definition: Definition, course: Course, are_alike: Callable[[str, str], bool]) -> bool:
    telling = course.grammar.telling_words(definition.term)
    said = course.grammar.content_words(definition.description)
    return all(any(are_alike(word, other) for other in said) for word in telling)


def _rival_descriptions(term: Term, definition: Definition, course: Course) -> dict[str, float]:
    return {
        text: fitness
        for rival, fitness in _defined_nearby(term, course).items()
        if rival.definition
        and rival.definition.shape == definition.shape
        and (text := _as_option(rival.definition, course))
        and not _may_both_hold(definition, rival.definition, course)
    }


def _defined_nearby(term: Term, course: Course) -> dict[Term, float]:
    """Its rivals, and the terms defined around it: their descriptions tempt even where their names do not."""
    fitness = dict(term.rivals)
    if term.home is None or term.kind:
        return fitness
    for sentence in course.sentences[max(0, term.home - _NEAR) : term.home + _NEAR]:
        definition = course.definitions.get(sentence)
        other = definition and course.term(definition.term)
        if not other or other.kind or term.overlaps(other):
            continue
        if (likeness := term.likeness(term.home, [sentence.position])) >= _LEAST_LIKENESS:
            fitness[other] = max(fitness.get(other, 0.0), _SAME_TOPIC * likeness)
    return fitness


def _share_section(text: str, fact: Fact) -> bool:
    return text[1:] in fact.passage.text


def _as_option(definition: Definition, course: Course) -> str:
    """The description, or its first clause if it is long or rambles; "" if it is unfit."""
    text, grammar = definition.description, course.grammar
    if len(text.split()) > _OPTION_WORDS[-1] or cue(grammar, "loose").search(text):
        text = cue(grammar, "option_end").split(text)[0]
    is_fit = (
        definition.is_sure
        and len(text.split()) in _OPTION_WORDS
        and stands_alone(text, grammar)
        and not cue(grammar, "loose").search(text)
        and not _gives_away(definition, course)
    )
    return capitalized(text) if is_fit else ""


def _may_both_hold(ours: Definition, theirs: Definition, course: Course) -> bool:
    """What is true of a dynamic array is true of a deque, which is called one."""
    words = course.grammar.content_words
    our_term, their_term = words(ours.term), words(theirs.term)
    if their_term <= our_term | words(ours.description) or our_term <= their_term | words(theirs.description):
        return True
    one, other = words(ours.description), words(theirs.description)
    is_contrast = bool(our_term & their_term)  # "Static check" and "dynamic check" are meant to sound alike.
    return not is_contrast and len(one & other) > _SAME_THING * min(len(one), len(other)) + 1
