"""Polish noun phrases: which words make the head, and the phrase in another case or number."""

import re
from dataclasses import dataclass
from functools import cache

from mcq_studio.languages import get_language
from mcq_studio.languages.polish_forms import (
    ADJECTIVES,
    CASES,
    GENDERS,
    NOUNS,
    NUMBERS,
    Reading,
    available,
    inflect,
    readings,
)

# Brackets and quotations are single tokens, because nothing in them is inflected.
_TOKEN = re.compile(r'\s*(?:\([^()]*\)|\[[^\[\]]*\]|„[^„”"]*[”"]|"[^"]*"|\w+(?:[-\'’.@]\w+)*\.?|\S)')
_GENDERS_LIKELIEST_FIRST = ("m3", "f", "n", "m1", "m2")


@dataclass(frozen=True)
class Head:
    """A noun with the adjectives that agree with it. Positions count tokens."""

    position: int
    words: dict[int, Reading]
    number: str
    gender: str

    @property
    def noun(self) -> Reading:
        return self.words[self.position]


def tokenize(text: str) -> list[str]:
    """Tokens, each with the spaces before it, so that joining them gives the text back."""
    return _TOKEN.findall(text.rstrip())


def everyday_readings(token: str) -> list[Reading]:
    """A token's readings, less names and rare senses where it has others."""
    found = readings(token.strip())
    return [each for each in found if (each.proper, each.rare) == (found[0].proper, found[0].rare)]


def is_a(token: str, *parts: str) -> bool:
    return any(reading.part in parts for reading in everyday_readings(token))


def is_coordinator(token: str) -> bool:
    return token.strip().lower() in _words("coordinators")


def ends_phrase(token: str) -> bool:
    """Whether an aside or a subordinate clause starts here."""
    word = token.strip().lower()
    return not _words("phrase_ends").isdisjoint([word, *(reading.lemma for reading in readings(word))])


def agreeing_adjective(token: str, *features: str) -> Reading | None:
    fitting = (each for each in everyday_readings(token) if each.part in ADJECTIVES and each.has(*features))
    return min(fitting, key=lambda reading: reading.part != "ppas", default=None)


def inflect_phrase(text: str, case: str, number: str = "", *, from_case: str = "nom") -> str | None:
    """The phrase with its heads in `case` and its complements untouched. None where that cannot be done.

    "krótka ocena kursu" in "acc" is "krótką ocenę kursu".
    """
    tokens = tokenize(text)
    heads = find_heads(tokens, from_case)
    for head in heads:
        if not head.noun.entry and case not in ("nom", "acc"):
            return None  # An unknown word is safely left as it is in these two cases alone.
        for position, reading in head.words.items():
            form = inflect(reading, case, number or head.number, head.gender)
            if form is None:
                return None
            tokens[position] = tokens[position].replace(tokens[position].strip(), form)
    return "".join(tokens) if heads else None


def find_heads(tokens: list[str], case: str = "nom") -> list[Head]:
    """The head that opens the phrase and those coordinated with it. Empty if it opens with none in `case`."""
    heads: list[Head] = []
    head = _head_at(tokens, 0, case)
    while head:
        heads.append(head)
        head = _next_head(tokens, head, case)
    return heads


def is_plural(tokens: list[str], heads: list[Head]) -> bool:
    """Whether a verb after these heads is plural. "A and B" is; "A or B" is not."""
    joined = any(tokens[min(head.words) - 1].strip() in _words("and") for head in heads[1:])
    return joined or any(head.number == "pl" for head in heads[:1])


def modifies_complement(tokens: list[str], position: int, head: Head) -> bool:
    """Whether the adjective at `position` can belong to a noun of the complement instead of to the head."""
    before = range(max(head.position + 1, position - 3), position)
    neighbours = [place for place in before if place not in head.words and is_a(tokens[place], *NOUNS)][-1:]
    if position + 1 < len(tokens) and is_a(tokens[position - 1], "prep"):
        neighbours.append(position + 1)
    return any(
        agreeing_adjective(tokens[position], case, *noun.features & (NUMBERS | GENDERS))
        for place in neighbours
        for noun in everyday_readings(tokens[place])
        if noun.part in NOUNS
        for case in noun.features & CASES
    )


def _head_at(tokens: list[str], start: int, case: str) -> Head | None:
    candidates = [
        head
        for number in ("sg", "pl")
        for gender in _GENDERS_LIKELIEST_FIRST
        if (head := _agreeing_run(tokens, start, case, number, gender))
    ]
    return max(candidates, key=lambda head: _likelihood(head, tokens, case), default=None)


