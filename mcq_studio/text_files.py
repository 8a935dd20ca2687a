"""The one place where a file's bytes become text."""

import re
from pathlib import Path

import chardet

from mcq_studio.errors import StudioError

MAX_TEXT_BYTES = 50_000_000

# What editors and spreadsheets save text in. Offered rarer encodings, the detector picks look-alikes.
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_LEGACY = ["cp1252", "cp1250", "cp1256", "cp1251", "iso8859-2", "mac-roman"]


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
    guesses = chardet.detect_all(
        content, ignore_threshold=True, max_bytes=len(content) + 1, include_encodings=_UNICODE + _LEGACY
    )
    # chardet knows no Basque and takes it for Hungarian, which would turn ñ into ń.
    found = min(
        guesses, key=lambda guess: guess["language"] == "hu" and "utf" not in str(guess["encoding"]).lower()
    )
    if found["encoding"] is None:
        raise StudioError(f"{name} is not a text file. Save it as plain text in UTF-8.")
    return re.sub(r"\r{1,2}\n|\r", "\n", content.decode(found["encoding"], errors="replace"))
