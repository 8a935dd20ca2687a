"""The one place where a file's bytes become text."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from mcq_studio.errors import StudioError

MAX_TEXT_BYTES = 50_000_000

# What editors and spreadsheets save our languages in. Offered more, the detector picks look-alikes.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1250", "cp1256", "iso8859_2"]


def read_text(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """The file's text, with every kind of line end as a newline."""
    return decode(read_bytes(path, max_bytes), path.name)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        if path.stat().st_size > max_bytes:
            raise StudioError(f"{path.name} is larger than the limit of {max_bytes / 1e6:g} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise StudioError(f"Cannot read {path}: {error.strerror}.") from error


def decode(content: bytes, name: str) -> str:
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise StudioError(f"{name} is not text in a known encoding. Save it as UTF-8.")
    return re.sub(r"\r+\n|\r", "\n", str(match))
