"""Polish requests: "Podaj proszę" and its like take the accusative, "Ile wynosi" the nominative."""

import re

from mcq_studio.languages import get_language
from mcq_studio.languages.polish_forms import NOUNS, readings
from mcq_studio.languages.polish_nouns import Head, find_heads, inflect_phrase, is_a, is_plural, tokenize
from mcq_studio.phrasing.labels import Label, lower_first
from mcq_studio.phrasing.polish_words import main_clause, opening_imperative, polish_wording, verb_reading
from mcq_studio.phrasing.polish_yes_no import yes_no_question


def polish_question(label: Label, kind: str) -> str | None:
    """None where the label is no phrase that these rules know, and a wording without inflection must do."""
    text = _lower_first(label.text)
    tokens = tokenize(text)
    if kind == "yes-no" or tokens[0] == polish_wording()["whether"]:
        return yes_no_question(tokens)
    if opening_imperative(tokens) == 0:
        return _polite_order(tokens, kind)
    if any(verb_reading(token) for token in main_clause(tokens)):
        return yes_no_question(tokens) if label.asks else None
    heads = find_heads(tokens)
    if _is_quantity(tokens, heads, kind):
        template = polish_wording()["inflected"]["amounts" if is_plural(tokens, heads) else "amount"]
        return template.format(label=text)
    # A phrase that opens with an abbreviation or a number reads the same in the accusative.
    unchanged = not readings(tokens[0]) or is_a(tokens[0], "num")
    accusative = inflect_phrase(text, "acc") or (text if unchanged else None)
    return accusative and _request(accusative, "text" if kind == "amount" else kind)


def _lower_first(text: str) -> str:
    first, second, *_ = [*text.split(), ""]
    only_a_name = bool(readings(first)) and readings(first)[0].proper
    opens_a_name = second.istitle() and is_a(second, "adj")  # "Urząd Skarbowy"
    return text if only_a_name or opens_a_name else lower_first(text, get_language("pl"))


def _is_quantity(tokens: list[str], heads: list[Head], kind: str) -> bool:
    wording = polish_wording()
    if re.search(wording["no_amount_after_all"], "".join(tokens)):
        return False
    nouns = {head.noun.lemma for head in heads} or {tokens[0].lower()}
    if kind == "amount":
        people = any(head.gender == "m1" and head.noun.part in NOUNS for head in heads)
        return not people and not is_a(tokens[0], "prep") and nouns.isdisjoint(wording["not_quantities"])
    return kind == "text" and nouns.issubset(wording["quantities"])


def _polite_order(tokens: list[str], kind: str) -> str:
    please = polish_wording()["please"]
    verb, *rest = (token for token in tokens if token.strip() != please)
    if rest and polish_wording()["inflected"][kind].lower().startswith(f"{verb} "):
        return _request("".join(rest).strip(), kind)
    if rest[:1] == [" się"]:
        verb += rest.pop(0)
    return f"{verb} {please}{''.join(rest)}."


def _request(accusative: str, kind: str) -> str:
    wording = polish_wording()
    template = wording["inflected"][kind]
    said_already = wording["ending_said_already"].get(kind)
    if said_already and re.search(said_already, accusative):
        template = template.partition("{label}")[0] + "{label}."
    return template.format(label=accusative)
