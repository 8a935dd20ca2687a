"""What a dictionary of Polish forms knows better than endings do: word classes, cases and base forms."""

from mcq_studio.languages.polish_forms import ADJECTIVES, CASES, GENDERS, NOUNS, NUMBERS, inflect, readings
from mcq_studio.languages.polish_nouns import everyday_readings, find_heads, inflect_phrase, tokenize

_VERBS = {"fin", "praet", "inf", "imps", "bedzie", "winien", "pred", "pcon", "pant", "impt", "cond"}
_FUNCTION_WORDS = {"conj", "comp", "part", "adv", "num", "ppron3", "ppron12", "siebie"}
_CASES = sorted(CASES - {"voc"})
_HEAD_WITHIN = 4


def lemma(word: str) -> str:
    found = everyday_readings(word)
    declined = [reading for reading in found if reading.features & CASES] or found
    return min((reading.lemma.lower() for reading in declined), key=len, default=word)


def tag(word: str) -> str:
    """The word's letter, or "" if it is unknown. G is a noun that may be in the genitive."""
    found = everyday_readings(word)
    parts = {reading.part for reading in found}
    if "prep" in parts:
        return "P"
    if parts & _FUNCTION_WORDS:
        return "S"
    if "adj" in parts:
        return "A"
    if parts & _VERBS:
        return "X" if "subst" in parts else "V"
    if parts & ADJECTIVES and not parts & NOUNS:
        return "T"
    return "G" if any(reading.has("gen") for reading in found) else "N" if found else ""


def may_be_person(name: str, before: str) -> bool:
    """Not an institution, which opens with a common noun, nor the end of a longer foreign title."""
    first, previous = readings(name.split()[0]), "".join(before.split()[-1:]).lstrip("(„")
    is_common = any(each.part in NOUNS for each in first) and not any(each.proper for each in first)
    return not is_common and not (previous.isalpha() and previous.istitle() and not readings(previous))


def forms(phrase: str) -> list[tuple[str, str, str]]:
    """Number, case and gender, for each case that the phrase may be in."""
    tokens = tokenize(phrase)[:_HEAD_WITHIN]
    heads = {case: head for case in _CASES for head in find_heads(tokens, case)[:1]}
    # In "spójność wewnętrzną" the noun alone could be nominative, but the adjective says otherwise.
    most = max((len(head.words) for head in heads.values()), default=0)
    return [(head.number, case, head.gender) for case, head in heads.items() if len(head.words) == most]


def in_form_of(word: str, model: str) -> str:
    """A noun or adjective in the model's form; "" if there is not just one that fits."""
    found = set()
    for theirs in (each for each in everyday_readings(model) if each.part in ("subst", "adj")):
        ours = [each for each in everyday_readings(word) if each.part == theirs.part and each.has("nom")]
        if theirs.part == "subst":
            ours = [each for each in ours if each.features & theirs.features & GENDERS]
        # A comparative is listed with the opposites, form by form.
        for case in theirs.features & CASES - {"voc"} if theirs.features.isdisjoint(("com", "sup")) else ():
            wanted = [min(theirs.features & each) for each in (NUMBERS, GENDERS)]
            found.add(inflect(ours[0], case, *wanted) if ours else None)
    return (found.pop() or "") if len(found) == 1 else ""


def in_case(phrase: str, case: str) -> str:
    """Unchanged if the phrase may be in that case already, or is not understood."""
    found = forms(phrase)
    has_unknown_word = any(word.islower() and not everyday_readings(word) for word in phrase.split()[:2])
    if not found or has_unknown_word or any(reading[1] == case for reading in found):
        return phrase
    return inflect_phrase(phrase, case, from_case=max(found)[1]) or phrase  # The singular, if it may be.
