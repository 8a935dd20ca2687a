"""Moodle XML."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from lxml import etree
from lxml.builder import E

from mcq_studio.formats import moodle
from mcq_studio.formats.labels import lms_name, one_line, own_name, unique_ids
from mcq_studio.formats.markup import to_html
from mcq_studio.formats.model import Entry, Settings, attempt, other_type
from mcq_studio.formats.scoring import (
    decimal,
    is_plain_true_false,
    keeps_order,
    mark_by_weights,
    read_number,
    takes_several,
    with_outcome_feedback,
)
from mcq_studio.formats.xml_files import xml_bytes
from mcq_studio.question import Option, Question

review = moodle.review

_TEXT_FORMATS = {"plain_text": "plain", "moodle_auto_format": "moodle", "markdown": "markdown"}
_STOCK_FEEDBACK = ("Your answer is correct.", "Your answer is incorrect.")


def write(questions: Sequence[Question], settings: Settings) -> bytes:
    quiz = E.quiz()
    switches = moodle.category_switches(questions)
    for question, id, category in zip(questions, unique_ids(questions), switches, strict=True):
        if category:
            quiz.append(E.question(E.category(_cdata(category)), type="category"))
        quiz.append(_element(question, id))
    return xml_bytes(quiz)


def _element(question: Question, id: str) -> Any:
    true_false = is_plain_true_false(question)
    element = E.question(
        E.name(_cdata(lms_name(question))),
        _html("questiontext", question.stem),
        _html("generalfeedback", question.feedback),
        E.defaultgrade(decimal(question.points)),
        E.idnumber(id),
        type="truefalse" if true_false else "multichoice",
    )
    if not true_false:
        element.append(E.single("false" if takes_several(question) else "true"))
        element.append(E.shuffleanswers("false" if keeps_order(question) else "true"))
        element.append(E.answernumbering("abc"))
    for option, fraction in zip(question.options, moodle.fractions(question), strict=True):
        answer = E.answer(E.text(option.text.lower())) if true_false else _html("answer", option.text)
        answer.set("fraction", fraction)
        answer.append(_html("feedback", option.feedback))
        element.append(answer)
    if question.tags:
        element.append(E.tags(*(E.tag(_cdata(one_line(tag))) for tag in question.tags)))
    return element


def _html(tag: str, text: str) -> Any:
    return E(tag, _cdata(to_html(text)), format="html")


def _cdata(text: str) -> Any:
    """Outside CDATA, Moodle loses a lone space between two entities."""
    return E.text(etree.CDATA(text) if text and "]]>" not in text else text)


def read(quiz: Any) -> Iterator[Entry]:
    category, number = "", 0
    for element in quiz.iterfind("question"):
        if element.get("type") == "category":
            category = moodle.read_category(element.findtext("category/text", ""))
        else:
            number += 1
            yield attempt(f"Question {number}", _question, element, category)


def _question(element: Any, category: str) -> Question:
    kind = element.get("type", "not given")
    if kind not in ("multichoice", "truefalse"):
        raise other_type(kind)
    field = element.find("questiontext")
    format = _format(field, "html")
    stem = _text(field, format)
    options = [_option(answer, format) for answer in element.iterfind("answer")]
    if kind == "truefalse":
        options = [replace(option, text=option.text.capitalize()) for option in options]
    if_right, if_wrong = (
        "" if (text := _text(element.find(tag), format)) in _STOCK_FEEDBACK else text
        for tag in ("correctfeedback", "incorrectfeedback")
    )
    marked = mark_by_weights(options, several=not _is_on(element, "single", default=True))
    return Question(
        stem,
        with_outcome_feedback(marked, if_right, if_wrong),
        feedback=_text(element.find("generalfeedback"), format),
        id=element.findtext("idnumber", "").strip(),
        name=own_name(element.findtext("name/text", ""), stem),
        category=category,
        tags=tuple(tag.text.strip() for tag in element.iterfind("tags/tag/text") if tag.text),
        points=read_number(element.findtext("defaultgrade") or "1", "grade"),
        shuffle=kind == "truefalse" or _is_on(element, "shuffleanswers", default=False),
        kind="true-false" if kind == "truefalse" else "choice",
    )


def _option(answer: Any, format: str) -> Option:
    weight = read_number(answer.get("fraction", "0"), "weight")
    return Option(_text(answer, format), feedback=_text(answer.find("feedback"), format), weight=weight)


def _is_on(element: Any, tag: str, *, default: bool) -> bool:
    value = element.findtext(tag, "").strip().lower()
    return value not in ("false", "0") if value else default


def _format(field: Any, inherited: str) -> str:
    name = None if field is None else field.get("format")
    return inherited if name is None else _TEXT_FORMATS.get(name, "html")


def _text(field: Any, inherited: str) -> str:
    text = None if field is None else field.find("text")
    if text is None:
        return ""
    # Hand-written files have HTML as child elements, with no CDATA around it.
    markup = (text.text or "") + "".join(etree.tostring(child, encoding="unicode") for child in text)
    return moodle.shown_text(markup.strip(" \t\r\n"), _format(field, inherited))
