"""Cues that lead a test-wise student to the key."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from mcq_studio.languages import Language
from mcq_studio.languages.language import WORD
from mcq_studio.quality.rules.item import GAP_MARK, Finding, Item

_PART_BREAK = re.compile(r"[,;]\s|[/;]")
_SHORTEST_ECHO = 4
_SAME_ROOT = 5


def word_echo(item: Item) -> Iterator[Finding]:
    """No cue where a distractor echoes the stem too, with this word or another."""
    if item.key is None or len(item.distractors) < 2 or not item.language.supported:
        return
    asked = item.topic_stems(item.stem)
    echoes = asked & item.option_stems[item.key]
    if not echoes:
        return
    rivals = set().union(*(item.option_stems[index] for index in item.distractors))
    if {stem[:_SAME_ROOT] for stem in asked} & {stem[:_SAME_ROOT] for stem in rivals}:
        return
    rival_text = " ".join(item.texts[index] for index in item.distractors)
    for word in WORD.finditer(item.question.options[item.key].text):
        stem = item.language.stem(word[0])
        if stem in echoes and len(word[0]) >= _SHORTEST_ECHO and word[0].isalpha() and stem not in rival_text:
            yield Finding("word-echo", item.key, word.span())
            return


def grammar_cue(item: Item) -> Iterator[Finding]:
    """The words round the gap, or at the end of the stem, agree with some options only."""
    stem = GAP_MARK.sub("_", item.stem, count=1)
    gap = GAP_MARK.search(item.stem)
    if not gap and not stem.rstrip().endswith("?"):
        stem = stem.rstrip(" .:…\n") + " _"
    for context, fit, misfit in _agreements(item.language):
        cue = context.search(stem)
        if not cue:
            continue
        shift = len(gap[0]) - 1 if gap and cue.start(1) > gap.start() else 0
        start, end = cue.start(1) + shift, cue.end(1) + shift
        if start and item.question.stem[start:end].isupper():
            continue  # A name, as in "vitamin A".
        texts = {index: item.texts[index].strip(" .") for index in item.answers}
        misfits = [index for index, text in texts.items() if misfit.match(text) and not fit.match(text)]
        if misfits and any(fit.match(text) for text in texts.values()):
            yield Finding("grammar-cue", span=(start, end))
            return


@cache
def _agreements(language: Language) -> list[tuple[re.Pattern[str], ...]]:
    rules = language.section("flaws").get("agreement", ())
    return [tuple(re.compile(rule[part]) for part in ("stem", "fits", "misfits")) for rule in rules]


def convergence(item: Item) -> Iterator[Finding]:
    """Counting how often each part of the options recurs leads to the key, and to the key alone."""
    if item.key is None or len(item.answers) < 3:
        return
    parts = {index: _parts(item, index) for index in item.answers}
    if len(parts[item.key]) < 2 or sum(len(each) > 1 for each in parts.values()) < 3:
        return
    counts = Counter(part for each in parts.values() for part in each)
    votes = {index: sum(counts[part] for part in each) / len(each) for index, each in parts.items() if each}
    key_votes = votes.pop(item.key)
    if key_votes > max(votes.values()) and all(counts[part] > 1 for part in parts[item.key]):
        yield Finding("convergence", item.key, item.whole_option(item.key))


def _parts(item: Item, index: int) -> set[str]:
    """The members of a list. Between semicolons they fill different gaps, so their place counts."""
    text = item.texts[index].strip(" .")
    if ";" in text:
        return {f"{place} {part.strip()}" for place, part in enumerate(text.split(";"))}
    pieces = _PART_BREAK.split(item.phrases("conjunctions").sub(";", text))
    return {piece.strip() for piece in pieces if piece.strip()}


def logical_cue(item: Item) -> Iterator[Finding]:
    """One pair of opposites among unrelated options: the key is nearly always one of the two."""
    if item.key is None or len(item.answers) < 4:
        return
    words = {index: set(item.language.words(item.texts[index])) for index in item.answers}
    pairs = [pair for pair in combinations(words, 2) if _are_opposites(item, words[pair[0]], words[pair[1]])]
    if len(pairs) != 1 or item.key not in pairs[0]:
        return
    one, other = pairs[0]
    rest = [item.option_stems[index] for index in item.answers if index not in pairs[0]]
    shared = item.option_stems[one] & item.option_stems[other]
    # "Rises", "falls" and "stays the same" make a scale, and two more like options make a second pair.
    is_balanced = any(shared <= stems for stems in rest) or any(a & b for a, b in combinations(rest, 2))
    if shared and not is_balanced:
        twin = other if one == item.key else one
        yield Finding("logical-cue", twin, item.whole_option(twin))


def _are_opposites(item: Item, one: set[str], other: set[str]) -> bool:
    difference = one ^ other
    if not 0 < len(difference) <= 4:
        return False
    stem = item.language.stem
    topics = {stem(word) for word in one - other} ^ {stem(word) for word in other - one}
    if frozenset(topics) in _opposites(item.language):
        return True
    negators = difference & item.word_list("negators")
    return bool(negators) and topics <= {
        stem(word) for word in difference & item.language.stop_words | negators
    }


@cache
def _opposites(language: Language) -> set[frozenset[str]]:
    pairs = language.section("flaws").get("opposites", "").split()
    return {frozenset(map(language.stem, pair.split("/"))) for pair in pairs}
