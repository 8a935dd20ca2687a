"""Just enough grammar to find noun phrases and make them agree, from the `[terms]` table of a language.

Each word gets a one-letter tag, so that a sentence becomes a short string that patterns can search:

    N noun    A adjective    V verb    X noun or verb    D determiner    P preposition    O "of"
    C "and", "or"    R relative pronoun    S any other function word    T participle
    9 number    , comma    ( ) brackets    . other marks

A language may add letters of its own for nouns (G, M, E and K are in use).
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from mcq_studio.distractors import polish
from mcq_studio.languages import Language, get_language, polish_forms

_LETTERS = r"[\w\u0300-\u036f\u064b-\u065f\u0670\u200c\u200d]+"
TOKEN = re.compile(rf"{_LETTERS}(?:(?:[-'’/]|(?<=\d)[.,](?=\d)){_LETTERS})*[+#]*|\S")
_MARKS = {",": ",", "،": ",", "(": "(", ")": ")"}
_MACRO = re.compile(r"@([a-z_]+)")
_NEVER = "(?!)"
_CACHED_WORDS = 100_000
_SHORTEST_ROOT, _SURE_ROOT = 5, 8  # Letters.
# A word that may be a noun or a verb is settled by its neighbours.
_NOUN_HERE = re.compile(r"(?<=[DAOP])X|X(?=[OV])|^X|(?<=[NA,C])X(?=[.,)(]|$)")
# In "compounds formed by ions" the participle opens a clause; in "hybridized orbital" it is an adjective.
_OPENS_CLAUSE = re.compile(r"T(?=[POD])")
_TERM_TAGS = re.compile(r"[NATXGMEK][NATXGMEKO9D]{0,5}(?<![OD])")
FUNCTION_TAGS = "DPOCRS,()."
DANGLING_TAGS = "DPOCR"  # A text that ends in one of these was cut short.


class Form(NamedTuple):
    """One reading of a phrase. An empty field is unknown, or not marked in the language."""

    number: str = ""
    case: str = ""
    gender: str = ""


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.data = data = language.section("terms")
        self.has_dictionary = data.get("dictionary") == "morfeusz" and polish_forms.available()
        self.pattern = cache(self._pattern)
        self.rules = cache(self._compiled_rules)
        self._classes = dict.fromkeys(language.stop_words, "S")
        for tag, words in data.get("classes", {}).items():
            self._classes.update(dict.fromkeys(self._inflected(words, tag), tag))
        self._endings = self.rules("endings")
        self._bases = self.rules("bases")
        self._features = [self.rules(name) for name in Form._fields]
        self._retag = self.rules("retag")
        self.sorts = {
            self._base(word): sort for sort, words in data.get("sorts", {}).items() for word in words.split()
        }
        self.phrase = re.compile(data.get("phrase", "N{1,2}"))
        self.article = self.pattern(rf"^(?:{data.get('articles', _NEVER)}) ")
        self.rule = cache(self._rule)
        self.base = lru_cache(_CACHED_WORDS)(self._base)
        self.tag = lru_cache(_CACHED_WORDS)(self._tag)
        self.forms = lru_cache(_CACHED_WORDS)(self._forms)
        self.word_set = cache(self._word_set)
        self.vague = self.word_set("vague")

    def _pattern(self, source: str) -> re.Pattern[str]:
        """Compile a pattern from the language's file, in which `@name` stands for one of its macros."""
        while _MACRO.search(source):
            source = _MACRO.sub(lambda found: f"(?:{self.data['macros'][found[1]]})", source)
        return re.compile(source or _NEVER, re.IGNORECASE)

    def _may_name(self, token: str) -> bool:
        """An adjective that only its ending suggests may be a noun too, as "amida" is."""
        is_known = self.has_dictionary or self.language.fold(token) in self._classes
        return self.base(token) not in self.vague and self.tag(token) not in ("ATDO9" if is_known else "9")

    def _rule(self, name: str) -> re.Pattern[str]:
        return self.pattern(self.data.get(name, ""))

    def _word_set(self, name: str) -> frozenset[str]:
        return frozenset(map(self.base, self.data.get(name, "").split()))

    def tags(self, tokens: Sequence[str]) -> str:
        tags = _NOUN_HERE.sub("N", "".join(map(self.tag, tokens))).replace("X", "V")
        tags = _OPENS_CLAUSE.sub("R", tags).replace("T", "A")
        for pattern, tag in self._retag:
            tags = pattern.sub(tag, tags)
        return tags

    def tags_of(self, text: str) -> str:
        return self.tags(TOKEN.findall(text))

    def key(self, phrase: str) -> tuple[str, ...]:
        """What the inflected forms of a phrase have in common."""
        return tuple(map(self.base, TOKEN.findall(self.bare(phrase))))

    def bare(self, phrase: str) -> str:
        return self.article.sub("", phrase.strip(), count=1)

    def without_opener(self, sentence: str) -> str:
        """Without a link to the sentence before, such as "However,"."""
        return self.rule("opener").sub("", sentence, count=1)

    def is_term(self, phrase: str) -> bool:
        """Whether a phrase could name something that a course teaches."""
        tokens = TOKEN.findall(self.bare(phrase))
        if not _TERM_TAGS.fullmatch("".join(map(self.tag, tokens))) or len("".join(tokens)) < 2:
            return False
        if self.rule("no_term").search(phrase) or not self.word_set("pointers").isdisjoint(
            map(self.base, tokens)
        ):
            return False
        return any(self._may_name(token) for token in tokens)

    def is_filler(self, phrase: str) -> bool:
        """Whether a label, such as "Note" or "Main problem", says what a text is and not what it is about."""
        key = self.key(phrase)
        return not key or self.head(key) in self.word_set("fillers")

    def content_words(self, text: str) -> set[str]:
        return set(self.content_sequence(text))

    def content_sequence(self, text: str) -> list[str]:
        return [self.base(token) for token in TOKEN.findall(text) if self.tag(token) not in FUNCTION_TAGS]

    def telling_words(self, term: str) -> set[str]:
        """The words that set a term apart from others of its kind: "amino" in "amino acid"."""
        key = self.key(term)
        return self.content_words(term) - ({self.head(key)} if len(key) > 1 else set())

    def share_root(self, one: str, other: str) -> bool:
        """As "pulmón" and "pulmonar" do, which the stemmer keeps apart."""
        ours, theirs = self.language.stem(one), self.language.stem(other)
        needed = max(_SHORTEST_ROOT, min(len(ours), len(theirs), _SURE_ROOT))
        return ours == theirs or Prefix.similarity(ours, theirs) >= needed

    def head(self, key: tuple[str, ...]) -> str:
        """The word that says what kind of thing a phrase names: "acid" in "amino acid"."""
        words = key[
            : next((at for at, word in enumerate(key) if at and self._classes.get(word) == "O"), None)
        ]
        if self.data.get("head") == "last":
            nouns = (word for word in reversed(words) if not self.rule("postposed").search(word))
            return next((word for word in nouns if not word.isdigit()), words[0])
        return next((word for word in words if word and self.tag(word) not in "ATM"), words[0])

    def sort(self, head: str, genus: str) -> str:
        """The broad class of a term, from its head word or what it is said to be one of; "" if unknown."""
        listed = self.sorts.get(head) or self.sorts.get(genus)
        return listed or _first_match(head, self.rules("sort_endings"))

    def agrees(self, phrase: str, model: str, *, in_gap: bool) -> bool:
        """In a gap the words around must fit too, so gender counts, and so does every reading."""
        ours, theirs = self.forms(phrase), self.forms(model)
        fields = 3 if in_gap else 2
        if not in_gap:  # An option that stands by itself is read as a nominative where it can be.
            theirs = tuple(form for form in theirs if form.case == "nom") or theirs
        fits = [any(_compatible(form[:fields], other[:fields]) for form in ours) for other in theirs]
        return all(fits) if in_gap else any(fits)

    def inflections(self, phrase: str, model: str) -> list[str]:
        """Forms of the phrase, made by rule, that may agree with the model."""
        if self.has_dictionary:
            return [polish.in_case(phrase, form.case) for form in reversed(self.forms(model))]
        return [rule.sub(ending, phrase) for rule, ending in self.rules("inflections")]

    def dictionary_form(self, phrase: str) -> str:
        if self.has_dictionary:
            return polish.in_case(phrase, "nom")
        return _rewritten(phrase, self.rules("dictionary_form"))

    def with_article(self, phrase: str, article: str, known_article: str = "") -> str:
        """Put an article of the same kind as `article` before the phrase, in the form that it needs."""
        probe = f"{article} {self.forms(f'{known_article} {phrase}'.strip())[0].gender}|{phrase}"
        return f"{_first_match(probe, self.rules('article_choice')) or article.lower()} {phrase}"

    def _compiled_rules(self, name: str) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(source), result) for source, result in self.data.get(name, ())]

    def _inflected(self, words: str, tag: str) -> list[str]:
        """Verbs are listed once, and `conjugation` makes their other forms."""
        listed = [self.language.fold(word) for word in words.split()]
        rules = self.rules("conjugation") if tag in "VX" else []
        return listed + [rule.sub(ending, word) for word in listed for rule, ending in rules]

    def _base(self, word: str) -> str:
        word = self.language.fold(word)
        if self.has_dictionary:
            return polish.lemma(word)
        return _rewritten(word, self._bases)

    def _tag(self, token: str) -> str:
        if not token[0].isalnum():
            return _MARKS.get(token, ".")
        if token[0].isdigit():
            return "9"
        if len(token) > 1 and token.isupper():
            return "N"
        word = self.language.fold(token)
        tag = self._classes.get(word)
        if not tag and self.has_dictionary:
            as_lemma = self._classes.get(self.base(word), "")
            tag = as_lemma if as_lemma in ("R", "S") else polish.tag(token)
        return tag or _first_match(token.lower(), self._endings) or "N"

    def _forms(self, phrase: str) -> tuple[Form, ...]:
        if self.has_dictionary:
            return tuple(Form(*reading) for reading in polish.forms(phrase)) or (Form(),)
        return (Form(*(_first_match(phrase.lower(), rules) for rules in self._features)),)


@cache
def get_grammar(code: str) -> Grammar:
    return Grammar(get_language(code))


def _first_match(text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    return next((result for pattern, result in rules if pattern.search(text)), "")


def _rewritten(text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    return next((pattern.sub(result, text) for pattern, result in rules if pattern.search(text)), text)


def _compatible(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    return all(one == other or not one or not other for one, other in zip(ours, theirs, strict=True))
