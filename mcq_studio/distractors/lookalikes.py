"""Names that look like the key's, for a term that the course sets beside too few others."""

from collections.abc import Iterator

from mcq_studio.distractors import polish
from mcq_studio.distractors.course import Course
from mcq_studio.distractors.graph import STRENGTH, Term
from mcq_studio.distractors.layout import section_of

_NEAR = 150  # Sentences.
_EPONYM, _ABBREVIATION, _BORROWED = 0.72, 0.68, 0.42  # A borrowed adjective mostly makes nonsense.
_OTHER_SECTION = 0.85
_MOST = 6


def lookalikes(key: str, term: Term, course: Course) -> dict[str, float]:
    """With their fitness: other abbreviations, or the key with the adjective or eponym of another term."""
    found: dict[str, float] = {}
    for other, is_beside in _around(term, course):
        text, value = _like(key, term, other, course)
        if text and (is_beside or value > _BORROWED):
            found.setdefault(text, value * (1 if is_beside else _OTHER_SECTION))
        if len(found) == _MOST:
            break
    return found


def _around(term: Term, course: Course) -> Iterator[tuple[Term, bool]]:
    """The nearest first, each with whether it is in the term's own section."""
    home = term.positions[0] if term.home is None else term.home
    here, seen = section_of(course.sentences[home]), {term}
    near = range(max(0, home - _NEAR), min(len(course.sentences), home + _NEAR))
    for position in sorted(near, key=lambda position: abs(position - home)):
        for other in (mention.term for mention in course.mentions[position]):
            if other not in seen and other.strength >= STRENGTH["repeated"] and not term.overlaps(other):
                seen.add(other)
                yield other, section_of(course.sentences[position]) == here


def _like(key: str, term: Term, other: Term, course: Course) -> tuple[str, float]:
    grammar, ours, theirs = course.grammar, key.split(), other.text.split()
    if key.isupper() and len(key) > 2:
        return other.text if other.text.isupper() and len(other.text) > 2 else "", _ABBREVIATION
    if not len(ours) == len(theirs) == len(term.key) == 2 or other.kind or term.kind:
        return "", 0.0
    at = 1 - term.key.index(term.head)
    word, new = ours[at], theirs[at]
    if other.key[at] == other.head or other.key[at] in term.meaning:
        return "", 0.0
    if all(each.istitle() and course.as_written_inside(each) == each for each in (word, new)):
        new, value = new if theirs[1 - at].islower() else "", _EPONYM
    elif (
        other.strength < STRENGTH["listed"]
        or grammar.tag(word) != "A"
        or grammar.tag(new) != "A"
        or not new.islower()
    ):
        return "", 0.0
    elif grammar.has_dictionary:
        new, value = polish.in_form_of(polish.lemma(new), word), _BORROWED
    else:
        new, value = new if grammar.agrees(other.text, key, in_gap=True) else "", _BORROWED
    return new and " ".join([*ours[:at], new, *ours[at + 1 :]]), value