def _likelihood(head: Head, tokens: list[str], case: str) -> tuple[int, ...]:
    person = head.noun.lemma in _words("persons") or head.noun.part in ADJECTIVES
    declines = not head.noun.has(*CASES)  # Any man's surname is also a woman's, which never changes.
    following = tokens[head.position + 1 : head.position + 2]
    agreed = any(agreeing_adjective(token, case, head.number, head.gender) for token in following)
    liking = {"m1": int(person), "m2": -1}.get(head.gender, 0)  # "kary" are penalties before a black horse
    return head.noun.part in NOUNS, len(head.words), declines, agreed, liking


def _agreeing_run(tokens: list[str], start: int, case: str, number: str, gender: str) -> Head | None:
    """The adjectives from `start` up to their noun. With no noun, the last of them stands for one."""
    words: dict[int, Reading] = {}
    noun = None
    for position in range(start, len(tokens)):
        token = tokens[position]
        as_noun = _agreeing_noun(token, case, number, gender)
        as_adjective = agreeing_adjective(token, case, number, gender)
        if as_noun and not as_adjective:
            return Head(position, words | {position: as_noun}, number, gender)
        if as_adjective:
            words[position] = as_adjective
            if as_noun and not noun:  # "średnia" is a noun in "średnia ocen", but not in "średnia ocena"
                noun = Head(position, words | {position: as_noun}, number, gender)
        elif not _may_precede_noun(token, after_adjective=bool(words)):
            break
    else:
        position = len(tokens)
    if noun:
        return noun
    unknown = _unknown_noun(tokens[position]) if case == "nom" and position < len(tokens) else None
    # In "zatwierdzający IT" the participle is a person, and the acronym his complement.
    if unknown and not any(each.part == "pact" or each.word in _words("persons") for each in words.values()):
        return Head(position, words | {position: unknown}, number, gender)
    if not words or tokens[start].endswith("."):  # In "tel. służbowy" the abbreviation is the noun.
        return None
    return Head(max(words), words, number, gender)


def _unknown_noun(token: str) -> Reading | None:
    """An acronym or a foreign word, as a noun that never changes and that any adjective agrees with."""
    word = token.strip()
    if not available() or readings(word) or not word[0].isalpha():
        return None
    return Reading(word, "", "subst", CASES | NUMBERS | GENDERS, proper=False, rare=False)


def _agreeing_noun(token: str, *features: str) -> Reading | None:
    if is_a(token, "prep"):  # "do" is also a note of the scale
        return None
    fitting = (each for each in everyday_readings(token) if each.part in NOUNS and each.has(*features))
    return min(fitting, key=lambda reading: reading.part != "subst", default=None)


def _may_precede_noun(token: str, after_adjective: bool) -> bool:
    if is_coordinator(token) or token.endswith(")"):
        return after_adjective
    return token.endswith(".") or (is_a(token, "adv") and not is_a(token, *NOUNS))


def _next_head(tokens: list[str], head: Head, case: str) -> Head | None:
    """Add to `head` the agreeing words that follow it, as far as the next coordinated head."""
    in_complement = False
    for position in range(head.position + 1, len(tokens)):
        token = tokens[position]
        if ends_phrase(token):
            break
        if is_coordinator(token):
            following = _head_at(tokens, position + 1, case)
            if following and _is_coordinated(following, head, tokens, case, in_complement):
                return following
        elif reading := _dependent(tokens, position, head, case, in_complement):
            head.words[position] = reading
        else:
            in_complement = in_complement or is_a(token, "prep", *NOUNS)
    return None


def _is_coordinated(following: Head, head: Head, tokens: list[str], case: str, in_complement: bool) -> bool:
    first = tokens[min(following.words)]
    if all(agreeing_adjective(tokens[place], case, head.number, head.gender) for place in following.words):
        return False  # "umowa pisemna lub ustna" has one head
    if following.noun.part not in NOUNS:
        return False
    # In "data przyjazdu i rezerwacji" or "zgoda na wyjazd i nocleg" the second noun continues the complement.
    continued = {"gen"}
    if any(is_a(token, "prep") for token in tokens[head.position : following.position]):
        continued = {"gen", "acc", "inst", "loc"}
    return not in_complement or not any(each.features & continued for each in everyday_readings(first))


def _dependent(
    tokens: list[str], position: int, head: Head, case: str, in_complement: bool
) -> Reading | None:
    token = tokens[position]
    features = (case, head.number, head.gender)
    if head.noun.proper and position - 1 in head.words:
        surnames = (each for each in readings(token.strip()) if each.proper and each.has(*features))
        if surname := next(surnames, None):
            return surname
    if in_complement and modifies_complement(tokens, position, head):
        return None
    return agreeing_adjective(token, *features)


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(get_language("pl").section("noun_phrases")[name])
