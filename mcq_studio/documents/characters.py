"""Mending characters: ligatures, invisible marks, symbol fonts, exponents and bullets."""

import re
import unicodedata

_RAISED = dict(zip("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", strict=True))
_ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "er", "º", "ª", "°", "®", "™", "©", "′", "*", "∗", "†"}

# Adobe's Symbol encoding. Office and PDF files hold these glyphs at U+F000 plus their code.
_SYMBOL_FONT = (
    dict(zip(range(0x20, 0x40), " !∀#∃%&∋()∗+,−./0123456789:;<=>?", strict=True))
    | dict(zip(range(0x40, 0x5F), "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥", strict=True))
    | dict(zip(range(0x61, 0x7F), "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", strict=True))
    | dict(zip(range(0xA2, 0xBD), "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", strict=True))
    | dict(zip(range(0xC6, 0xD2), "∅∩∪⊃⊇⊄⊂⊆∈∉∠∇", strict=True))
    | dict(zip(range(0xD5, 0xE0), "∏√⋅¬∧∨⇔⇐⇑⇒⇓", strict=True))
    | {0xE5: "∑", 0xF2: "∫"}
)
# The dingbats that carry meaning. Office's AutoCorrect makes the arrows from --> and ==>.
_DINGBATS = {0xDF: "←", 0xE0: "→", 0xE7: "⇐", 0xE8: "⇒", 0xF3: "⇔", 0xFB: "✗", 0xFC: "✓"}

_PRESENTATION_FORMS = re.compile("[\ufb00-\ufb06\ufb50-\ufdff\ufe70-\ufefc\U0001d400-\U0001d7ff]+")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u0640\u200b\u200d-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\uf8ff\ufe00-\ufe0f\ufeff\ufff9-\uffff\U000f0000-\U0010ffff]"
)
# A half-space outside a Persian word, or the unmapped vowel sign of a Persian font.
_STRAY_MARK = re.compile(
    "(?<=[\u0620-\u06ff])[\u02b0-\u02ff]|(?<![\u0600-\u06ff])\u200c|\u200c(?![\u0600-\u06ff\u200c])"
)

# A cross or a stop sign says "do not", so it is no bullet.
_PICTOGRAM = "(?![✗✘✖❌❎⛔🚫])[•‣⁃∙\uf000-\uf0ff\u25a0-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]"
_BULLET = re.compile(rf"\s*+(?:{_PICTOGRAM}[\ufe0f\u200b\s]*+|[-–—*·][\u200b\s]++)++(?=\S)")
_NUMBERING = re.compile(r"\s*\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})(?:\.-|[.)])[\u200b\s]+(?=\S)")


def clean(text: str) -> str:
    """Plain composed letters on one line, with nothing invisible but the Persian half-space."""
    if not (text.isascii() and text.isprintable()):
        text = _PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = _STRAY_MARK.sub("", _INVISIBLE.sub("", text))
        text = re.sub("\u0338 ?([=∈≡⊂])", "\\1\u0338", text)  # TeX draws the stroke of ≠ first.
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def persian_letters(text: str) -> str:
    """Old fonts, keyboards and encodings give the Arabic yeh and kaf for the Persian ones."""
    return text.replace("ي", "ی").replace("ى", "ی").replace("ك", "ک")


def from_symbol_font(text: str, font: str, typed: bool = False) -> str:
    """Real characters for the private-use glyphs of symbol fonts, most of which are bullets.

    `typed` text is as on the keyboard: an "a" in the Symbol font shows as alpha.
    """
    if typed and font == "Symbol":
        text = text.translate(_SYMBOL_FONT)
    table = _SYMBOL_FONT if "symbol" in font.lower() else _DINGBATS
    return re.sub("[\uf020-\uf0ff]", lambda match: table.get(ord(match[0]) - 0xF000, "•"), text)


def raised(text: str) -> str:
    return text if text.strip() in _ORDINAL_ENDINGS else _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _shifted(text, _LOWERED, "_")


def _shifted(text: str, glyphs: dict[str, str], sign: str) -> str:
    core = "".join(text.split())
    if all(character in glyphs for character in core):
        shifted = "".join(glyphs[character] for character in core)
    else:
        shifted = sign + bracketed(text.strip())
    return shifted + (" " if text[-1:].isspace() else "")


def bracketed(term: str) -> str:
    """In brackets, unless it reads as one term without them."""
    return term if re.fullmatch(r"\w*|.|\([^()]*\)", term) else f"({term})"


def marker_length(text: str) -> int:
    """How many characters the bullet or number that opens a list item takes; 0 if there is none."""
    match = _BULLET.match(text) or _NUMBERING.match(text)
    return match.end() if match else 0


def without_bullet(text: str) -> str:
    match = _BULLET.match(text)
    return text[match.end() :] if match else text
