"""Ask which item belongs to a list, with the items of the lists around it as distractors."""

from collections.abc import Iterator

from mcq_studio.distractors import Course
from mcq_studio.distractors.layout import Listing, topic
from mcq_studio.distractors.sentences import Sentence
from mcq_studio.drafting.facts import Fact, list_entry
from mcq_studio.drafting.offers import Offer
from mcq_studio.drafting.writer import Draft

_LISTS_AROUND = 6
_CONFIDENCE = 0.45  # An item of another list may suit this one as well, and nothing tells when.


def list_offers(fact: Fact, listing: Listing, course: Course) -> Iterator[Offer]:
    grammar = course.grammar
    ask = course.language.section("drafting").get("ask_member")
    title = topic(listing.title, grammar)
    titles = [topic(each.title, grammar) for each in course.listings]
    # A title that comes back, such as "Remedies", means something else each time.
    if not ask or titles.count(title) > 1:
        return
    own_words = grammar.content_words(" ".join([title, *(item.text for item in listing.items)]))
    at = course.listings.index(listing)
    around = sorted(range(len(titles)), key=lambda other: abs(other - at))[1 : 1 + _LISTS_AROUND]
    rivals = []
    for index in around:
        # The items of a list on a like topic could belong to this one too.
        other_title = grammar.content_words(titles[index])
        if other_title and not other_title <= own_words and not grammar.content_words(title) <= other_title:
            alike = (item for item in course.listings[index].items if _are_alike(item, fact.sentence))
            rivals += [entry for item in alike if (entry := list_entry(item, grammar))]
    rivals = [entry for entry in rivals if not grammar.content_words(entry) & own_words]
    if len(rivals) >= 3:
        key = list_entry(fact.sentence, grammar)
        yield Offer(Draft(fact, ask.format(topic=title), key, tuple(rivals)), _CONFIDENCE)


def _are_alike(one: Sentence, other: Sentence) -> bool:
    return ("V" in one.tags) == ("V" in other.tags) and abs(len(one.tokens) - len(other.tokens)) <= 2
