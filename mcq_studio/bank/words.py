"""How questions and search text become the tokens of the full-text index."""

import re
import unicodedata
from functools import lru_cache

from mcq_studio.languages import LANGUAGES, Language, get_language
from mcq_studio.quality.phrases import language_of, topic_stems
from mcq_studio.question import Evidence, Question

MAX_SEARCH_WORDS = 32

# Unicode does not treat the stroke of the Polish ł as an accent.
_PLAIN_LETTERS = str.maketrans("łøđ", "lod")
# Words such as "l'eau", and Persian ones with a half-space, are searched for both whole and by their parts.
_JOINER = re.compile("['’\u200c]")
_NOT_A_LETTER = re.compile(r"[\W_]")


def indexed_words(question: Question) -> dict[str, str]:
    """The columns of the index: each word once, and each stem once."""
    language = language_of(question)
    options = (f"{option.text} {option.feedback}" for option in question.options)
    quote = (question.source or Evidence()).quote
    text = " ".join([question.stem, *options, question.feedback, question.name, *question.tags, quote])
    words = dict.fromkeys(language.words(text))
    if _JOINER.search(text):
        words |= dict.fromkeys(language.words(_JOINER.sub(" ", text)))
    return {
        "words": " ".join(map(_plain, words)),
        "stems": " ".join(_marked_stem(language, word) for word in words),
    }


def match_expression(text: str) -> str:
    """Every word must be found, as the start of a word or in another form. "" if `text` has no word.

    Tokens hold only letters and digits and are quoted, so nothing typed is ever query syntax.
    """
    words = list(dict.fromkeys(get_language("").words(text)))[:MAX_SEARCH_WORDS]
    return " AND ".join(f"({_any_form(word)})" for word in words if _plain(word))


def resemblance_expression(question: Question) -> str:
    """Finds questions that share a telling word with this one's stem or key. "" if it has none."""
    language = language_of(question)
    stems = sorted(topic_stems(" ".join([question.stem, *question.keys]), language))[:MAX_SEARCH_WORDS]
    return " OR ".join(f'stems:"{_plain(language.code + stem)}"' for stem in stems)


def _any_form(word: str) -> str:
    stems = (f'stems:"{_marked_stem(get_language(code), word)}"' for code in LANGUAGES)
    return " OR ".join([f'words:"{_plain(word)}"*', *stems])


def _marked_stem(language: Language, word: str) -> str:
    """The code keeps a word's Basque stem from finding an English word that happens to have the same."""
    return _plain(language.code + language.stem(word))


@lru_cache(maxsize=100_000)
def _plain(word: str) -> str:
    """Without accents, which people leave out when they search."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFD", word).translate(_PLAIN_LETTERS))
