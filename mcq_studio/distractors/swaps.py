"""Words that exclude one another, such as "inner" and "outer", each put in the form of the other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from mcq_studio.distractors import polish
from mcq_studio.distractors.grammar import TOKEN, Grammar
from mcq_studio.distractors.statements import opposites

_MOST = 4


def swaps(tokens: Sequence[str], at: int, grammar: Grammar) -> list[str]:
    """What could stand in a word's place and would say something else, the likeliest first."""
    word = tokens[at].lower()
    is_noun = at and grammar.article.match(f"{tokens[at - 1]} ")  # As "solid" is in "a solid".
    if is_noun and word not in opposites(grammar) and not is_in_family(word, grammar):
        return []
    noun = next((each for each in reversed(tokens[max(0, at - 2) : at]) if grammar.tag(each) == "N"), "")
    found = _contrasting(word, grammar.forms(noun)[0].gender if noun else "", grammar)
    return [each.capitalize() if tokens[at].istitle() else each for each in found]


def is_in_family(word: str, grammar: Grammar) -> bool:
    return any(members in _families(grammar) for members, _, _ in _places(word.lower(), grammar))


def is_turned(one: str, other: str, grammar: Grammar) -> bool:
    """Whether two texts differ only in words that exclude one another."""
    ours, theirs = TOKEN.findall(one.lower()), TOKEN.findall(other.lower())
    if len(ours) != len(theirs) or ours == theirs:
        return False
    opposite = opposites(grammar).get
    return all(
        mine in (yours, opposite(yours)) or yours == opposite(mine) or _are_of_one_set(mine, yours, grammar)
        for mine, yours in zip(ours, theirs, strict=True)
    )


def _are_of_one_set(one: str, other: str, grammar: Grammar) -> bool:
    ours, theirs = ({members: word for members, word, _ in _places(each, grammar)} for each in (one, other))
    return any(ours[members] != theirs[members] for members in ours.keys() & theirs.keys())


def _places(word: str, grammar: Grammar) -> list[tuple[tuple[str, ...], str, int]]:
    """Each set that holds the word, with the member that it is, and which of that member's forms."""
    return _index(grammar).get(polish.lemma(word) if grammar.has_dictionary else word, [])


def _contrasting(word: str, gender: str, grammar: Grammar) -> list[str]:
    found = [opposite] if (opposite := opposites(grammar).get(word)) else []
    if places := _places(word, grammar):
        members, own, _ = places[0]
        forms = [form for each, member, form in places if (each, member) == (members, own)]
        nearest = sorted(members, key=lambda other: abs(members.index(other) - members.index(own)))
        found += [_in_form(other, word, forms, gender, members, grammar) for other in nearest[1:]]
    return [each for each in dict.fromkeys(found) if each and each != word][:_MOST]


def _in_form(
    member: str, model: str, forms: list[int], gender: str, members: tuple[str, ...], grammar: Grammar
) -> str:
    """Empty where the member cannot agree with the model's neighbours."""
    if grammar.has_dictionary:
        return polish.in_form_of(member, model)
    if members in _families(grammar):
        return member if grammar.agrees(member, model, in_gap=True) else ""
    choices = [_paradigm(member, grammar)[form] for form in forms]
    # The Spanish "polar" serves both genders. Of the two forms for it, the later is the feminine.
    return choices[-(gender == "f")] if gender or len(set(choices)) == 1 else ""


def _paradigm(member: str, grammar: Grammar) -> list[str]:
    for pattern, endings in grammar.rules("contrast_forms"):
        if pattern.search(member):
            return [pattern.sub(ending, member, count=1) for ending in endings.split("|")]
    return [member]


@cache
def _families(grammar: Grammar) -> tuple[tuple[str, ...], ...]:
    families = (family.split("|") for family in grammar.data.get("families", ()))
    return tuple(tuple(name for name in names if " " not in name and name.islower()) for names in families)


def _contrasts(grammar: Grammar) -> Iterator[tuple[str, ...]]:
    for each in grammar.data.get("contrasts", "").split():
        members = (grammar.data["macros"][each[1:]] if each[0] == "@" else each).split("|")
        yield tuple(member for member in members if " " not in member)


@cache
def _index(grammar: Grammar) -> dict[str, list[tuple[tuple[str, ...], str, int]]]:
    index = defaultdict(list)
    for members in _contrasts(grammar):
        for member in members:
            for form, word in enumerate([member] if grammar.has_dictionary else _paradigm(member, grammar)):
                index[word].append((members, member, form))
    for members in _families(grammar):
        for member in members:
            index[member].append((members, member, 0))
    return dict(index)
