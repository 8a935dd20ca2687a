"""Ask which item belongs to a list, with the items of the lists around it as distractors."""

from collections.abc import Iterator

from mcq_studio.distractors import Course
from mcq_studio.distractors.layout import Listing, topic
from mcq_studio.drafting.facts import Fact, list_entry
from mcq_studio.drafting.writer import Draft

_LISTS_AROUND = 6


def list_drafts(fact: Fact, listing: Listing, course: Course) -> Iterator[Draft]:
    grammar = course.grammar
    ask = course.language.section("drafting").get("ask_member")
    title = topic(listing.title, grammar)
    own_words = grammar.content_words(" ".join([title, *(item.text for item in listing.items)]))
    at = course.listings.index(listing)
    around = sorted(range(len(course.listings)), key=lambda other: abs(other - at))[1 : 1 + _LISTS_AROUND]
    rivals = []
    for other in (course.listings[index] for index in around):
        # The items of a list on a like topic could belong to this one too.
        other_title = grammar.content_words(topic(other.title, grammar))
        if other_title and not other_title <= own_words and not grammar.content_words(title) <= other_title:
            rivals += [entry for item in other.items if (entry := list_entry(item, grammar))]
    key = list_entry(fact.sentence, grammar)
    rivals = [entry for entry in rivals if not grammar.content_words(entry) & own_words]
    rivals.sort(key=lambda entry: abs(len(entry.split()) - len(key.split())) > 1)
    if ask and len(rivals) >= 3:
        yield Draft(fact, ask.format(topic=title), key, tuple(rivals))
