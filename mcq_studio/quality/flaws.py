"""Run the flaw rules on questions. Instant, and without a model."""

from collections.abc import Iterable
from dataclasses import replace
from textwrap import shorten

from mcq_studio.languages import get_language
from mcq_studio.quality.fixes import available_fix
from mcq_studio.quality.repeats import RepeatIndex
from mcq_studio.quality.rules import RULES
from mcq_studio.quality.rules.item import Finding, Item
from mcq_studio.question import MAX_OPTIONS, Flag, Question

_QUOTE_LENGTH = 60


def find_flaws(question: Question, messages_in: str = "en") -> tuple[Flag, ...]:
    """What the rules find in one question, gravest first, less what the teacher has dismissed."""
    item = Item(question)
    findings = (finding for rule in RULES for finding in rule(item))
    return tuple(_flag(item, each, messages_in) for each in findings if each.rule not in question.dismissed)


def flag_questions(questions: Iterable[Question], messages_in: str = "en") -> list[Question]:
    """Renew the rules' flags, keep a model's and the teacher's, and flag repeats of earlier questions."""
    earlier: RepeatIndex[Question] = RepeatIndex()
    flagged = []
    for question in questions:
        flags = find_flaws(question, messages_in)
        original = earlier.find(question)
        if original is None:
            earlier.add(question, question)
        elif "duplicate-question" not in question.dismissed:
            flags = (repeat_flag(original, messages_in), *flags)
        kept = (flag for flag in question.flags if flag.by != "rule")
        flagged.append(replace(question, flags=(*flags, *kept)))
    return flagged


def repeat_flag(original: Question, messages_in: str = "en") -> Flag:
    return Flag("duplicate-question", _message("duplicate-question", original.stem, messages_in))


def _flag(item: Item, finding: Finding, messages_in: str) -> Flag:
    question = item.question
    text = question.stem if finding.option is None else question.options[finding.option].text
    words = text[slice(*finding.span)] if finding.span else ""
    fix = available_fix(item, finding)
    return Flag(
        finding.rule,
        _message(finding.message or finding.rule, words, messages_in),
        option=finding.option,
        span=finding.span,
        fix=_message(fix, words, messages_in) if fix else "",
    )


def _message(name: str, words: str, code: str) -> str:
    messages = get_language(code).section("flaw_messages") or get_language("en").section("flaw_messages")
    quote = shorten(words[: 2 * _QUOTE_LENGTH], _QUOTE_LENGTH, placeholder="…")
    return messages[name].format(words=quote, most=MAX_OPTIONS)
