"""Flaws in the wording and shape of the options."""

import re
from collections.abc import Iterator
from statistics import fmean

from mcq_studio.quality.option_order import LABEL_SERIES, ROMAN
from mcq_studio.quality.rules.item import Finding, Item, masked

_STATEMENT_LABEL = re.compile(r"(?<![^\s(\[:?])(\w{1,4}) ?[.):\]-](?!\d)")
_SENTENCE_WORDS = 3


def of_the_above(item: Item) -> Iterator[Finding]:
    for index, kind in enumerate(item.catch_alls):
        if kind in ("all", "none") and not _is_a_quantity(item, index):
            yield Finding(f"{kind}-of-the-above", index, item.whole_option(index))


def _is_a_quantity(item: Item, index: int) -> bool:
    """A bare "none" or "all" answers "how many?", and is a value in code, unless it closes the list."""
    text = item.texts[index]
    if len(text.split()) > 3 or item.phrases("option_references").search(text):
        return False
    is_early_word = len(text.split()) == 1 and index < len(item.texts) - 2
    return is_early_word or bool(item.phrases("amount_questions").search(item.stem))


def combined_options(item: Item) -> Iterator[Finding]:
    for index in range(len(item.texts)):
        if (
            item.catch_alls[index] == "both"
            or index in item.naming_others
            or _names_statements(item, index)
            or _joins_other_options(item, index)
        ):
            yield Finding("combined-options", index, item.whole_option(index))
            return


def _names_statements(item: Item, index: int) -> bool:
    """True for "I and III" under a stem that lists statements, unless the task is to put them in order."""
    labels = set(item.labels[index])
    if len(labels) < 2 or all(set(other) == labels for other in item.labels if other):
        return False
    bare = " ".join(text for text, found in zip(item.texts, item.labels, strict=True) if found)
    if item.phrases("both").search(bare) or item.phrases("limiters").search(
        bare
    ):  # "A only", "both A and B".
        return True
    listed = set(_STATEMENT_LABEL.findall(item.stem))
    if any(labels <= set(series) and set(series[:2]) <= listed for series in LABEL_SERIES):
        return True
    # The list may be in a picture, but Roman numerals from I up are rarely anything else.
    used = {label for other in item.labels for label in other}
    return used == set(ROMAN[: len(used)]) and sum(map(bool, item.labels)) > 2


def _joins_other_options(item: Item, index: int) -> bool:
    """True for "both light and heat" beside "light" and "heat"."""
    text, stems, conjunctions = item.texts[index], item.option_stems[index], item.phrases("conjunctions")
    if len(stems) < 2 or not conjunctions.search(text):
        return False
    subsets = {frozenset(other) for other in item.option_stems if other and other < stems}
    if len(subsets) >= 3 and set().union(*subsets) == stems:  # Three pairs, and then all three.
        return True
    singles = (other for other in item.answers if not conjunctions.search(item.texts[other]))
    others = [item.option_stems[other] for other in singles]
    parts = [other for other in others if other and other < stems]
    has_two_parts = any(not (one <= other or other <= one) for one in parts for other in parts)
    if has_two_parts and not stems.difference(*parts):
        return True
    is_announced = item.phrases("both").match(text.lstrip())
    touched = {frozenset(other & stems) for other in others if other & stems and not stems <= other}
    return bool(is_announced) and len(touched) > 1 and len(stems.difference(*others)) <= 1


def option_lengths(item: Item) -> Iterator[Finding]:
    lengths = {index: len(" ".join(item.texts[index].split())) for index in item.answers}
    if len(lengths) < 2:
        return
    longest = max(lengths, key=lengths.__getitem__)
    length, rest = lengths.pop(longest), list(lengths.values())
    words = len(item.texts[longest].split())
    if longest == item.key and _stands_out(length, words, rest):
        yield Finding("long-key", longest, item.whole_option(longest))
    elif (length >= 3 * min(rest) and length - min(rest) >= 35) or (
        length >= 2 * max(rest) and length - max(rest) >= 20
    ):
        yield Finding("uneven-options", longest, item.whole_option(longest))


def _stands_out(length: int, words: int, rest: list[int]) -> bool:
    """The eye needs both a ratio and a margin. A long term among short terms is not more detailed."""
    margin = length - max(rest)
    if words <= 3:
        return words == 3 and margin >= 12 and length >= 1.8 * max(rest)
    return margin >= 10 and (
        length >= 1.35 * max(rest) or (length >= 1.2 * max(rest) and length >= 1.6 * fmean(rest))
    )


def absolute_term(item: Item) -> Iterator[Finding]:
    """Unlike "always", "all" and "only" have plain uses too, so they count in false claims alone."""
    found = _terms(item, "absolutes", "not_absolutes")
    for index, term in _terms(item, "limiters", "not_absolutes").items():
        keys = (item.texts[key] for key in item.question.key_indexes if key in item.answers)
        is_claim = len(item.texts[index].split()) >= _SENTENCE_WORDS and not item.labels[index]
        if is_claim and not any(term[0] in item.phrases("limiters").findall(key) for key in keys):
            found.setdefault(index, term)
    if not _is_a_scale(item, found):
        for index, term in sorted(found.items()):
            yield Finding("absolute-term", index, term.span())


def vague_term(item: Item) -> Iterator[Finding]:
    found = _terms(item, "vague_terms", "not_vague")
    if not _is_a_scale(item, found):
        for index, term in found.items():
            yield Finding("vague-term", index, term.span())


def _terms(item: Item, name: str, idioms: str) -> dict[int, re.Match[str]]:
    """The first such term in each option, apart from idioms."""
    found = {}
    for index in item.answers:
        if item.phrases(name).search(item.texts[index]):
            text = masked(item.phrases(idioms), item.texts[index])
            if term := item.phrases(name).search(text):
                found[index] = term
    return found


def _is_a_scale(item: Item, found: dict[int, re.Match[str]]) -> bool:
    """Where every option has the term, or the terms are the options ("always", "never"), none stands out."""
    is_bare = all(len(item.texts[index].split()) <= 2 for index in found)
    return len(found) == len(item.answers) or (is_bare and len(found) > 1)


def throwaway_option(item: Item) -> Iterator[Finding]:
    for index, text in enumerate(item.texts):
        if not text.strip():
            yield Finding("implausible-distractor", index, message="empty-option")
        elif index in item.distractors and item.phrases("throwaways").fullmatch(text.strip(" .!?")):
            yield Finding("implausible-distractor", index, item.whole_option(index))
