"""The one-click edits. Those that point at an option or a flag need the revision that the teacher saw."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from mcq_studio.bank.entry import Conflict, Entry
from mcq_studio.bank.questions import Questions
from mcq_studio.errors import StudioError
from mcq_studio.quality.fixes import apply_fix
from mcq_studio.question import LEVELS, RUBRIC_ASPECTS, Flag, Option, Question

_Item = TypeVar("_Item")


class Edits:
    def __init__(self, questions: Questions) -> None:
        self._questions = questions

    def swap_distractor(self, question_id: int, revision: int, option: int, spare: int = 0) -> Entry:
        """Put a spare in a distractor's place. The old one becomes the last spare, so swaps go round."""
        question = self._seen(question_id, revision)
        old, text = _pick(question.options, option, "option"), _pick(question.spares, spare, "spare")
        if old.correct:
            raise StudioError("That option is a key; only a distractor can be swapped.")
        options = (
            *question.options[:option],
            Option(text, weight=old.weight),
            *question.options[option + 1 :],
        )
        spares = (*question.spares[:spare], *question.spares[spare + 1 :], old.text)
        swapped = replace(question, options=options, spares=tuple(filter(str.strip, spares)))
        return self._questions.save(question_id, swapped, revision, action="swap")

    def fix(self, question_id: int, revision: int, rule: str, option: int | None = None) -> Entry:
        """Apply the one-click fix of the flag with that rule and option."""
        fixed = apply_fix(self._seen(question_id, revision), Flag(rule, "", option=option))
        return self._questions.save(question_id, fixed, revision, action="fix")

    def dismiss(self, question_id: int, rule: str) -> Entry:
        """Wave an automatic flag away for good, or take back one of the teacher's own."""

        def without_rule(question: Question) -> Question:
            flags = tuple(flag for flag in question.flags if flag.rule != rule)
            dismissed = question.dismissed if rule in RUBRIC_ASPECTS else _joined(question.dismissed, [rule])
            return replace(question, flags=flags, dismissed=dismissed)

        return self._questions.change([question_id], "dismiss", without_rule)[0]

    def flag(self, question_id: int, aspect: str, note: str = "") -> Entry:
        """Record the teacher's verdict that the question fails this aspect of the rubric."""
        if aspect not in RUBRIC_ASPECTS:
            raise StudioError(f"The rubric's aspects are: {', '.join(RUBRIC_ASPECTS)}.")

        def flagged(question: Question) -> Question:
            others = (flag for flag in question.flags if flag.rule != aspect)
            return replace(question, flags=(*others, Flag(aspect, note, by="teacher")))

        return self._questions.change([question_id], "flag", flagged)[0]

    def tag(self, ids: Iterable[int], *, add: Sequence[str] = (), remove: Sequence[str] = ()) -> None:
        new = [tag.strip() for tag in add if tag.strip()]

        def tagged(question: Question) -> Question:
            return replace(
                question, tags=tuple(tag for tag in _joined(question.tags, new) if tag not in remove)
            )

        self._questions.change(ids, "tag", tagged)

    def set_level(self, ids: Iterable[int], level: str) -> None:
        if level not in ("", *LEVELS):
            raise StudioError(f"The levels are: {', '.join(LEVELS)}.")
        self._questions.change(ids, "level", lambda question: replace(question, level=level))

    def refresh_flags(self, ids: Iterable[int]) -> None:
        """Run the rules on questions that were added without them."""
        self._questions.change(ids, "check", lambda question: question)

    def _seen(self, question_id: int, revision: int) -> Question:
        entry = self._questions.get(question_id)
        if entry.revision != revision:
            raise Conflict(entry)
        return entry.question


def _pick(items: Sequence[_Item], index: int, name: str) -> _Item:
    if not 0 <= index < len(items):
        raise StudioError(f"This question has no such {name}.")
    return items[index]


def _joined(first: Iterable[str], second: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))
