"""A question's id, name, category and tags, as an LMS needs them."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mcq_studio.formats.markup import CONTROL
from mcq_studio.question import Question

MAX_ID = 90  # Moodle's column takes 100 characters, and a repeated id gets a number added.
_NAME_FROM_STEM = 80


def stable_id(question: Question) -> str:
    """The question's own id or, if it has none that an LMS can store, a digest of its text."""
    if not question.id:
        return digest(question.stem, *sorted(option.text for option in question.options))
    return question.id if _is_storable(question.id) else digest(question.id)


def unique_ids(questions: Sequence[Question]) -> list[str]:
    """An LMS drops or overwrites a repeated id, so repeats are numbered."""
    wanted = [stable_id(question) for question in questions]
    taken, uses = set(wanted), Counter[str]()
    ids = []
    for base in wanted:
        uses[base] += 1
        while uses[base] > 1 and f"{base}-{uses[base]}" in taken:
            uses[base] += 1
        ids.append(base if uses[base] == 1 else f"{base}-{uses[base]}")
    return ids


def digest(*texts: str) -> str:
    """Starts with a letter, so that it is an identifier in XML too."""
    return "q" + hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


def lms_name(question: Question) -> str:
    return one_line(question.name) or _name_from(question.stem)


def own_name(name: str, stem: str) -> str:
    """A name that was read, unless it is only the start of the stem and would go stale with it."""
    return "" if one_line(name) == _name_from(stem) else one_line(name)


def one_line(text: str) -> str:
    return " ".join(CONTROL.sub(" ", text).split())


def label_losses(question: Question) -> Iterator[str]:
    if question.id and not _is_storable(question.id):
        yield f"An id over {MAX_ID} characters, or with signs that an LMS cannot store, becomes a digest."
    if any(one_line(label) != label for label in (question.name, question.category, *question.tags)):
        yield "Line breaks and extra spaces in a name, category or tag are taken out."


def _is_storable(id: str) -> bool:
    return len(id) <= MAX_ID and one_line(id) == id and not re.search(r"[\\<]", id)


def _name_from(stem: str) -> str:
    # Moodle cuts a name at "<".
    return one_line(stem[: 4 * _NAME_FROM_STEM].replace("<", "‹"))[:_NAME_FROM_STEM].strip() or "?"
