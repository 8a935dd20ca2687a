"""Questions as teachers type them: numbered stems, lettered options, and the key marked or named."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mcq_studio.errors import StudioError
from mcq_studio.formats.model import Entry, Problem, attempt
from mcq_studio.formats.typed_keys import marked_options, true_false_options
from mcq_studio.formats.typed_lines import (
    Label,
    Line,
    Style,
    has_numbered_stems,
    numbered,
    option_style,
    split_options,
    titled,
)
from mcq_studio.formats.words import means
from mcq_studio.question import Question

_LONGEST_OPTION = 50  # Lines.
_KEY_ENTRY = re.compile(r"(?<!\d)(\d{1,6})(?:[.):=–-]+\s*|\s+|(?=[^\W\d]))")
# Publishers' test banks go on after the answer: "ANS: B  PTS: 1  REF: p. 4".
_PUBLISHERS_FIELD = re.compile(r"\s(?:PTS|DIF|REF|OBJ|TOP|KEY|MSC|NAT):")
_SHORT_KEY = re.compile(r"\(?[^\W\d]{1,3}\)?(?:\s?,\s?[^\W\d]{1,3})*[\s,;.]*")


@dataclass
class _Typed:
    place: str
    number: int | None
    stem: list[str]
    options: list[Label] = field(default_factory=list)
    answer: str = ""
    feedback: str = ""
    fault: str = ""


def read_text(text: str) -> Iterator[Entry]:
    lines, gap = [], True
    for number, raw in enumerate(text.split("\n"), 1):
        if raw.strip():
            lines.append(Line(f"Line {number}", raw.rstrip(), after_gap=gap))
        gap = not raw.strip()
    return read_lines(lines)


def read_lines(lines: list[Line]) -> Iterator[Entry]:
    style = option_style(lines)
    exam = _Exam(style, has_numbered_stems(lines, style))
    for line in lines:
        exam.take(line)
    exam.finish()
    if not any(isinstance(item, _Typed) for item in exam.items):
        raise StudioError(
            "No question was found. Put each stem above its options, and start those with a), b), c)."
        )
    for item in exam.items:
        yield item if isinstance(item, Problem) else attempt(item.place, _question, item)


def _question(typed: _Typed) -> Question:
    stem = "\n".join(typed.stem).strip()
    if typed.fault:
        raise StudioError(typed.fault)
    if not typed.options and (options := true_false_options(typed.answer)):
        return Question(stem, options, typed.feedback, kind="true-false")
    if len(typed.options) < 2:
        raise StudioError("It has fewer than two options, so it is not a choice question.")
    return Question(stem, marked_options(typed.options, typed.answer), typed.feedback)


class _Exam:
    """Takes the lines in order. What a plain line is shows only later, so it waits in `_loose` until then."""

    def __init__(self, style: Style, has_numbers: bool) -> None:
        self.items: list[_Typed | Problem] = []
        self._style = style
        self._has_numbers = has_numbers
        self._current: _Typed | None = None
        self._loose: list[Line] = []
        self._in_answer_key = False
        self._awaiting_key = defaultdict[int | None, deque[_Typed]](deque)

    def take(self, line: Line) -> None:
        if self._in_answer_key and self._take_key_entries(line):
            return
        title, rest = titled(line.text)
        if means(title, "answer_key") and self._current and (not rest or len(_key_entries(rest)) > 1):
            self.finish()
            self._in_answer_key = True
            self._take_key_entries(Line(line.place, rest))
        elif rest and means(title, "answer") and self._settle():
            self._question.answer = _PUBLISHERS_FIELD.split(rest)[0].rstrip()
        elif rest and means(title, "feedback") and self._settle():
            self._question.feedback = rest
        else:
            self._take_options(line)

    def finish(self) -> None:
        self._skip(self._start_numbered(self._continue(self._loose)))
        self._loose, self._current = [], None

    @property
    def _question(self) -> _Typed:
        assert self._current
        return self._current

    def _numbered(self, line: Line) -> tuple[int, str] | None:
        return numbered(line.text) if self._has_numbers else None

    def _take_options(self, line: Line) -> None:
        before, labels = split_options(line, self._style)
        if before:  # The options stand on the stem's own line.
            self._loose.append(before)
        if labels and labels[0].position in (0, None) and self._loose:
            self._start_question()
        elif not labels or not self._expects(labels[0]):
            self._loose.append(line)
            return
        elif self._loose:
            self._append_to_option(self._loose)
        self._loose = []
        self._question.options += labels

    def _expects(self, label: Label) -> bool:
        current = self._current
        if not current or not current.options or label.position not in (len(current.options), None):
            return False
        return not any(self._numbered(line) for line in self._loose[-_LONGEST_OPTION:])

    def _start_question(self) -> None:
        """The loose lines end in a stem: the last numbered one or else the last paragraph."""
        lines = self._loose
        if any(self._numbered(line) for line in lines):
            self._start_numbered(self._continue(lines))
            return
        start = max((index for index, line in enumerate(lines) if line.after_gap), default=0)
        self._skip(self._continue(lines[:start]))
        self._open(lines[start], None, lines[start].text)
        self._question.stem += (line.text for line in lines[start + 1 :])

    def _start_numbered(self, lines: list[Line]) -> list[Line]:
        """Open a question for each numbered stem. Returns the lines if there is none."""
        numbers = {index: found for index, line in enumerate(lines) if (found := self._numbered(line))}
        if not numbers:
            return lines
        first, last = min(numbers), max(numbers)
        self._skip(lines[:first])
        self._open(lines[first], *numbers[first])
        statements = 0  # Those inside a stem are numbered from 1 again.
        for index, line in enumerate(lines[first + 1 :], first + 1):
            number, text = numbers.get(index, (0, ""))
            is_statement = number == statements + 1 and (statements > 0 or index < last)
            follows = number in (1, (self._question.number or 0) + 1) or (number > 0 and line.after_gap)
            if follows and not is_statement:
                statements = 0
                self._open(line, number, text)
            else:
                statements += is_statement
                self._question.stem.append(line.text)
        return []

    def _open(self, line: Line, number: int | None, stem: str) -> None:
        self._current = _Typed(line.place, number, [stem])
        self.items.append(self._current)
        self._awaiting_key[number].append(self._current)

    def _settle(self) -> bool:
        """Before an answer or feedback line, close the loose lines. Returns whether a question is open."""
        lines = self._start_numbered(self._continue(self._loose))
        if lines and self._current and not self._current.answer:
            self._skip(lines)
        elif lines:  # A stem with no number and no options.
            self._open(lines[0], None, "\n".join(line.text for line in lines))
        self._loose = []
        return self._current is not None

    def _continue(self, lines: list[Line]) -> list[Line]:
        """Give the open question the lines that run on from it. Returns the others."""
        current = self._current
        if not current or not current.options:
            return lines
        end = next((index for index, line in enumerate(lines) if self._numbered(line)), len(lines))
        if not current.answer and end and split_options(lines[0], self._style)[1]:
            current.fault = f"Its options are not lettered in order ({lines[0].place.lower()})."
            return lines[end:]
        end = next((index for index, line in enumerate(lines[:end]) if line.after_gap), end)
        if current.feedback:
            current.feedback = " ".join([current.feedback, *(line.text.strip() for line in lines[:end])])
        elif current.answer:
            return lines
        else:
            self._append_to_option(lines[:end])
        return lines[end:]

    def _append_to_option(self, lines: Iterable[Line]) -> None:
        last = self._question.options[-1]
        last.text = " ".join([last.text, *(line.text.strip() for line in lines)]).strip()

    def _skip(self, lines: list[Line]) -> None:
        if lines:
            message = f"Text that belongs to no question was skipped: “{lines[0].text.strip()[:40]}”."
            self.items.append(Problem(lines[0].place, message, left_out=False))

    def _take_key_entries(self, line: Line) -> bool:
        """Versions repeat the numbers, so an entry goes to the first such question that still waits."""
        entries = _key_entries(line.text)
        if not entries and any(split_options(line, self._style)[1]):
            self._in_answer_key = False
        if not entries or not all(self._awaiting_key[number] for number, _ in entries):
            return False
        for number, answer in entries:
            self._awaiting_key[number].popleft().answer = answer
        return True


def _key_entries(text: str) -> list[tuple[int, str]]:
    """The entries of "1. B  2. C  3. A", or one entry with any text after its number."""
    before, *parts = _KEY_ENTRY.split(text.strip())
    if parts and not before and all(_SHORT_KEY.fullmatch(answer) for answer in parts[1::2]):
        return [
            (int(number), answer.strip(" \t,;."))
            for number, answer in zip(parts[::2], parts[1::2], strict=True)
        ]
    entry = numbered(text)
    return [entry] if entry and "\t" not in entry[1] else []
