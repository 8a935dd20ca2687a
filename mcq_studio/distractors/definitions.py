"""Find the sentences that define a term, by the patterns in the language's file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from mcq_studio.distractors.grammar import DANGLING_TAGS, TOKEN, Grammar
from mcq_studio.distractors.layout import section_of, topic
from mcq_studio.distractors.numbers import in_series
from mcq_studio.distractors.sentences import Sentence, last_phrase, noun_phrases, without_asides

_LONGEST_SENTENCE = 450
_FEWEST_WORDS = 4
_GENUS_WITHIN = 5
_NAMED_WITHIN = 6
_SURE = 0.7
_REMARK = 0.45
_ENOUGH_CLUES = 4
_MOST_REPEATS = 2  # A label that heads more items, as "Note" does, names no term.
_NOUN_SHAPES = ("noun", "nouns")
_RUN_ON = re.compile(r"[^VXR]{3,}?(?=,?CS{0,2}V)")
_RESTRICTED = re.compile(r"N.*[RV]")
_GENITIVE_CHAIN = re.compile(r"[NG]GG$")  # What follows it may describe any of its nouns.
_QUOTES = '"“”„«»'
_LABEL = re.compile(r"([^:()]{2,50}?)(?: \([^()]*\))?: ")
_ALIAS = re.compile(r" ?\(([^()]+)\)")


@dataclass(frozen=True)
class Definition:
    term: str  # In its dictionary form, without an article.
    article: str
    aliases: tuple[tuple[str, ...], ...]
    description: str
    genus: str  # The kind of thing that the description calls it, as a base form; "" if it does not say.
    shape: str  # Descriptions of one shape can stand side by side as options.
    confidence: float  # That the sentence sets the term apart from others, and does not just mention it.
    ask_term: str  # A question whose answer is the term, with "{description}" still to fill in.
    ask_name: str  # The same, for a term that is a proper name.
    ask_description: str  # One whose answer is the description, with "{term}" still to fill in; or "".
    continues: bool = False  # The term stands in the sentence before, as the label of their list item.

    @property
    def is_sure(self) -> bool:
        return self.confidence >= _SURE


def find_definitions(sentences: Sequence[Sentence], grammar: Grammar) -> dict[Sentence, Definition]:
    found = {
        sentence: each
        for before, sentence in pairwise([None, *sentences])
        if sentence and (each := _find(sentence, before, grammar))
    }
    labelled = {
        (each.term, each.description)
        for each in found.values()
        if each.shape == "label" and not each.continues
    }
    labels = Counter(term for term, _ in labelled)
    return {sentence: each for sentence, each in found.items() if labels[each.term] <= _MOST_REPEATS}


def matched_term(found: re.Match[str], grammar: Grammar) -> str:
    """A pattern marks either the term itself, or the text that ends with it."""
    return found["term"] if "term" in found.re.groupindex else last_phrase(found["before"], grammar)


def _find(sentence: Sentence, before: Sentence | None, grammar: Grammar) -> Definition | None:
    if len(sentence.text) > _LONGEST_SENTENCE or (
        sentence.tokens[0].islower() and sentence.block.kind != "item"
    ):
        return None
    text = grammar.without_opener(" ".join(sentence.text.split()))
    for pattern, rule in _patterns(grammar):
        subject = _as_read(text, sentence, before, rule.get("where", ""), grammar)
        found = pattern.search(subject) if rule.get("where") == "anywhere" else pattern.match(subject)
        if found and (definition := _definition(found, rule, grammar)):
            return definition
    return None


def _as_read(text: str, sentence: Sentence, before: Sentence | None, where: str, grammar: Grammar) -> str:
    """The text that a rule sees; "" where it does not apply."""
    if where == "block-start":
        return text if sentence.opens_block and sentence.block.kind != "note" else ""
    if where == "after-label":  # The second sentence of "Label: …" goes on describing the label.
        is_second = before and before.opens_block and before.block is sentence.block
        name = _LABEL.match(before.text) if before and is_second else None
        return f"{name[1]}: {text}" if name else ""
    if where == "section-start":  # An article's first sentence describes its title, whatever names it lists.
        is_first = not before or section_of(before) != section_of(sentence)
        title = topic(sentence.passage.section, grammar) if is_first else ""
        is_named = title and set(grammar.key(title)) <= set(sentence.bases[:_NAMED_WITHIN])
        return f"{title}: {without_asides(text)}" if is_named else ""
    if where == "slide-start":  # A line with no full stop, right under the title, describes that title.
        is_first = sentence.block is sentence.passage.blocks[0] and sentence.text == sentence.block.text
        title = topic(sentence.passage.section, grammar) if is_first and text[-1].isalpha() else ""
        return f"{title.rpartition(': ')[2]}: {text}" if title else ""
    return text


def _definition(found: re.Match[str], rule: dict[str, Any], grammar: Grammar) -> Definition | None:
    parts = found.groupdict("")
    written = matched_term(found, grammar).strip(_QUOTES)
    term = grammar.bare(written).strip(_QUOTES)
    description = without_asides(" " + rule.get("describe", "{description}").format_map(parts)).strip(
        " .,;:،؛–—-"
    )
    if rule["shape"] == "label":
        description = _without_restated(term, description, grammar)
    elif rule["shape"] in _NOUN_SHAPES:
        description = _without_run_on(description, grammar)
    if rule.get("inflected"):
        description = grammar.dictionary_form(description)
    tokens = TOKEN.findall(description)
    tags = grammar.tags(tokens)
    if (
        not grammar.is_term(term)
        or grammar.is_filler(term)
        or (
            "before" in parts
            and _GENITIVE_CHAIN.search(grammar.tags(term.split()))
            and grammar.has_dictionary
        )
        or (written == term and grammar.tag(term) == "A" and " " not in term and grammar.data.get("articles"))
        or not _is_description(description, tags, rule, grammar)
    ):
        return None
    genus = _genus(tokens, tags, grammar)
    is_remark = _is_remark(term, description, tags, genus, rule, grammar)
    aside = _ALIAS.match(found.string, found.end("term" if "term" in parts else "before"))
    parts |= {"description": "{description}", "term": "{term}"}
    return Definition(
        term=grammar.dictionary_form(term),
        article=written.removesuffix(grammar.bare(written)).strip().lower(),
        aliases=tuple(grammar.key(name) for name in aside[1].split(",")) if aside else (),
        description=description,
        genus=genus,
        shape=rule["shape"],
        confidence=rule.get("confidence", 1.0) * (_REMARK if is_remark else 1),
        ask_term=rule["ask_term"].format_map(parts),
        ask_name=rule.get("ask_name", rule["ask_term"]).format_map(parts),
        ask_description=rule.get("ask_description", "").format_map(parts),
        continues=rule.get("where") == "after-label",
    )


def _is_remark(
    term: str, description: str, tags: str, genus: str, rule: dict[str, Any], grammar: Grammar
) -> bool:
    """Whether other things fit the description too, as they do "a gas at room temperature"."""
    if grammar.rule("remark").search(description):
        return True
    if rule["shape"] == "label":
        return False
    if genus in grammar.word_set("fillers"):  # "Osmosis is a problem…"
        return True
    if not rule.get("copula") or not grammar.rule("indefinite").match(description):
        return False
    is_substance = rule["shape"] == "noun" and grammar.sorts.get(genus) == "substance"
    if _RESTRICTED.search(tags):
        return is_substance and in_series(term, grammar)  # One element among many like it.
    clues = grammar.content_words(description) - grammar.content_words(term) - grammar.vague
    return len(clues) < _ENOUGH_CLUES + is_substance or in_series(term, grammar)


def _without_run_on(description: str, grammar: Grammar) -> str:
    """In "a soft metal and melts easily", the second half belongs to the sentence's subject."""
    tokens = list(TOKEN.finditer(description))
    found = _RUN_ON.match("".join(grammar.tag(token[0]) for token in tokens))
    return description[: tokens[found.end() - 1].end()] if found else description


