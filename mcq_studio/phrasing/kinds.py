"""The kinds of answer, and what people call them."""

from functools import cache

from mcq_studio.errors import StudioError
from mcq_studio.languages import LANGUAGES, Language, get_language
from mcq_studio.tables import column_name

KINDS = ("text", "amount", "date", "choice", "file", "yes-no")


def kind_named(name: str) -> str:
    """The kind that `name` means in any of our languages, whatever its case, spacing and punctuation."""
    kind = _kinds_by_name().get(_key(name))
    if kind is None:
        fault = f'Unknown kind "{" ".join(name.split())[:40]}"' if name.strip() else "The kind is empty"
        raise StudioError(f"{fault}; use one of {', '.join(KINDS)}.")
    return kind


@cache
def _kinds_by_name() -> dict[str, str]:
    return {
        _key(name): kind
        for code in LANGUAGES
        for kind, names in get_language(code).section("phrasing").get("kind_names", {}).items()
        for name in names
    }


def _key(name: str) -> str:
    return column_name(Language.fold(name)).replace(" ", "")
