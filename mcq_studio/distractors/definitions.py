"""Find the sentences that define a term, by the patterns in the language's file."""

import re
from dataclasses import dataclass
from functools import cache

from mcq_studio.distractors.grammar import TOKEN, Grammar
from mcq_studio.distractors.sentences import Sentence, noun_phrases, without_asides

_LONGEST_SENTENCE = 450
_FEWEST_WORDS = 4
_GENUS_WITHIN = 3
_EDGES = ' .,;:،؛"“”„«»'


@dataclass(frozen=True)
class Definition:
    term: str  # In its dictionary form, without an article.
    article: str
    description: str
    genus: str  # The kind of thing that the description calls it, as a base form; "" if it does not say.
    shape: str  # Descriptions of one shape can stand side by side as options.
    ask_term: str  # A question whose answer is the term, with "{description}" still to fill in.
    ask_description: str  # One whose answer is the description, with "{term}" still to fill in; or "".


def find_definition(sentence: Sentence, grammar: Grammar) -> Definition | None:
    if len(sentence.text) > _LONGEST_SENTENCE:
        return None
    text = grammar.without_opener(" ".join(sentence.text.split()))
    for pattern, rule in _patterns(grammar):
        if rule.get("opens_block") and not sentence.opens_block:
            continue
        found = pattern.match(text)
        if found and (definition := _definition(found.groupdict(""), rule, grammar)):
            return definition
    return None


def _definition(parts: dict[str, str], rule: dict[str, str], grammar: Grammar) -> Definition | None:
    written = parts["term"].strip(_EDGES)
    description = without_asides(f" {parts['description']}").strip(_EDGES.replace("»", "").replace("«", ""))
    tokens = TOKEN.findall(description)
    tags = grammar.tags(tokens)
    if (
        not grammar.is_term(written)
        or len(tokens) < _FEWEST_WORDS
        or not re.match(rule.get("tags", ""), tags)
    ):
        return None
    term = grammar.bare(written)
    if grammar.head(grammar.key(term)) in grammar.word_set("never_defined"):
        return None
    parts |= {"description": "{description}", "term": "{term}"}
    return Definition(
        term=term if rule.get("keeps_case") else grammar.dictionary_form(term),
        article=written.removesuffix(term).strip().lower(),
        description=description,
        genus=_genus(tokens, tags, grammar) if rule["shape"] == "noun" else "",
        shape=rule["shape"],
        ask_term=rule["ask_term"].format_map(parts),
        ask_description=rule.get("ask_description", "").format_map(parts),
    )


def _genus(tokens: list[str], tags: str, grammar: Grammar) -> str:
    for start, end in noun_phrases(tags, grammar)[:1]:
        if start <= _GENUS_WITHIN:
            return grammar.head(tuple(map(grammar.base, tokens[start:end])))
    return ""


@cache
def _patterns(grammar: Grammar) -> list[tuple[re.Pattern[str], dict[str, str]]]:
    return [(grammar.pattern(rule["pattern"]), rule) for rule in grammar.data.get("definitions", ())]
