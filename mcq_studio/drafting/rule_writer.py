"""Questions without a model, from the source's own sentences and the patterns in the language's file."""

from collections.abc import Iterator, Sequence

from mcq_studio.distractors import Course
from mcq_studio.drafting.definition_questions import definition_offers
from mcq_studio.drafting.facts import Fact, cue
from mcq_studio.drafting.gap_fills import gap_offers
from mcq_studio.drafting.list_questions import list_offers
from mcq_studio.drafting.offers import Offer, with_topic
from mcq_studio.drafting.opposite_gaps import opposite_offers
from mcq_studio.drafting.pattern_questions import pattern_offers
from mcq_studio.drafting.statement_questions import statement_offers
from mcq_studio.drafting.writer import Draft

# The plan multiplies merit by a fact's worth. A defect costs the teacher more than a dull fact does.
_STRICTNESS = 3
_ANECDOTE = 0.6  # A chapter opens with a story, which teaches little.
_FALLBACK = 0.75  # When the best draft on a fact fails, one much worse than it must not take its place.


class RuleWriter:
    batch_size = 1

    def merit(self, fact: Fact) -> float:
        offers = _offers(fact, fact.course)
        return offers[0].confidence ** _STRICTNESS if offers else 0.0

    def write(self, facts: Sequence[Fact], course: Course) -> Iterator[Draft]:
        for fact in facts:
            offers = _offers(fact, course)
            for offer in offers:
                if offer.confidence >= _FALLBACK * offers[0].confidence:
                    is_whole = fact.definition and fact.definition.shape != "label"
                    yield offer.draft if is_whole else with_topic(offer.draft, course)


def _offers(fact: Fact, course: Course) -> list[Offer]:
    """The surest first."""
    offers = list(pattern_offers(fact, course))
    if fact.definition:
        offers += definition_offers(fact, fact.definition, course)
    elif fact.listing:
        offers += list_offers(fact, fact.listing, course)
    elif not fact.needs_previous:
        offers += [*gap_offers(fact, course), *opposite_offers(fact, course), *statement_offers(fact, course)]
        if cue(course.grammar, "preamble").fullmatch(fact.passage.section):
            offers = [offer._replace(confidence=offer.confidence * _ANECDOTE) for offer in offers]
    return sorted(offers, key=lambda offer: -offer.confidence)
