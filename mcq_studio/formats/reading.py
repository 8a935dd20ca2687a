"""Import: pick the reader for a file, and sort what it finds into questions and problems."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

from mcq_studio.errors import StudioError
from mcq_studio.formats import limits
from mcq_studio.formats.markup import all_texts
from mcq_studio.formats.model import PICTURE, Entry, Imported, Problem
from mcq_studio.question import Question

PICTURE_TAG = "missing-picture"

_XML_READERS = {"quiz": "moodle_xml", "questestinterop": "qti12", "assessmentItem": "qti21"}
_GIFT_ANSWERS = re.compile(r"\{\s{0,200}(?:[=~]|(?:T|F|TRUE|FALSE)\s{0,20}[#}])")
_FIRST_OPTION = re.compile(r"^[ \t*(]{0,20}(?:[aA]|الف)[.)]", re.MULTILINE)
_SAVE_AS = {".xlsx": "CSV", ".xls": "CSV", ".ods": "CSV", ".doc": ".docx", ".odt": ".docx", ".rtf": ".docx"}


def read_questions(path: Path | str) -> Imported:
    """The choice and true/false questions in a file, in order. Raises StudioError if there is none."""
    path = Path(path)
    imported = Imported([], [])
    try:
        entries = list(islice(_reader(path)(path), limits.MAX_QUESTIONS + 1))
        if len(entries) > limits.MAX_QUESTIONS:
            raise StudioError(f"It has more than the limit of {limits.MAX_QUESTIONS:,} questions. Split it.")
    except StudioError as error:
        if path.name in str(error):
            raise
        raise StudioError(f"{path.name}: {error}") from error
    for entry in entries:
        if isinstance(entry, Problem):
            imported.problems.append(entry)
            continue
        question = _without_pictures(entry.question)
        imported.questions.append(question)
        if question is not entry.question:
            message = f"Its picture, sound or formula was not read, so it is tagged “{PICTURE_TAG}”."
            imported.problems.append(Problem(entry.place, message, left_out=False))
        if not question.keys:
            imported.problems.append(Problem(entry.place, "No option is marked as right.", left_out=False))
    if not imported.questions:
        cause = f" {imported.problems[0]}" if imported.problems else ""
        raise StudioError(f"{path.name} has no choice or true/false question that can be read.{cause}")
    return imported


def _reader(path: Path) -> Callable[[Path], Iterable[Entry]]:
    suffix = path.suffix.lower()
    if suffix in _SAVE_AS:
        raise StudioError(f"Open it and save it as {_SAVE_AS[suffix]} first.")
    if suffix not in _READERS:
        raise StudioError(f"Questions are read from files that end in {', '.join(READ_SUFFIXES)}.")
    return _READERS[suffix]


def _module(name: str) -> Any:
    return import_module(f"mcq_studio.formats.{name}")


def _text(path: Path) -> str:
    from mcq_studio.text_files import read_text

    return read_text(path)


def _text_of_lines(path: Path) -> str:
    text = _text(path)
    if text.count("\n") > limits.MAX_LINES:
        raise StudioError(f"It has more than the limit of {limits.MAX_LINES:,} lines. Split it.")
    return text


def _bytes(path: Path) -> bytes:
    from mcq_studio.text_files import read_bytes

    return read_bytes(path, limits.MAX_FILE_BYTES)


def _plain_text(path: Path) -> Iterable[Entry]:
    """Moodle saves GIFT as .txt, which is also the ending of Aiken and of typed exams."""
    text = _text_of_lines(path)
    entries: Iterable[Entry]
    if len(_GIFT_ANSWERS.findall(text)) > len(_FIRST_OPTION.findall(text)):
        entries = _module("gift").read(text)
    else:
        entries = _module("aiken").read(text) or _module("typed").read_text(text)
    return entries


def _xml(path: Path) -> Iterator[Entry]:
    root = _module("xml_files").parse_xml(_bytes(path))
    if _root_name(root) not in _XML_READERS:
        raise StudioError(f"It is not Moodle XML, QTI 1.2 or QTI 2: it starts with <{_root_name(root)}>.")
    yield from _module(_XML_READERS[_root_name(root)]).read(root)


def _package(path: Path) -> Iterator[Entry]:
    xml_files = _module("xml_files")
    for name, content in xml_files.package_members(_bytes(path)):
        try:
            root = xml_files.parse_xml(content)
        except StudioError as error:
            yield Problem(name, str(error))
            continue
        if reader := _XML_READERS.get(_root_name(root)):
            for entry in _module(reader).read(root):
                yield replace(entry, place=f"{entry.place} in {name}")


def _root_name(root: Any) -> str:
    return str(root.tag).rpartition("}")[2]


_READERS: dict[str, Callable[[Path], Iterable[Entry]]] = {
    ".gift": lambda path: _module("gift").read(_text_of_lines(path)),
    ".xml": _xml,
    ".zip": _package,
    ".txt": _plain_text,
    ".md": _plain_text,
    ".aiken": _plain_text,
    ".csv": lambda path: _module("csv_table").read(path),
    ".tsv": lambda path: _module("csv_table").read(path),
    ".json": lambda path: _module("json_list").read(_text(path)),
    ".docx": lambda path: _module("typed_in_word").read(_bytes(path)),
}
READ_SUFFIXES = tuple(_READERS)


def _without_pictures(question: Question) -> Question:
    if not any(PICTURE in text for text in all_texts(question)):
        return question

    def text_only(text: str) -> str:
        return re.sub(f" ?{PICTURE}", "", text).strip() if PICTURE in text else text

    options = tuple(
        replace(
            option, text=text_only(option.text) or f"[picture {number}]", feedback=text_only(option.feedback)
        )
        for number, option in enumerate(question.options, 1)
    )
    stem, feedback = text_only(question.stem) or "[picture]", text_only(question.feedback)
    return replace(
        question, stem=stem, options=options, feedback=feedback, tags=(*question.tags, PICTURE_TAG)
    )