def _without_restated(term: str, description: str, grammar: Grammar) -> str:
    """ "Lever: a lever turns about a point" would give its term away."""
    spelled_out, _, rest = description.partition(", ")
    if rest and term.isupper() and "".join(word[0] for word in spelled_out.split()) == term:
        return rest
    found = re.match(rf"{re.escape(term)}(?:, [^,]+,)? (?=\w)", grammar.bare(description), re.IGNORECASE)
    rest = found.string[found.end() :] if found else ""
    return rest if grammar.tags_of(rest)[:2].count("V") else description


def _is_description(description: str, tags: str, rule: dict[str, Any], grammar: Grammar) -> bool:
    if len(description.split()) < _FEWEST_WORDS or not re.match(rule.get("tags", ""), tags):
        return False
    numbers = {form.number for form in grammar.forms(description) if form.case == "nom"}
    if "number" in rule and numbers != {rule["number"]}:
        return False
    if len(grammar.content_words(description) - grammar.word_set("pointers")) < 2:
        return False
    is_cut = (
        sum(map(description.count, _QUOTES)) % 2
        or tags.count("(") != tags.count(")")
        or tags[-1] in DANGLING_TAGS
    )
    return not is_cut and not grammar.rule("no_description").search(description)


def _genus(tokens: list[str], tags: str, grammar: Grammar) -> str:
    for start, end in noun_phrases(tags, grammar):
        if start > _GENUS_WITHIN or "V" in tags[1:start]:
            break
        words = tuple(map(grammar.base, tokens[start:end]))
        if (head := grammar.head(words)) not in grammar.word_set("classifiers"):
            return head
    return ""


@cache
def _patterns(grammar: Grammar) -> list[tuple[re.Pattern[str], dict[str, Any]]]:
    """A rule without questions of its own has those of its shape."""
    questions = grammar.data.get("questions", {})
    rules = [questions.get(rule["shape"], {}) | rule for rule in grammar.data.get("definitions", ())]
    return [(grammar.pattern(rule["pattern"]), rule) for rule in rules]
