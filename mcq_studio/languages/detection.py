"""Tell which language a text is in."""

from functools import cache
from typing import Any

from mcq_studio.languages.language import LANGUAGES, get_language

# With every language allowed, Spanish is taken for its small neighbours.
_MAJOR_LANGUAGES = "ar ca cs da de el fi fr he hi hu id it ja ko nl no pt ro ru sk sv tr uk ur vi zh"
_SAMPLE_PIECES = 6
_PIECE_LENGTH = 500
_CLEAR_SHARE = 0.04
_CLEAR_COUNT = 2


def detect_language(text: str) -> str:
    """An ISO 639-1 code, also for major languages that have no data file; "" for a text without letters."""
    sample = _sample(text)
    if not any(character.isalpha() for character in sample):
        return ""
    return _marked_language(sample) or _identifier().classify(sample)[0]


def likeliest_language(text: str) -> str:
    """The supported language that a short text most resembles, or "". Instant, but blind to all others."""
    words = {word for word in get_language("").words(text) if len(word) > 1}
    letters = set("".join(words))
    votes = {}
    for code, markers in _markers().items():
        language = get_language(code)
        own_letters = letters.intersection(language.section("detection").get("letters", ""))
        votes[code] = len(words & language.stop_words) + len(words & markers) + 2 * len(own_letters)
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] else ""


def _marked_language(text: str) -> str:
    """The language whose marker words clearly prevail, or "". It saves a second of loading the model."""
    words = get_language("").words(text)
    found = {code: [word for word in words if word in markers] for code, markers in _markers().items()}
    *_, second, best = sorted(found, key=lambda code: len(found[code]))
    is_clear = len(found[best]) >= max(_CLEAR_SHARE * len(words), 4 * len(found[second]))
    return best if is_clear and len(set(found[best])) >= _CLEAR_COUNT else ""


def _sample(text: str) -> str:
    """Pieces from all over the text, since covers and abstracts are often in another language."""
    if len(text) <= _SAMPLE_PIECES * _PIECE_LENGTH:
        return text
    step = len(text) // _SAMPLE_PIECES
    return " ".join(text[n * step : n * step + _PIECE_LENGTH] for n in range(_SAMPLE_PIECES))


@cache
def _markers() -> dict[str, frozenset[str]]:
    languages = map(get_language, LANGUAGES)
    return {
        each.code: frozenset(each.words(each.section("detection").get("markers", ""))) for each in languages
    }


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(sorted({*_MAJOR_LANGUAGES.split(), *LANGUAGES} & set(identifier.nb_classes)))
    return identifier
