"""Polish questions with "Czy". The label's own verb is used if it has one; otherwise "być" or "zostać"."""

import re

from mcq_studio.languages.polish_forms import ADJECTIVES, NOUNS, Reading, infinitive, inflect
from mcq_studio.languages.polish_nouns import (
    Head,
    agreeing_adjective,
    everyday_readings,
    find_heads,
    is_a,
    is_coordinator,
    is_plural,
    modifies_complement,
)
from mcq_studio.phrasing.polish_words import (
    is_adverb,
    main_clause,
    opening_imperative,
    polish_wording,
    verb_reading,
)


def yes_no_question(tokens: list[str]) -> str | None:
    wording = polish_wording()
    if tokens[0] == wording["whether"]:
        tokens = tokens[1:]
    if not tokens:
        return None
    # With a space before every word, words can change places.
    clause = _clause([f" {tokens[0].strip()}", *tokens[1:]])
    return wording["inflected"]["yes-no"].format(label="".join(clause).strip())


def _clause(tokens: list[str]) -> list[str]:
    if (start := opening_imperative(tokens)) is not None:
        return _with_infinitives(tokens, start)
    verbs = (verb_reading(token, opens_label=not place) for place, token in enumerate(main_clause(tokens)))
    verb = next((each for each in verbs if each and each.part != "impt"), None)
    if verb:
        return [_addressed(token) for token in tokens] if verb.has("pri") else tokens
    return tokens if tokens[0].strip() in polish_wording()["stand_for_a_verb"] else _with_copula(tokens)


def _with_infinitives(tokens: list[str], start: int) -> list[str]:
    changed = list(tokens)
    for position, token in enumerate(tokens):
        if position == start or is_coordinator(tokens[position - 1]):
            verb = verb_reading(token, opens_label=True)
            if verb and verb.part == "impt":
                changed[position] = f" {infinitive(verb) or verb.word}"
    return [_in_second_person(token) for token in changed]


def _addressed(token: str) -> str:
    """A word of the respondent's own statement, as it is put to her: "akceptuję" is "akceptujesz"."""
    verb = verb_reading(token)
    if verb and verb.has("pri"):
        return token.replace(verb.word, inflect(verb, "sec") or verb.word)
    return _in_second_person(token)


def _in_second_person(token: str) -> str:
    forms = polish_wording()["second_person"]
    return re.sub(r"\w+", lambda word: forms.get(word[0], word[0]), token)


def _with_copula(tokens: list[str]) -> list[str]:
    heads = find_heads(main_clause(tokens))
    subject = heads[0] if heads else None
    later = next(filter(None, (_later_predicate(tokens, head, len(heads) > 1) for head in heads)), None)
    if subject and not later and (fronted := _fronted_predicate(tokens, subject)):
        return fronted
    position, adjective = later or _plain_predicate(tokens, subject)
    while position > 0 and is_adverb(tokens[position - 1]) and tokens[position - 1] != " nie":
        position -= 1
    if position == 0 and tokens[0] == " nie":
        position = 1
    return [*tokens[:position], _copula(adjective, is_plural(tokens, heads)), *tokens[position:]]


def _fronted_predicate(tokens: list[str], subject: Head) -> list[str] | None:
    """The clause for a label that opens with its predicate: "wymagana zaliczka", "zgodne z umową"."""
    position = min(subject.words)
    adjective = agreeing_adjective(tokens[position], "nom", subject.number, subject.gender)
    if not adjective or not _is_predicative(adjective):
        return None
    if subject.noun.part in ADJECTIVES or subject.position == position:  # No subject at all: "zatwierdzone".
        adjective = agreeing_adjective(tokens[position], "nom", "sg", "n") or adjective
        return [_copula(adjective, plural=False), *tokens]
    copula = _copula(adjective, subject.number == "pl")
    predicate, rest = tokens[: position + 1], tokens[position + 1 :]
    if is_coordinator(rest[0]):
        return [copula, *tokens]
    if _is_completed(adjective) and rest == main_clause(rest):
        return [*rest, copula, *predicate]
    return [*predicate, copula, *rest]


def _plain_predicate(tokens: list[str], subject: Head | None) -> tuple[int, Reading | None]:
    """Where the copula goes: before a circumstance, or else the last adjective, or else the whole label."""
    clause = main_clause(tokens)
    for position in range(subject.position + 1 if subject else 0, len(clause)):
        if _opens_circumstance(clause, position, subject):
            return position, None
    if subject and (last := max(subject.words)) > subject.position:
        return last, subject.words[last]
    return 0, None


def _later_predicate(tokens: list[str], subject: Head, joint: bool) -> tuple[int, Reading] | None:
    """The last participle or judging adjective that agrees with the subject; of a joined pair, the first."""
    found = None
    for position in range(subject.position + 1, len(main_clause(tokens))):
        token = tokens[position]
        adjective = agreeing_adjective(token, "nom", subject.number, subject.gender)
        if joint and not adjective:
            adjective = agreeing_adjective(token, "nom", "pl")
        if (
            not adjective
            or not _is_predicative(adjective)
            or (found and is_coordinator(tokens[position - 1]))
        ):
            continue
        if not _describes_complement(tokens, position, adjective, subject):
            found = position, adjective
    return found


def _describes_complement(tokens: list[str], position: int, adjective: Reading, subject: Head) -> bool:
    if not modifies_complement(tokens, position, subject):
        return False
    # Both can agree. "Wniosek o urlop zatwierdzony" tells of the request, "umowa na czas określony" does not.
    return is_a(tokens[position - 1], "prep") or adjective.word in polish_wording()["describe_their_noun"]


def _opens_circumstance(clause: list[str], position: int, subject: Head | None) -> bool:
    wording = polish_wording()
    word = clause[position].strip()
    if word in wording["circumstance_prepositions"]:
        governors = [reading.lemma for reading in everyday_readings(clause[position - 1])]
        governors += [subject.noun.lemma] if subject else []
        return not any(f"{noun} {word}" in wording["bound_prepositions"] for noun in governors)
    nouns = [reading for reading in everyday_readings(word) if reading.part in NOUNS]
    if subject and nouns and all(noun.has("inst") for noun in nouns):  # "płatność kartą"
        return not any(is_a(token, "prep") for token in clause[:position])
    return word in wording["circumstances"]


def _is_predicative(adjective: Reading) -> bool:
    lemma = adjective.lemma
    judging = polish_wording()["judging_adjectives"]
    return adjective.part == "ppas" or lemma in judging or lemma.removeprefix("nie") in judging


def _is_completed(adjective: Reading) -> bool:
    return adjective.part == "ppas" and adjective.has("perf", "aff")


def _copula(adjective: Reading | None, plural: bool) -> str:
    wording = polish_wording()
    if adjective and not adjective.has("pl" if plural else "sg"):
        plural = not plural  # The label's own adjective knows best.
    if not adjective or not _is_completed(adjective):
        return " " + wording["is"]["pl" if plural else "sg"]
    if plural:
        return " " + wording["became"]["pl_m1" if adjective.has("m1") else "pl"]
    gender = next((gender for gender in ("f", "n") if adjective.has(gender)), "m")
    return " " + wording["became"][gender]
