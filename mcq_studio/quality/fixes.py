"""One-click fixes. A fix is offered only where it cannot change which answer is right."""

from collections.abc import Callable
from dataclasses import replace

from mcq_studio.errors import StudioError
from mcq_studio.quality.rules import RULES
from mcq_studio.quality.rules.item import Finding, Item
from mcq_studio.quality.rules.numbers import option_values
from mcq_studio.question import Flag, Option, Question

_FEWEST_LEFT = 3

Fix = Callable[[Item, Finding], Question | None]


def apply_fix(question: Question, flag: Flag) -> Question:
    """The question with the flag's fix applied. The caller renews its flags."""
    item = Item(question)
    # Finding the flaw again keeps a flag from before an edit from changing the wrong words.
    for finding in (finding for rule in RULES for finding in rule(item)):
        if (finding.rule, finding.option) == (flag.rule, flag.option) and (
            name := available_fix(item, finding)
        ):
            fixed = _FIXES[finding.rule][name](item, finding)
            if fixed:
                return replace(fixed, flags=tuple(other for other in question.flags if other != flag))
    raise StudioError("This flag has no automatic fix for the question as it now stands.")


def available_fix(item: Item, finding: Finding) -> str:
    """The name of the first fix that is safe here, or ""."""
    return next((name for name, fix in _FIXES.get(finding.rule, {}).items() if fix(item, finding)), "")


def _sort_numbers(item: Item, _: Finding) -> Question | None:
    if item.naming_others or _has_typed_labels(item):
        return None
    values, options = option_values(item), item.question.options
    order = [*sorted(values, key=values.__getitem__), *(i for i in range(len(options)) if i not in values)]
    return replace(item.question, options=tuple(options[index] for index in order), shuffle=False)


def _use_spare(item: Item, finding: Finding) -> Question | None:
    question, spare = item.question, _first_spare(item)
    if not spare or not _is_free_distractor(item, finding):
        return None
    options = tuple(Option(spare) if i == finding.option else each for i, each in enumerate(question.options))
    return replace(question, options=options, spares=tuple(each for each in question.spares if each != spare))


def _add_spare(item: Item, _: Finding) -> Question | None:
    question, spare = item.question, _first_spare(item)
    if not spare or any(item.catch_alls):
        return None
    spares = tuple(each for each in question.spares if each != spare)
    return replace(question, options=(*question.options, Option(spare)), spares=spares)


def _remove_option(item: Item, finding: Finding) -> Question | None:
    options = tuple(each for index, each in enumerate(item.question.options) if index != finding.option)
    if len(options) < _FEWEST_LEFT or not _is_free_distractor(item, finding):
        return None
    return replace(item.question, options=options)


def _capitalize(item: Item, finding: Finding) -> Question | None:
    stem, (start, end) = item.question.stem, finding.span or (0, 0)
    stressed = stem[:start] + stem[start:end].upper() + stem[end:]
    return replace(item.question, stem=stressed) if stressed != stem else None


def _drop_reference(item: Item, finding: Finding) -> Question | None:
    """Only an aside that commas set off, such as "According to the text, ...", can go without harm."""
    stem, (start, end) = item.question.stem, finding.span or (0, 0)
    if not item.phrases("text_asides").fullmatch(item.stem, start, end):
        return None
    before, after = stem[:start].rstrip(), stem[end:].lstrip()
    if before in ("", "¿") and after.startswith((",", "،")):
        rest = before + after[1:].lstrip()
        return replace(item.question, stem=_with_capital(rest))
    if before.endswith((",", "،")) and after.startswith((",", "،", "?", "؟")):
        return replace(item.question, stem=before[:-1] + after.lstrip(",،"))
    return None


def _with_capital(text: str) -> str:
    start = len(text) - len(text.lstrip("¿¡"))
    is_plain_word = text[start:].partition(" ")[0].islower()  # Not "pH" or "mRNA".
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :] if is_plain_word else text


def _first_spare(item: Item) -> str:
    fold = item.language.fold
    used = {fold(option.text) for option in item.question.options}
    return next((spare for spare in item.question.spares if fold(spare) not in used), "")


def _is_free_distractor(item: Item, finding: Finding) -> bool:
    """It earns no points, and no other option's truth or label depends on it."""
    if finding.option is None or item.naming_others or _has_typed_labels(item):
        return False
    options = item.question.options
    option = options[finding.option]
    key_speaks_of_it = any(item.catch_alls[index] for index in item.question.key_indexes)
    return not option.correct and (option.weight or 0) <= 0 and not key_speaks_of_it


def _has_typed_labels(item: Item) -> bool:
    pairs = zip(item.texts, item.question.options, strict=True)
    return any(text[:1] == " " and option.text[:1].strip() for text, option in pairs)


_SWAP: dict[str, Fix] = {"use-spare": _use_spare}
_SWAP_OR_REMOVE: dict[str, Fix] = {**_SWAP, "remove-option": _remove_option}
# For each rule, its fixes by the name of their label, best first.
_FIXES: dict[str, dict[str, Fix]] = {
    "absolute-term": _SWAP,
    "all-of-the-above": _SWAP_OR_REMOVE,
    "duplicate-option": _SWAP_OR_REMOVE,
    "implausible-distractor": _SWAP_OR_REMOVE,
    "logical-cue": _SWAP,
    "negative-stem": {"capitalize": _capitalize},
    "none-of-the-above": _SWAP_OR_REMOVE,
    "refers-to-text": {"drop-reference": _drop_reference},
    "several-keys": _SWAP_OR_REMOVE,
    "too-few-options": {"add-spare": _add_spare},
    "unordered-numbers": {"sort-numbers": _sort_numbers},
    "vague-term": _SWAP,
}
