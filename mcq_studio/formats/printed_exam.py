"""An exam to print, as a Word file: each version, then the answer keys on pages of their own."""

import io
import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import nsmap, qn
from docx.shared import Mm, Pt
from lxml.builder import ElementMaker

from mcq_studio.errors import StudioError
from mcq_studio.formats.direction import MARK, by_direction
from mcq_studio.formats.labels import one_line
from mcq_studio.formats.markup import CONTROL, RTL_LETTER, is_rtl, refuse_control_characters, tex_losses
from mcq_studio.formats.model import Settings
from mcq_studio.formats.scoring import decimal, has_own_weights, takes_several, weights
from mcq_studio.formats.versions import make_versions
from mcq_studio.formats.words import language_of, printed_words
from mcq_studio.question import Question

_W = ElementMaker(namespace=nsmap["w"], nsmap={"w": nsmap["w"]})
_FONT = "Arial"  # On every system, or replaced by a twin, and it has Persian letters.
_PAGE, _MARGIN, _INDENT = (210, 297), 20, 10  # Millimetres; A4.
# For each style: type size, bold, space before (both in points), and how many indents.
_STYLES = {
    "ExamTitle": (16, True, 0, 0),
    "ExamText": (11, False, 8, 0),
    "NameLine": (11, False, 18, 0),
    "Stem": (11, False, 12, 1),
    "Option": (11, False, 3, 2),
    "Key": (11, False, 3, 1),
    "PageFoot": (9, False, 0, 0),
}


def review(question: Question) -> Iterator[str]:
    refuse_control_characters(question)
    if len(question.options) > len(ascii_uppercase):
        raise StudioError(f"It has more than {len(ascii_uppercase)} options, so the letters run out.")
    yield from tex_losses(question)


def write(questions: Sequence[Question], settings: Settings) -> bytes:
    if not 1 <= settings.versions <= len(ascii_uppercase):
        raise StudioError(f"An exam has from 1 to {len(ascii_uppercase)} versions.")
    paper = _Paper(questions, settings)
    versions = make_versions(questions, settings.versions, settings.seed)
    names = (
        [""] if len(versions) == 1 else [f"{paper.words['version']} {letter}" for letter in ascii_uppercase]
    )
    for name, version in zip(names, versions, strict=False):
        paper.add_exam(name, version)
    for name, version in zip(names, versions if settings.answer_key else [], strict=False):
        paper.add_answer_key(name, version)
    return paper.content()


