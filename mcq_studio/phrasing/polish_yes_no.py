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
    if heads and (fronted := _fronted_predicate(tokens, heads[0])):
        return fronted
    subject = heads[0] if heads else None
    plural = bool(subject and subject.number == "pl") or _is_joint(tokens, heads)
    position, adjective = _predicate(tokens, subject, len(heads) > 1)
    while position > 0 and is_adverb(tokens[position - 1]) and tokens[position - 1] != " nie":
        position -= 1
    if position == 0 and tokens[0] == " nie":
        position = 1
    plural = plural or bool(adjective and not adjective.has("sg"))
    return [*tokens[:position], _copula(adjective, plural, subject), *tokens[position:]]


def _is_joint(tokens: list[str], heads: list[Head]) -> bool:
    """Heads joined by "and" are plural together; heads joined by "or" are not."""
    return any(tokens[min(head.words) - 1].strip() in polish_wording()["and"] for head in heads[1:])


def _fronted_predicate(tokens: list[str], subject: Head) -> list[str] | None:
    """The clause for a label that opens with its predicate: "wymagana zaliczka", "zgodne z umową"."""
    position = min(subject.words)
    adjective = agreeing_adjective(tokens[position], "nom", subject.number, subject.gender)
    if not adjective or not _is_predicative(adjective):
        return None
    verbless = subject.noun.part in ADJECTIVES or subject.position == position
    if not verbless and _later_predicate(tokens, subject, joint=False):
        return None  # "podpisana umowa dostarczona"
    if verbless:
        if adjective.lemma != subject.noun.lemma and _later_predicate(tokens, subject, joint=False):
            return None  # "dane poprawne"
        neuter = agreeing_adjective(tokens[position], "nom", "sg", "n") or adjective
        return [_copula(neuter, not neuter.has("sg"), None), *tokens]
    copula = _copula(adjective, subject.number == "pl", subject)
    predicate, rest = tokens[: position + 1], tokens[position + 1 :]
    if _is_completed(adjective) and not is_coordinator(rest[0]) and rest == main_clause(rest):
        return [*rest, copula, *predicate]
    return [copula, *tokens] if is_coordinator(rest[0]) else [*predicate, copula, *rest]


def _predicate(tokens: list[str], subject: Head | None, joint: bool) -> tuple[int, Reading | None]:
    """Where the copula goes, and the adjective that it introduces if there is one."""
    if subject and (found := _later_predicate(tokens, subject, joint)):
        return found
    clause = main_clause(tokens)
    for position in range(subject.position + 1 if subject else 0, len(clause)):
        if _opens_circumstance(clause, position, subject):
            return position, None
    if subject and (last := max(subject.words)) > subject.position:
        return last, subject.words[last]
    return 0, None


def _later_predicate(tokens: list[str], subject: Head, joint: bool) -> tuple[int, Reading] | None:
    """The last participle or judging adjective that agrees with the subject, or the first of a joined pair."""
    found = None
    for position in range(subject.position + 1, len(main_clause(tokens))):
        token = tokens[position]
        adjective = agreeing_adjective(token, "nom", subject.number, subject.gender)
        if joint and not adjective:
            adjective = agreeing_adjective(token, "nom", "pl")
        if not adjective or not _is_predicative(adjective) or (found and is_coordinator(tokens[position - 1])):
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
    means = bool(nouns) and all(noun.has("inst") for noun in nouns)  # "płatność kartą"
    return word in wording["circumstances"] or (means and bool(subject) and not _after_preposition(clause, position))


def _after_preposition(clause: list[str], position: int) -> bool:
    return any(is_a(token, "prep") for token in clause[:position])


def _is_predicative(adjective: Reading) -> bool:
    lemma = adjective.lemma
    judging = polish_wording()["judging_adjectives"]
    return adjective.part == "ppas" or lemma in judging or lemma.removeprefix("nie") in judging


def _is_completed(adjective: Reading) -> bool:
    return adjective.part == "ppas" and adjective.has("perf", "aff")


def _copula(adjective: Reading | None, plural: bool, subject: Head | None) -> str:
    wording = polish_wording()
    if not adjective or not _is_completed(adjective):
        return " " + wording["is"]["pl" if plural else "sg"]
    if not adjective.has("sg") or (plural and subject and subject.number == "pl"):
        return " " + wording["became"]["pl_m1" if adjective.has("m1") else "pl"]
    gender = next(gender for gender in ("f", "n", "m3") if adjective.has(gender))
    return " " + wording["became"][gender]
