"""QTI 1.2, written as Canvas wants it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from mcq_studio.errors import StudioError
from mcq_studio.formats import qti
from mcq_studio.formats.labels import digest, label_losses, lms_name, one_line, own_name, unique_ids
from mcq_studio.formats.markup import from_html, has_fragile_space, is_rtl, to_html
from mcq_studio.formats.model import PICTURE, Entry, Settings, attempt, other_type
from mcq_studio.formats.scoring import (
    decimal,
    has_own_weights,
    is_plain_true_false,
    keeps_order,
    mark_by_weights,
    read_number,
    takes_several,
    with_outcome_feedback,
    without_weights,
)
from mcq_studio.formats.xml_files import xml_bytes
from mcq_studio.question import Option, Question

_Q = qti.element_maker("http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
_CANVAS = qti.element_maker("http://canvas.instructure.com/xsd/cccv1p0")
_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_RESPONSE = "response1"
_ONE, _SEVERAL, _TRUE_FALSE = "multiple_choice_question", "multiple_answers_question", "true_false_question"


def review(question: Question) -> Iterator[str]:
    yield from label_losses(question)
    if has_own_weights(question):
        yield "Canvas has no weights for options: only which ones are right is written."


def write(questions: Sequence[Question], settings: Settings) -> bytes:
    ids = unique_ids(questions)
    ident, title = qti.quiz_ident(settings, ids), qti.quiz_title(settings)
    fixed = [keeps_order(question) for question in questions]
    section = _Q.section(*map(_item, questions, ids, fixed), ident="root_section")
    # Canvas has one switch for the whole quiz, and never shuffles its own true/false type.
    shuffle = all(
        is_plain_true_false(question) for question, keep in zip(questions, fixed, strict=True) if keep
    )
    quiz_settings = _CANVAS.quiz(
        _CANVAS.title(title),
        _CANVAS.description(to_html(settings.instructions)),
        _CANVAS.shuffle_answers("true" if shuffle else "false"),
        _CANVAS.quiz_type("assignment"),
        _CANVAS.points_possible(decimal(sum(question.points for question in questions))),
        identifier=ident,
    )
    quiz_path, settings_path = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    resources = [
        qti.resource(ident, "imsqti_xmlv1p2", quiz_path, needs=[f"{ident}_settings"]),
        qti.resource(f"{ident}_settings", _SETTINGS_TYPE, settings_path),
    ]
    quiz = _Q.questestinterop(_Q.assessment(section, ident=ident, title=title))
    files = {quiz_path: xml_bytes(quiz), settings_path: xml_bytes(quiz_settings)}
    return qti.package(ident, ("IMS Content", "1.1.3"), resources, files)


def _item(question: Question, id: str, fixed: bool) -> Any:
    # Canvas sorts feedback by words such as "all" and "correct" in identifiers, so these are digests.
    ident = digest(id)
    choices = {f"{ident}_{number}": option for number, option in enumerate(question.options, 1)}
    feedback = {"general": question.feedback} | {
        choice: option.feedback for choice, option in choices.items()
    }
    feedback = {owner: text for owner, text in feedback.items() if text}
    labels = (
        _Q.response_label(_option_material(option.text), ident=choice) for choice, option in choices.items()
    )
    response = _Q.response_lid(
        _Q.render_choice(*labels, shuffle="No" if fixed else "Yes"),
        ident=_RESPONSE,
        rcardinality="Multiple" if takes_several(question) else "Single",
    )
    return _Q.item(
        _metadata(question, id),
        _Q.presentation(_material(question.stem), response),
        _Q.resprocessing(
            _Q.outcomes(_Q.decvar(varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")),
            # Scoring comes last: in Canvas a later condition on an option resets its weight.
            *map(_feedback_condition, feedback),
            *_score_conditions(choices, takes_several(question)),
        ),
        *(
            _Q.itemfeedback(_Q.flow_mat(_material(text)), ident=f"{owner}_fb")
            for owner, text in feedback.items()
        ),
        ident=ident,
        title=lms_name(question),
    )


def _metadata(question: Question, id: str) -> Any:
    type = _TRUE_FALSE if is_plain_true_false(question) else _SEVERAL if takes_several(question) else _ONE
    fields = [("question_type", type), ("points_possible", decimal(question.points)), ("question_id", id)]
    fields += [("category", one_line(question.category)), *(("tag", one_line(tag)) for tag in question.tags)]
    entries = (_Q.qtimetadatafield(_Q.fieldlabel(name), _Q.fieldentry(text)) for name, text in fields if text)
    return _Q.itemmetadata(_Q.qtimetadata(*entries))


def _material(text: str) -> Any:
    return _Q.material(_Q.mattext(to_html(text), texttype="text/html"))


def _option_material(text: str) -> Any:
    """Canvas keeps a plain option literally, and knows True and False only as plain text."""
    if not text.isprintable() or has_fragile_space(text) or is_rtl(text):
        return _material(text)
    return _Q.material(_Q.mattext(text, texttype="text/plain"))


def _chosen(choice: str) -> Any:
    return _Q.varequal(choice, respident=_RESPONSE)


def _feedback_condition(owner: str) -> Any:
    test = _Q.other() if owner == "general" else _chosen(owner)
    show = _Q.displayfeedback(feedbacktype="Response", linkrefid=f"{owner}_fb")
    return _Q.respcondition(_Q.conditionvar(test), show, {"continue": "Yes"})


def _score_conditions(choices: dict[str, Option], several: bool) -> Iterator[Any]:
    if several:
        each = (
            _chosen(name) if option.correct else _Q("not", _chosen(name)) for name, option in choices.items()
        )
        tests = [_Q("and", *each)]
    else:
        tests = [_chosen(name) for name, option in choices.items() if option.correct]
    for test in tests:
        full_marks = _Q.setvar("100", action="Set", varname="SCORE")
        yield _Q.respcondition(_Q.conditionvar(test), full_marks, {"continue": "No"})


def read(root: Any) -> Iterator[Entry]:
    for number, item in enumerate(root.iter("{*}item"), 1):
        yield attempt(f"Question {number}", _question, item)


def _question(item: Any) -> Question:
    fields = defaultdict[str, list[str]](list)
    for field in item.iter("{*}qtimetadatafield"):
        fields[field.findtext("{*}fieldlabel", "").strip()].append(
            field.findtext("{*}fieldentry", "").strip()
        )
    first = {name: values[0] for name, values in fields.items()}
    type = first.get("question_type", "")
    responses = list(item.iter("{*}response_lid"))
    if type.endswith("_question") and type not in (_ONE, _SEVERAL, _TRUE_FALSE):
        raise other_type(type.removesuffix("_question").replace("_", " "))
    if len(responses) != 1 or responses[0].get("rcardinality") == "Ordered":
        raise other_type("not a single list of choices")
    render = responses[0].find("{*}render_choice")
    if render is None:
        raise other_type("not a list of choices")
    presentation = next(responses[0].iterancestors("{*}presentation"), responses[0])
    stem = _text(presentation, outside="{*}response_label")
    options, feedback = _options(item, render, several=responses[0].get("rcardinality") == "Multiple")
    true_false = type == _TRUE_FALSE or "true_false" in first.get("cc_profile", "")
    return Question(
        stem,
        options,
        feedback=feedback,
        id=first.get("question_id") or item.get("ident", ""),
        name=own_name(item.get("title", ""), stem),
        category=first.get("category", ""),
        tags=tuple(fields["tag"]),
        points=read_number(first.get("points_possible") or first.get("cc_weighting") or "1", "points"),
        shuffle=true_false or render.get("shuffle") != "No",
        kind="true-false" if true_false else "choice",
    )


def _options(item: Any, render: Any, *, several: bool) -> tuple[tuple[Option, ...], str]:
    """The options, and the general feedback."""
    labels = list(render.iter("{*}response_label"))
    texts = {element.get("ident", ""): _text(element) for element in item.iter("{*}itemfeedback")}
    if_right, if_wrong = texts.pop("correct_fb", ""), texts.pop("general_incorrect_fb", "")
    general = texts.pop("general_fb", "")
    scores: dict[str, float] = {}
    feedback = defaultdict[str, list[str]](list)
    all_or_nothing = False
    for condition in item.iter("{*}respcondition"):
        chosen = [(test.text or "").strip() for test in _outside(condition, "{*}varequal", "{*}not")]
        if score := _score(condition):
            scores |= dict.fromkeys(chosen, score)
            all_or_nothing |= len(chosen) > 1
        for link in condition.iter("{*}displayfeedback"):
            if text := texts.get(link.get("linkrefid", "")):
                for owner in chosen or [""]:
                    feedback[owner].append(text)
    idents = [label.get("ident", "?") for label in labels]
    if {choice for choice, score in scores.items() if score > 0} - set(idents):
        raise StudioError("Its key names no option.")
    earned = [score for score in scores.values() if score > 0] or [1.0]
    full = sum(earned) if several else max(earned)
    options = [
        Option(_text(label), feedback="\n".join(feedback[ident]), weight=100 * scores.get(ident, 0) / full)
        for ident, label in zip(idents, labels, strict=True)
    ]
    marked = mark_by_weights(options, several=several)
    if several and all_or_nothing:
        marked = without_weights(marked)
    if_wrong = "\n".join(filter(None, [if_wrong, *feedback[""]])) if general else if_wrong
    return with_outcome_feedback(marked, if_right, if_wrong), general or "\n".join(feedback[""])


def _score(condition: Any) -> float:
    change = condition.find("{*}setvar")
    if change is None:
        return 0.0
    score = read_number(change.text or "0", "score")
    return -score if change.get("action") == "Subtract" else score


def _outside(element: Any, tag: str, container: str) -> list[Any]:
    return [found for found in element.iter(tag) if next(found.iterancestors(container), None) is None]


def _text(element: Any, outside: str = "{*}solution") -> str:
    parts = []
    for material in _outside(element, "{*}material", outside):
        for part in material.iterchildren(
            "{*}mattext", "{*}matemtext", "{*}matimage", "{*}mataudio", "{*}matvideo"
        ):
            text = "".join(part.itertext()).strip(" \t\r\n")
            if not part.tag.endswith("text"):
                text = PICTURE
            parts.append(from_html(text) if "html" in part.get("texttype", "") else text)
    return "\n".join(filter(None, parts))