class _Paper:
    def __init__(self, questions: Sequence[Question], settings: Settings) -> None:
        language = language_of(questions, settings.language)
        self.words = printed_words(language)
        self._title = one_line(settings.title) or self.words["exam"]
        self._instructions = CONTROL.sub("", settings.instructions).strip() or self.words["instructions"]
        self._shows_points = any(question.points != 1 for question in questions)
        self._rtl = language.rtl if language.supported else is_rtl(questions[0].stem)
        own = language.section("formats")
        enough_letters = len(own.get("letters", ())) >= max(len(question.options) for question in questions)
        self._letters = own["letters"] if enough_letters else ascii_uppercase
        self._digits = str.maketrans("0123456789", own.get("digits", "0123456789"))
        self._document = _blank_document(self._title, language.code)
        self._end = self._document.element.body.sectPr
        self._is_empty = True

    def add_exam(self, name: str, questions: list[Question]) -> None:
        self._start_part(self._title, name)
        self._add("NameLine", f"{self.words['name']}: \t {self.words['date']}: \t")
        self._add("ExamText", self._instructions)
        for number, question in enumerate(questions, 1):
            self._add("Stem", question.stem + self._remarks(question), label=self._number(number), keep=True)
            for index, option in enumerate(question.options):
                is_last = index == len(question.options) - 1
                self._add("Option", option.text, label=f"{self._letters[index]})", keep=not is_last)

    def add_answer_key(self, name: str, questions: list[Question]) -> None:
        self._start_part(self.words["answer_key"], name, self._title)
        for number, question in enumerate(questions, 1):
            answer = ", ".join(self._letters[index] for index in question.key_indexes)
            if has_own_weights(question):
                shares = zip(self._letters, weights(question), strict=False)
                answer += f" ({', '.join(f'{letter}: {weight:.3g}%' for letter, weight in shares if weight)})"
            self._add("Key", answer, label=self._number(number))

    def content(self) -> bytes:
        stream = io.BytesIO()
        self._document.save(stream)
        return stream.getvalue()

    def _start_part(self, heading: str, version: str, *more: str) -> None:
        """Each part is a section, so that its pages count from 1 and name their version."""
        section = self._document.sections[0] if self._is_empty else self._document.add_section()
        self._is_empty = False
        section.footer.is_linked_to_previous = False
        footer = self._paragraph("PageFoot", "".join(f"{part} · " for part in (heading, version) if part))
        footer.append(_W.fldSimple(_W.r(_W.t("1")), {qn("w:instr"): "PAGE"}))
        old = section.footer.paragraphs[0]._p
        old.getparent().replace(old, footer)
        self._add("ExamTitle", heading)
        if subtitle := " · ".join(filter(None, [*more, version])):
            self._add("ExamText", subtitle)

    def _number(self, number: int) -> str:
        return f"{number}.".translate(self._digits)

    def _remarks(self, question: Question) -> str:
        remarks = [self.words["several"]] if takes_several(question) else []
        if self._shows_points:
            remarks.append(f"{self.words['points']}:\xa0{decimal(question.points).translate(self._digits)}")
        space = "\n" if "\n" in question.stem else " "  # The last line of a longer stem may be code.
        return f"{space}({'. '.join(remarks)})" if remarks else ""

    def _add(self, style: str, text: str, *, label: str = "", keep: bool = False) -> None:
        # python-docx's add_paragraph searches the whole body each time.
        self._end.addprevious(self._paragraph(style, text, label=label, keep=keep))

    def _paragraph(self, style: str, text: str, *, label: str = "", keep: bool = False) -> Any:
        settings = _W.pPr(_W.pStyle({qn("w:val"): style}))
        if keep:
            settings.append(_W.keepNext())
        if self._rtl:
            settings.append(_W.bidi())
        labels = [_run(f"{label}\t", rtl=self._rtl)] if label else []
        return _W.p(settings, *labels, *self._runs(text))

    def _runs(self, text: str) -> list[Any]:
        """Word orders text by the direction of its runs, not by its letters."""
        if not RTL_LETTER.search(text):
            # The marks keep "C#" and "-3" from being turned round in a right-to-left paragraph.
            mark = MARK if self._rtl else ""
            return [_run(mark + text.replace("\n", f"{mark}\n{mark}") + mark, rtl=False)]
        return [
            _run(part, rtl=not is_ltr and (self._rtl or bool(RTL_LETTER.search(part))))
            for part, is_ltr in by_direction(text)
            if part
        ]


def _run(text: str, *, rtl: bool) -> Any:
    run = _W.r(_W.rPr(_W.rtl())) if rtl else _W.r()
    for part in filter(None, re.split("([\n\t])", text)):
        run.append(
            _W.br()
            if part == "\n"
            else _W.tab()
            if part == "\t"
            else _W.t(part, {qn("xml:space"): "preserve"})
        )
    return run


def _blank_document(title: str, language: str) -> Any:
    document: Any = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title[:255], "", ""
    section = document.sections[0]
    section.page_width, section.page_height = map(Mm, _PAGE)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(_MARGIN)
    section._sectPr.find(qn("w:pgMar")).addnext(OxmlElement("w:pgNumType", {qn("w:start"): "1"}))
    for name, measures in _STYLES.items():
        _add_style(document, name, language, *measures)
    for position in (120, _PAGE[0] - 2 * _MARGIN):
        document.styles["NameLine"].paragraph_format.tab_stops.add_tab_stop(
            Mm(position), leader=WD_TAB_LEADER.LINES
        )
    return document


def _add_style(
    document: Any, name: str, language: str, size: int, bold: bool, before: int, indents: int
) -> None:
    style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    style.font.name, style.font.size, style.font.bold, style.font.cs_bold = _FONT, Pt(size), bold, bold
    # Persian letters take their font, size and language from the "complex script" settings.
    letters = style.element.rPr
    letters.rFonts.set(qn("w:cs"), _FONT)
    letters.append(OxmlElement("w:szCs", {qn("w:val"): str(2 * size)}))
    letters.append(OxmlElement("w:lang", {qn("w:val"): one_line(language), qn("w:bidi"): one_line(language)}))
    layout = style.paragraph_format
    layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(0), 1.05
    layout.keep_together = True
    if indents:
        layout.left_indent, layout.first_line_indent = Mm(indents * _INDENT), Mm(-_INDENT)
