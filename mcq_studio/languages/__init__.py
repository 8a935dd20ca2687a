"""What differs between languages, as data. A new language is one TOML file in this folder."""

from mcq_studio.languages.detection import detect_language
from mcq_studio.languages.language import LANGUAGES, Language, get_language

__all__ = ["LANGUAGES", "Language", "detect_language", "get_language"]
