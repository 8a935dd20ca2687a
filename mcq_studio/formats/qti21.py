"""QTI 2.1. The reader takes the same choice items in 2.0 and 2.2."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from mcq_studio.errors import StudioError
from mcq_studio.formats import qti
from mcq_studio.formats.labels import digest, label_losses, lms_name, own_name, unique_ids
from mcq_studio.formats.markup import from_element, has_fragile_space, refuse_control_characters
from mcq_studio.formats.model import Entry, Settings, attempt, other_type
from mcq_studio.formats.scoring import (
    TRUE_FALSE,
    decimal,
    has_own_weights,
    keeps_order,
    mark_by_weights,
    read_number,
    takes_several,
    weights,
)
from mcq_studio.formats.xml_files import xml_bytes
from mcq_studio.question import Option, Question

_Q = qti.element_maker("http://www.imsglobal.org/xsd/imsqti_v2p1")
_TEMPLATES = "http://www.imsglobal.org/question/qti_v2p1/rptemplates/"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_TOOL = "MCQ Studio"


def review(question: Question) -> Iterator[str]:
    refuse_control_characters(question)
    yield from label_losses(question)
    if question.category or question.tags:
        yield "A QTI 2.1 item holds no category or tags."


def write(questions: Sequence[Question], settings: Settings) -> bytes:
    ids = unique_ids(questions)
    ident, title = qti.quiz_ident(settings, ids), qti.quiz_title(settings)
    paths = {digest(id): f"{digest(id)}.xml" for id in ids}
    files = {
        path: xml_bytes(_item(question, id), indent=False)
        for question, id, path in zip(questions, ids, paths.values(), strict=True)
    }
    references = (_Q.assessmentItemRef(identifier=item, href=path) for item, path in paths.items())
    section = _Q.assessmentSection(*references, identifier="section", title=title, visible="true")
    part = _Q.testPart(section, identifier="part", navigationMode="nonlinear", submissionMode="individual")
    files["test.xml"] = xml_bytes(_Q.assessmentTest(part, identifier=ident, title=title))
    resources = [qti.resource(item, "imsqti_item_xmlv2p1", path) for item, path in paths.items()]
    resources.append(qti.resource(ident, "imsqti_test_xmlv2p1", "test.xml", needs=paths))
    return qti.package(ident, ("QTIv2.1 Package", "1.0.0"), resources, files)


def _item(question: Question, id: str) -> Any:
    choices = {f"choice{number}": option for number, option in enumerate(question.options, 1)}
    cardinality = "multiple" if takes_several(question) else "single"
    mapped = len(question.keys) > 1 or question.points != 1 or has_own_weights(question)
    feedback = [
        _feedback(name, "show", option.feedback) for name, option in choices.items() if option.feedback
    ]
    processing = _own_processing(mapped) if feedback else _standard_processing(mapped)
    if question.feedback:
        # Hidden only when FEEDBACK is "general", which it never is. So it needs no processing of its own.
        feedback.append(_feedback("general", "hide", question.feedback))
    item = _Q.assessmentItem(
        _response(question, choices, cardinality, mapped),
        _number_outcome("SCORE", 0),
        _number_outcome("MAXSCORE", question.points),
        _Q.outcomeDeclaration(identifier="FEEDBACK", cardinality=cardinality, baseType="identifier"),
        _body(question, choices),
        processing,
        *feedback,
        identifier=digest(id),
        label=id,
        title=lms_name(question),
        adaptive="false",
        timeDependent="false",
        toolName=_TOOL,
    )
    if re.fullmatch("[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8})*", question.language):
        item.set(_LANGUAGE, question.language)
    return item


def _response(question: Question, choices: dict[str, Option], cardinality: str, mapped: bool) -> Any:
    keys = [_Q.value(name) for name, option in choices.items() if option.correct]
    response = _Q.responseDeclaration(
        _Q.correctResponse(*(keys if cardinality == "multiple" else keys[:1])),
        identifier="RESPONSE",
        cardinality=cardinality,
        baseType="identifier",
    )
    if mapped:
        entries = (
            _Q.mapEntry(mapKey=name, mappedValue=f"{weight * question.points / 100:.10g}")
            for name, weight in zip(choices, weights(question), strict=True)
        )
        floor = {"lowerBound": "0"} if cardinality == "multiple" else {}
        response.append(_Q.mapping(*entries, floor, upperBound=decimal(question.points), defaultValue="0"))
    return response


def _number_outcome(name: str, value: float) -> Any:
    default = _Q.defaultValue(_Q.value(decimal(value)))
    return _Q.outcomeDeclaration(default, identifier=name, cardinality="single", baseType="float")


def _body(question: Question, choices: dict[str, Option]) -> Any:
    interaction = _Q.choiceInteraction(
        *(_Q.simpleChoice(*_content(option.text), identifier=name) for name, option in choices.items()),
        responseIdentifier="RESPONSE",
        shuffle="false" if keeps_order(question) else "true",
        maxChoices="0" if takes_several(question) else "1",
    )
    if has_fragile_space(question.stem):  # A prompt cannot hold <pre>.
        return _Q.itemBody(*_content(question.stem), interaction)
    interaction.insert(0, _Q.prompt(*_content(question.stem)))
    return _Q.itemBody(interaction)


def _content(text: str) -> list[Any]:
    """QTI allows no style attribute, so <pre> is the only way to keep spaces."""
    if has_fragile_space(text):
        return [_Q.pre(text)]
    return [part for line in text.split("\n") for part in (_Q.br(), line)][1:]


def _feedback(name: str, show_hide: str, text: str) -> Any:
    return _Q.modalFeedback(
        *_content(text), outcomeIdentifier="FEEDBACK", identifier=name, showHide=show_hide
    )


def _standard_processing(mapped: bool) -> Any:
    """Used wherever it will do, because Blackboard skips items with any other."""
    return _Q.responseProcessing(template=_TEMPLATES + ("map_response" if mapped else "match_correct"))


def _own_processing(mapped: bool) -> Any:
    if mapped:
        test = _Q("not", _Q.isNull(_Q.variable(identifier="RESPONSE")))
        score = _Q.mapResponse(identifier="RESPONSE")
    else:
        test = _Q.match(_Q.variable(identifier="RESPONSE"), _Q.correct(identifier="RESPONSE"))
        score = _Q.variable(identifier="MAXSCORE")
    return _Q.responseProcessing(
        _Q.responseCondition(_Q.responseIf(test, _Q.setOutcomeValue(score, identifier="SCORE"))),
        _Q.setOutcomeValue(_Q.variable(identifier="RESPONSE"), identifier="FEEDBACK"),
    )


def read(item: Any) -> Iterator[Entry]:
    yield attempt("Question 1", _question, item)


def _question(item: Any) -> Question:
    interaction = _only_interaction(item)
    declarations = {element.get("identifier"): element for element in item.iterfind("{*}responseDeclaration")}
    response = declarations.get(interaction.get("responseIdentifier"))
    if response is None:
        raise StudioError("It declares no answer.")
    choices = list(interaction.iter("{*}simpleChoice"))
    names = [choice.get("identifier") for choice in choices]
    keys = {(value.text or "").strip() for value in response.iterfind("{*}correctResponse/{*}value")}
    if keys - set(names):
        raise StudioError("Its key names no option.")
    feedback: dict[str, list[str]] = {name: [] for name in names}
    general: list[str] = []
    for element in item.iter("{*}modalFeedback", "{*}feedbackInline", "{*}feedbackBlock"):
        feedback.get(element.get("identifier"), general).append(from_element(element))
    options = tuple(
        Option(from_element(choice), name in keys, "\n".join(feedback[name]))
        for name, choice in zip(names, choices, strict=True)
    )
    options, points = _weighted(item, response, names, options)
    stem = from_element(next(interaction.iterancestors("{*}itemBody"), interaction))
    true_false = tuple(option.text for option in options) == TRUE_FALSE
    return Question(
        stem,
        options,
        feedback="\n".join(general),
        id=item.get("label" if item.get("toolName") == _TOOL else "identifier", ""),
        name=own_name(item.get("title", ""), stem),
        points=points,
        shuffle=true_false or interaction.get("shuffle", "").lower() in ("true", "1"),
        kind="true-false" if true_false else "choice",
        language=item.get(_LANGUAGE, ""),
    )


def _only_interaction(item: Any) -> Any:
    interactions = [element for element in item.iter("{*}*") if element.tag.endswith("Interaction")]
    names = [element.tag.rpartition("}")[2] for element in interactions]
    if names != ["choiceInteraction"]:
        raise other_type(" and ".join(names[:3]) or "description")
    return interactions[0]


def _weighted(
    item: Any, response: Any, names: list[str], options: tuple[Option, ...]
) -> tuple[tuple[Option, ...], float]:
    """The options with the weights of the item's mapping, if it has one, and the item's points."""
    stated = item.findtext("{*}outcomeDeclaration[@identifier='MAXSCORE']/{*}defaultValue/{*}value")
    mapping = response.find("{*}mapping")
    if mapping is not None:
        entries = {
            entry.get("mapKey"): entry.get("mappedValue", "") for entry in mapping.iterfind("{*}mapEntry")
        }
        scores = [read_number(entries.get(name, mapping.get("defaultValue", "0")), "score") for name in names]
        several = response.get("cardinality") == "multiple"
        earned = [score for score in scores if score > 0]
        if earned:
            full = sum(earned) if several else max(earned)
            scored = [
                replace(option, weight=100 * s / full) for option, s in zip(options, scores, strict=True)
            ]
            return mark_by_weights(scored, several=several), read_number(stated or decimal(full), "points")
    return options, read_number(stated or "1", "points")
