"""What GIFT and Moodle XML share: Moodle's weights, categories and kinds of text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from mcq_studio.errors import StudioError
from mcq_studio.formats.labels import label_losses, one_line
from mcq_studio.formats.markup import from_html
from mcq_studio.formats.scoring import ROUNDING, decimal, weights
from mcq_studio.question import Question

# Any other weight makes Moodle refuse the whole file.
_WEIGHTS = (*range(0, 101, 10), 5, 12.5, 25, 75, 100 / 9, 100 / 7, 100 / 6, 100 / 3, 200 / 3, 500 / 6)
_MAX_LABEL = 255
# A file can switch category, but cannot switch back to none.
_NO_CATEGORY = "Uncategorised"
_CONTEXT = re.compile(r"^(?:\$\w+\$(?:/|$))?(?:top(?:/|$))?")
_REAL_MARKUP = re.compile(r"</[a-z]\w*>|<(?:br|hr|img)\b|&(?:#\d+|#x[0-9a-f]+|[a-z]+\d*);", re.IGNORECASE)


def review(question: Question) -> Iterator[str]:
    fractions(question)
    if any(len(level) > _MAX_LABEL for level in re.split("(?<!/)/(?!/)", question.category)):
        raise StudioError(
            f"Its category has a name over {_MAX_LABEL} characters, which stops Moodle's import."
        )
    yield from label_losses(question)
    labels = (question.name, *question.tags)
    if any(len(label) > _MAX_LABEL for label in labels):
        yield f"Moodle cuts names and tags at {_MAX_LABEL} characters."
    if any("<" in label for label in (*labels, question.category)):
        yield "Moodle may cut a name or category at “<”, and drops a tag that has one."


def fractions(question: Question) -> list[str]:
    """The weights, spelled as Moodle wants them."""
    spelled = []
    for option, weight in zip(question.options, weights(question), strict=True):
        allowed = _nearest_allowed(weight)
        # A penalty that the teacher did not choose may be rounded.
        if abs(allowed - weight) > ROUNDING and (option.correct or option.weight is not None):
            raise StudioError(
                f"Moodle does not allow the weight {decimal(weight)}%; {allowed:.4g}% is nearest."
            )
        spelled.append(decimal(allowed))
    return spelled


def category_switches(questions: Sequence[Question]) -> Iterator[str]:
    """For each question, the category to switch to before it, or "" to stay."""
    current = ""
    for question in questions:
        category = one_line(question.category)
        shield = "top/" if read_category(category) != category else ""  # It starts as Moodle's own paths do.
        yield "" if category == current else shield + (category or _NO_CATEGORY)
        current = category


def read_category(path: str) -> str:
    category = _CONTEXT.sub("", path.strip())
    return "" if category == _NO_CATEGORY else category


def shown_text(text: str, format: str) -> str:
    """What a student sees of text in one of Moodle's formats: html, plain, markdown or moodle."""
    if format == "plain":
        return text
    if format == "markdown":
        return from_html(_markdown().render(text))
    if format == "html":
        return from_html(text)
    # Moodle's own format takes "a<b and b>c" for a tag and shows "ac". Only real markup is taken so here.
    return from_html(text.replace("\n", "<br>")) if _REAL_MARKUP.search(text) else text


@lru_cache
def _nearest_allowed(weight: float) -> float:
    size = min(_WEIGHTS, key=lambda size: abs(size - abs(weight)))
    return size if weight >= 0 else -size


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt()
