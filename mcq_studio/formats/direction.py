"""Terms and formulas that run from left to right inside right-to-left text."""

import re
from collections.abc import Iterator

MARK = "\u200e"  # Unseen, and taken for a left-to-right letter.

# Right-to-left letters and punctuation, without the digits and the decimal sign.
_RTL = "\u0590-\u065f\u066a\u066c-\u06ef\u06fa-\u08ff\u200c\ufb1d-\ufdff\ufe70-\ufefc"
_ALNUM = rf"[^\W_{_RTL}]"
_BRACKETED = rf"\([^(){_RTL}]*+\)|\[[^\[\]{_RTL}]*+\]"
_STRETCH = re.compile(
    rf"(?:(?<!\S)[-−+](?=\d))?{_ALNUM}(?:[^\w()\[\]\n{_RTL}]*+(?:[^\W{_RTL}]|{_BRACKETED}))*[#+°]*"
)
_PLAIN_NUMBER = re.compile(r"\d+(?:[.,:/٫]\d+)*")


def by_direction(text: str) -> Iterator[tuple[str, bool]]:
    """Each part, and whether it runs from left to right.

    Unmarked, "10 - 3" would be shown as "3 - 10" and "C++" as "++C".
    """
    done = 0
    for match in _STRETCH.finditer(text):
        if not _PLAIN_NUMBER.fullmatch(part := match[0]):
            yield text[done : match.start()], False
            yield MARK * (not part[0].isalpha()) + part + MARK * (part[-1] in "#+°"), True
            done = match.end()
    yield text[done:], False
