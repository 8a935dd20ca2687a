"""GIFT, Moodle's text format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mcq_studio.errors import StudioError
from mcq_studio.formats import moodle
from mcq_studio.formats.labels import lms_name, one_line, own_name, unique_ids
from mcq_studio.formats.markup import to_html
from mcq_studio.formats.model import Entry, Found, Problem, Settings, attempt, other_type
from mcq_studio.formats.scoring import (
    TRUE_FALSE,
    is_plain_true_false,
    keeps_order,
    mark_by_weights,
    read_number,
    takes_several,
)
from mcq_studio.question import Option, Question

_SPECIAL = re.compile(r"[\\~=#{}:]")
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
# Escaped signs hide as Unicode non-characters while the others are taken for syntax.
_HIDDEN = {sign: chr(0xFDE0 + index) for index, sign in enumerate("\\~=#{}:n")}
_REVEALED = re.compile("[\ufde0-\ufde7]")
_SIGNS = {hidden: "\n" if sign == "n" else sign for sign, hidden in _HIDDEN.items()}

_CATEGORY = re.compile(r"\$CATEGORY:", re.IGNORECASE)
_FORMAT = re.compile(r"\[(html|plain|markdown|moodle)\]")
_WEIGHT = re.compile(r"%(-?\d+(?:[.,]\d*)?)%")
_LABEL = re.compile(r"\[(id|tag):((?:\\\]|[^\]]){1,1000})\]")
_MOODLE_GAP = "_____"
_VERDICTS = ("T", "TRUE", "F", "FALSE")


def review(question: Question) -> Iterator[str]:
    if not question.distractors and not takes_several(question):
        raise StudioError("GIFT would make it a short-answer question, because every option is right.")
    yield from moodle.review(question)
    if question.points != 1:
        yield "GIFT holds no points, so Moodle gives 1. Moodle XML holds them."
    if question.kind != "true-false" and keeps_order(question):
        yield "GIFT cannot fix the order of these options. Turn off shuffling in Moodle, or use Moodle XML."
    if any("\\" in tag for tag in question.tags):
        yield "A backslash in a tag becomes a slash."


def write(questions: Sequence[Question], settings: Settings) -> bytes:
    blocks = []
    switches = moodle.category_switches(questions)
    for question, id, category in zip(questions, unique_ids(questions), switches, strict=True):
        if category:
            blocks.append("$CATEGORY: " + category.replace("\\", "\\\\"))
        name, stem = _escape(lms_name(question)), _field(question.stem)
        blocks.append(f"{_label_comment(question, id)}\n::{name}::{stem}{{{_answer_block(question)}}}")
    return ("\n\n".join(blocks) + "\n").encode()


def _label_comment(question: Question, id: str) -> str:
    labels = [("id", id), *(("tag", one_line(tag).replace("\\", "/")) for tag in question.tags)]
    return "// " + " ".join("[{}:{}]".format(kind, text.replace("]", "\\]")) for kind, text in labels if text)


def _answer_block(question: Question) -> str:
    general = f"####{_field(question.feedback)}" if question.feedback else ""
    if is_plain_true_false(question):
        wrong, right = sorted(question.options, key=lambda option: option.correct)
        feedback = f"#{_field(wrong.feedback) or ' '}#{_field(right.feedback)}".rstrip("# ")
        return right.text.upper() + feedback + general
    several = takes_several(question)
    lines = []
    for option, fraction in zip(question.options, moodle.fractions(question), strict=True):
        mark = "=" if option.correct and not several else "~" if fraction == "0" else f"~%{fraction}%"
        lines.append(mark + _field(option.text) + (f"#{_field(option.feedback)}" if option.feedback else ""))
    return "\n" + "\n".join(filter(None, [*lines, general])) + "\n"


def _field(text: str) -> str:
    """Each field has its own prefix, which also shields text that starts with "[html]" or "%50%"."""
    return "[html]" + _escape(to_html(text)) if text else ""


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


@dataclass
class _Block:
    """The lines of one question, with escaped signs hidden."""

    start: int = 0
    lines: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    open_braces: int = 0
    has_answers: bool = False

    def add(self, number: int, line: str) -> None:
        self.start = self.start or number
        self.lines.append(line)
        self.open_braces += line.count("{") - line.count("}")
        self.has_answers |= "}" in line

    @property
    def is_complete(self) -> bool:
        return self.has_answers and self.open_braces == 0 and self.lines[-1].endswith("}")


def read(text: str) -> Iterator[Entry]:
    category = ""
    for paragraph in _paragraphs(text):
        for block in _blocks(paragraph):
            if block.lines and _CATEGORY.match(block.lines[0]):
                category = moodle.read_category(_reveal(block.lines[0].partition(":")[2]))
            elif block.lines:
                entry = attempt(f"Line {block.start}", _question, block, category)
                yield entry
                if isinstance(entry, Found) and _has_several_equals(entry.question):
                    message = "Several options are marked “=”. Write \\= where the sign is part of the text."
                    yield Problem(entry.place, message, left_out=False)


def _has_several_equals(question: Question) -> bool:
    return len(question.keys) > 1 and not takes_several(question)


def _paragraphs(text: str) -> Iterator[list[tuple[int, str]]]:
    """A blank line ends a question, unless the answers plainly go on after it."""
    paragraph: list[tuple[int, str]] = []
    after_blank = in_braces = False
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip(" \t\xa0\ufeff")
        if not line.strip():
            after_blank = True
            continue
        if after_blank and line != "{" and not (in_braces and line[0] in "=~#}"):
            yield paragraph
            paragraph, in_braces = [], False
        after_blank = False
        if not line.startswith("//"):
            line = _ESCAPE.sub(lambda match: _HIDDEN[match[1]], line)
            in_braces = line.rfind("{") > line.rfind("}") or (in_braces and "}" not in line)
        paragraph.append((number, line))
    yield paragraph


def _blocks(paragraph: list[tuple[int, str]]) -> Iterator[_Block]:
    """Moodle loses a question that follows another, or a category, with no blank line. Here it is kept."""
    last_opening = max((number for number, line in paragraph if "{" in line and line[:2] != "//"), default=0)
    block = _Block()
    for number, line in paragraph:
        is_category = bool(_CATEGORY.match(line))
        if is_category or (block.is_complete and number <= last_opening):
            yield block
            block = _Block()
        if line.startswith("//"):
            block.comments.append(line)
        else:
            block.add(number, line)
        if is_category:
            yield block
            block = _Block()
    yield block


def _question(block: _Block, category: str) -> Question:
    name, text = "", "\n".join(block.lines)
    if text.startswith("::") and "::" in text[2:]:
        name, _, text = text[2:].partition("::")
    stem, answers = _split_stem(text)
    format = match[1] if (match := _FORMAT.match(stem)) else "moodle"
    answers, general = answers.rsplit("####", 1) if "####" in answers else (answers, "")
    true_false = "~" not in answers
    options = _true_false(answers.strip(), format) if true_false else _choices(answers, format)
    labels = [
        (kind, text.replace("\\]", "]").strip()) for kind, text in _LABEL.findall(" ".join(block.comments))
    ]
    stem = _text(stem, format)
    return Question(
        stem,
        options,
        feedback=_text(general, format),
        id=next((text for kind, text in labels if kind == "id"), ""),
        name=own_name(_reveal(name), stem),
        category=category,
        tags=tuple(text for kind, text in labels if kind == "tag"),
        kind="true-false" if true_false else "choice",
    )


def _split_stem(text: str) -> tuple[str, str]:
    opening, closing = text.find("{"), text.find("}")
    if opening == closing == -1:
        raise StudioError("It is a description: it has no answers in { }.")
    if not 0 <= opening < closing:
        raise StudioError("Its braces { } do not match. A blank line ends a question.")
    if text.count("{") > 1 or text.count("}") > 1:
        raise StudioError(
            "It has more than one pair of braces. Write \\{ and \\} where they are part of the text."
        )
    before, answers, after = text[:opening], text[opening + 1 : closing], text[closing + 1 :]
    return (before + (_MOODLE_GAP + after if after else "")).strip(" \t\n"), answers


def _true_false(answers: str, format: str) -> tuple[Option, ...]:
    verdict, if_wrong, if_right, *_ = [*answers.split("#", 2), "", ""]
    if verdict.strip() not in _VERDICTS:
        raise _other_type(answers)
    key = TRUE_FALSE[0] if verdict.startswith("T") else TRUE_FALSE[1]
    return tuple(
        Option(word, word == key, _text(if_right if word == key else if_wrong, format)) for word in TRUE_FALSE
    )


def _other_type(answers: str) -> StudioError:
    if answers.upper() in _VERDICTS:
        return StudioError(
            f"Moodle takes {{{answers}}} for a short answer. For true/false, write it in capitals."
        )
    if not answers or answers.startswith("#"):
        return other_type("numerical" if answers else "essay")
    return other_type("matching" if "=" in answers and "->" in answers else "short answer")


def _choices(answers: str, format: str) -> tuple[Option, ...]:
    if answers.lstrip().startswith("#"):
        raise other_type("numerical")
    entries = [entry.strip(" \t\n") for entry in answers.replace("=", "~=").split("~")]
    options = [_option(entry, format) for entry in entries if entry.strip()]
    options = [option for option in options if option.text]
    if len(options) < 2:
        raise StudioError("It has fewer than two options.")
    return mark_by_weights(options, several="=" not in answers)


def _option(entry: str, format: str) -> Option:
    weight = 0.0
    if entry.startswith("="):
        weight, entry = 100.0, entry[1:]
    elif match := _WEIGHT.match(entry):
        weight, entry = read_number(match[1], "weight"), entry[match.end() :]
    text, _, feedback = entry.partition("#")
    return Option(_text(text, format), feedback=_text(feedback, format), weight=weight)


def _text(raw: str, format: str) -> str:
    raw = raw.strip(" \t\n")
    if match := _FORMAT.match(raw):
        format, raw = match[1], raw[match.end() :]
    return moodle.shown_text(_reveal(raw).strip(" \t\n"), format)


def _reveal(text: str) -> str:
    return _REVEALED.sub(lambda match: _SIGNS[match[0]], text)
