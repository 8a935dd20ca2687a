"""The checks that need a model. One that cannot tell is left out of `Question.checked`."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from mcq_studio.quality.answering import Answerer, Ask, can_be_asked, normalized
from mcq_studio.quality.evidence import EvidenceIndex, Found
from mcq_studio.quality.flaws import find_flaws
from mcq_studio.quality.judgements import FLAGGED_ABOVE, JUDGEMENTS
from mcq_studio.quality.option_order import depends_on_order
from mcq_studio.quality.phrases import language_of
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.question import Flag, Question

_MESSAGES = {
    "unsupported-key": "The source does not seem to back this key.",
    "several-keys": "This option may be right too.",
    "guessable": "The model was sure of the key without the source.",
    "unclear": "A student may not be able to tell what is meant.",
    "implausible-distractor": "Hardly anyone would pick this option.",
}
MODEL_CHECKS = tuple(_MESSAGES)

_SUPPORTED = 0.25  # The key's probability, as a share of the likeliest option's.
_WORDING_WEIGHT = 1.5  # How much a small model's answer is corrected by the source's own wording.
_SURE = 0.9
_SURE_FROM_OPTIONS = 0.5


@dataclass
class _Case:
    question: Question
    found: Found | None
    flags: list[Flag] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)

    @property
    def source(self) -> str:
        return self.found.excerpt if self.found else ""

    def record(self, rule: str, flagged: bool, option: int | None = None) -> None:
        self.checked.append(rule)
        if flagged and rule not in self.question.dismissed:
            self.flags.append(Flag(rule, _MESSAGES[rule], by="model", option=option))

    def result(self) -> Question:
        question = self.question
        kept = (flag for flag in question.flags if flag.by != "model" or flag.rule not in self.checked)
        checked = tuple(dict.fromkeys((*question.checked, *self.checked)))
        return replace(question, flags=(*kept, *self.flags), checked=checked)


def run_model_checks(
    questions: Sequence[Question],
    model: TestedModel,
    index: EvidenceIndex | None = None,
    *,
    rules: Collection[str] = MODEL_CHECKS,
) -> list[Question]:
    """Without an index, a question is judged by its own quote."""
    cases = [_Case(question, _evidence(question, index)) for question in questions]
    for code, group in _by_language(cases):
        allowed = [rule for rule in model.checks(code) if rule in rules]
        answerer, capable = model.answerer(code), model.abilities(code).reasons
        if "unsupported-key" in allowed:
            _check_support([case for case in group if case.found], answerer, capable)
        if "guessable" in allowed:
            _check_guessing(group, answerer, capable)
        for rule in filter(JUDGEMENTS.__contains__, allowed):
            _judge([case for case in group if not depends_on_order(case.question)], answerer, rule)
    return [case.result() for case in cases]


def _evidence(question: Question, index: EvidenceIndex | None) -> Found | None:
    quote = question.quote
    found = index.find(question, language_of(question)) if index else None
    if found and quote not in found.excerpt:
        return replace(found, excerpt=f"{quote} {found.excerpt}")
    return found or (Found(quote) if quote else None)


def _by_language(cases: list[_Case]) -> Iterator[tuple[str, list[_Case]]]:
    groups: dict[str, list[_Case]] = {}
    for case in cases:
        if can_be_asked(case.question):
            groups.setdefault(language_of(case.question).code, []).append(case)
    yield from groups.items()


def _check_support(cases: list[_Case], answerer: Answerer, capable: bool) -> None:
    answers = answerer.probabilities([Ask.of(case.question, case.source) for case in cases])
    for case, chances in zip(cases, answers, strict=True):
        if case.found and case.found.mentions and not capable:
            chances = _corrected(chances, case.found.mentions, case.question)
        key = max(case.question.key_indexes, key=chances.__getitem__)
        is_absent = bool(case.found and case.found.is_off_topic)
        case.record("unsupported-key", is_absent or chances[key] < _SUPPORTED * max(chances), key)


def _corrected(chances: list[float], mentions: Sequence[float], question: Question) -> list[float]:
    """An option that stands beside the stem's words in the source is likelier; under "not", less likely."""
    if depends_on_order(question):
        return chances
    is_negative = any(flag.rule == "negative-stem" for flag in find_flaws(replace(question, dismissed=())))
    weight = -_WORDING_WEIGHT if is_negative else _WORDING_WEIGHT
    return normalized(
        [
            math.log(chance + 1e-9) + weight * math.log(0.05 + mention / (max(mentions) or 1))
            for chance, mention in zip(chances, mentions, strict=True)
        ]
    )


def _check_guessing(cases: list[_Case], answerer: Answerer, capable: bool) -> None:
    unseen = _key_chances(cases, answerer, with_stem=True)
    sure = [case for case, chance in zip(cases, unseen, strict=True) if chance >= _SURE]
    if capable:  # It knows most school subjects, so only a key that stands out by itself counts.
        blind = _key_chances(sure, answerer, with_stem=False)
        sure = [case for case, chance in zip(sure, blind, strict=True) if chance >= _SURE_FROM_OPTIONS]
    guessed = set(map(id, sure))
    for case, chance in zip(cases, unseen, strict=True):
        case.question = replace(case.question, difficulty=round(1 - chance, 2))
        case.record("guessable", id(case) in guessed)


def _key_chances(cases: list[_Case], answerer: Answerer, with_stem: bool) -> list[float]:
    asks = [Ask.of(case.question if with_stem else replace(case.question, stem="?")) for case in cases]
    return [
        sum(chances[key] for key in case.question.key_indexes)
        for case, chances in zip(cases, answerer.probabilities(asks), strict=True)
    ]


def _judge(cases: list[_Case], answerer: Answerer, rule: str) -> None:
    suspicions = JUDGEMENTS[rule](
        answerer, [case.question for case in cases], [case.source for case in cases]
    )
    for case, suspicion in zip(cases, suspicions, strict=True):
        case.record(rule, suspicion.probability > FLAGGED_ABOVE, suspicion.option)
