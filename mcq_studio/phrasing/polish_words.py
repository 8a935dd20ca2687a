"""What the Polish rules need to know of a word in a label."""

from itertools import takewhile
from typing import Any

from mcq_studio.languages import get_language
from mcq_studio.languages.polish_forms import ADJECTIVES, NOUNS, Reading
from mcq_studio.languages.polish_nouns import ends_phrase, everyday_readings

_VERB_FORMS = ("fin", "bedzie", "praet", "cond", "imps", "winien", "pred", "impt", "inf")


def polish_wording() -> dict[str, Any]:
    return get_language("pl").section("phrasing")


def main_clause(tokens: list[str]) -> list[str]:
    return list(takewhile(lambda token: not ends_phrase(token), tokens))


def verb_reading(token: str, *, opens_label: bool = False) -> Reading | None:
    """The token as a verb, unless it is likelier a noun: "zakup" is a purchase before it is "buy!"."""
    found = everyday_readings(token)
    verbs = sorted((each for each in found if each.part in _VERB_FORMS), key=_verb_rank)
    if verbs and verbs[0].lemma in polish_wording()["always_verbs"]:
        return verbs[0]
    rivals = [each for each in found if each.part in NOUNS | ADJECTIVES | {"prep", "num", "conj", "ppron12"}]
    if opens_label:  # A label opens in the nominative, so "ustaw" is "set!" there and not "of laws".
        rivals = [each for each in rivals if each.has("nom") or each.part not in NOUNS | ADJECTIVES]
    return verbs[0] if verbs and not rivals else None


def opening_imperative(tokens: list[str]) -> int | None:
    """The position of the imperative that opens the label, perhaps after "nie" or an adverb."""
    for position, token in enumerate(tokens[:2]):
        verb = verb_reading(token, opens_label=True)
        if verb:
            return position if verb.part == "impt" else None
        if not is_adverb(token):
            break
    return None


def is_adverb(token: str) -> bool:
    parts = {reading.part for reading in everyday_readings(token)}
    return token.strip() in polish_wording()["particles"] or ("adv" in parts and parts <= {"adv", "part"})


def _verb_rank(verb: Reading) -> tuple[int, ...]:
    # Verbs in "-eć" mostly take no object, so "zleć" is from "zlecić" and not "zlecieć".
    always = verb.lemma in polish_wording()["always_verbs"]
    return not always, _VERB_FORMS.index(verb.part), verb.lemma.endswith("eć")
