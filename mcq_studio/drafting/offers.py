"""A question that rules could write, with their estimate that a teacher would take it as it is."""

from dataclasses import replace
from typing import NamedTuple

from mcq_studio.distractors import Course
from mcq_studio.distractors.layout import heading_label, section_of
from mcq_studio.distractors.rivals import find_rivals
from mcq_studio.distractors.sentences import Sentence
from mcq_studio.drafting.writer import Draft

# The share of its confidence left to a question with no distractor of the key's kind. A gap keeps less.
_WITHOUT_RIVALS = {"choice": 0.37, "gap-fill": 0.22}


class Offer(NamedTuple):
    draft: Draft
    confidence: float  # From 0 to 1.


def with_rivals(draft: Draft, confidence: float, course: Course) -> Offer:
    """With fewer than two distractors it gets none, which leaves the search to a model, if any."""
    texts, fitness = find_rivals(draft.target, course)
    return weighed(replace(draft, candidates=texts if len(texts) > 1 else ()), confidence, fitness)


def weighed(draft: Draft, confidence: float, fitness: float) -> Offer:
    least = _WITHOUT_RIVALS[draft.kind]
    return Offer(draft, confidence * (least + (1 - least) * fitness))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:] if text.split()[0].islower() else text


def with_topic(draft: Draft, course: Course) -> Draft:
    """A sentence leans on its heading, so the stem names that, unless it would hint at an option."""
    words = course.grammar.content_words
    name = heading_label(draft.fact.passage.section, course.grammar)
    template = course.language.section("drafting").get("with_topic")
    new_words = words(name) - words(draft.stem)
    options = [words(text) for text in (draft.key, *draft.candidates)]
    telling = set.union(*options) - (set.intersection(*options) if draft.candidates else set())
    if _has_drifted(draft.fact.sentence, words(name), course):
        return draft
    if not template or not new_words or 2 * len(new_words) < len(words(name)) or new_words & telling:
        return draft
    return replace(draft, stem=template.format(topic=name, stem=draft.stem))


def _has_drifted(sentence: Sentence, heading: set[str], course: Course) -> bool:
    """Where subheadings were lost, a section goes on to other things and stops naming its heading."""
    reach = course.language.section("drafting").get("topic_reach", 0)
    if not 0 < reach <= sentence.position:
        return False
    recent = course.sentences[sentence.position - reach : sentence.position + 1]
    return all(section_of(each) == section_of(sentence) and heading.isdisjoint(each.bases) for each in recent)
