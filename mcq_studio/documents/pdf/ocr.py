"""Reading scanned pages with Tesseract, where it is installed."""

import os
import re
import shutil
import subprocess
from statistics import median
from typing import Any

from mcq_studio.documents.pdf.file import PageError
from mcq_studio.documents.pdf.lines import Line
from mcq_studio.documents.pdf.pieces import RIGHT_TO_LEFT
from mcq_studio.documents.spans import Span
from mcq_studio.languages import LANGUAGES, get_language

HOW_TO_GET = (
    "Install Tesseract with your language (Debian or Ubuntu: apt install tesseract-ocr-all; "
    "macOS: brew install tesseract-lang; Windows: winget install UB-Mannheim.TesseractOCR) "
    "and add the file again."
)
LONGEST_SIDE = 3000  # Pixels: about 260 dots an inch on A4.
_SECONDS_A_PAGE = 120
_MIN_CONFIDENCE = 45  # Below this, a "line" is the grain of a photograph.


class Tesseract:
    def __init__(self, program: str) -> None:
        self._program = program
        self._installed = set(self._run("--list-langs").decode(errors="replace").split())

    @classmethod
    def find(cls) -> "Tesseract | None":
        # The Windows installer does not add itself to PATH, and macOS apps do not see Homebrew's.
        folders = [os.environ.get("PATH", ""), r"C:\Program Files\Tesseract-OCR", "/opt/homebrew/bin"]
        program = shutil.which("tesseract", path=os.pathsep.join(folders))
        try:
            return cls(program) if program else None
        except PageError:
            return None

    def data_for(self, language: str) -> list[str]:
        """The installed data that reads the language; for any other, all of ours."""
        codes = [language] if language in LANGUAGES else LANGUAGES
        wanted = "+".join(get_language(code).section("documents").get("ocr", "") for code in codes)
        return [name for name in dict.fromkeys(wanted.split("+")) if name in self._installed]

    def knows(self, language: str) -> bool:
        wanted = get_language(language).section("documents").get("ocr", "")
        return wanted.split("+")[0] in self._installed

    def read(self, png: bytes, language: str, scale: float) -> list[Line]:
        """The lines of a picture. `scale` is the points in a pixel."""
        from lxml import etree

        data = "+".join(self.data_for(language) or self.data_for(""))
        # Mode 1 also turns a page that lies on its side or upside down.
        mode = "1" if "osd" in self._installed else "3"
        hocr = self._run(
            "stdin", "stdout", "-l", data, "--psm", mode, "-c", "tessedit_create_hocr=1", picture=png
        )
        root: Any = etree.HTML(hocr or b"<html/>", etree.HTMLParser(encoding="utf-8"))
        rows = [row for row in root.iterfind(".//p/span") if _is_text(row)]
        text = "".join(root.itertext())
        mirrored = len(RIGHT_TO_LEFT.findall(text)) > 0.3 * sum(map(str.isalpha, text))
        usual = median(_numbers(row, "x_size")[0] for row in rows) if rows else 0
        return [_line(row, usual, scale, mirrored) for row in rows]

    def _run(self, *arguments: str, picture: bytes = b"") -> bytes:
        try:
            return subprocess.run(
                [self._program, *arguments],
                input=picture,
                capture_output=True,
                check=True,
                timeout=_SECONDS_A_PAGE,
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # Pages run side by side instead.
            ).stdout
        except (OSError, subprocess.SubprocessError) as error:
            raise PageError("could not be read by Tesseract") from error


def _numbers(element: Any, name: str) -> list[float]:
    found = re.search(rf"{name} ([-\d. ]+)", element.get("title", ""))
    return [float(number) for number in found[1].split()] if found else [0, 0]


def _is_text(row: Any) -> bool:
    has_words = bool("".join(row.itertext()).strip()) and len(row) > 0
    return has_words and median(_numbers(word, "x_wconf")[0] for word in row) >= _MIN_CONFIDENCE


def _line(row: Any, usual_size: float, scale: float, mirrored: bool) -> Line:
    left, _, right, bottom = _numbers(row, "bbox")
    text = " ".join("".join(word.itertext()) for word in row)
    text = re.sub(r"^[e«°¢+*] (?=[A-ZÁÉÍÓÚ])", "• ", text)  # What bullets get read as.
    # Measured sizes are noisy: only a short and clearly larger line is not body text.
    size = _numbers(row, "x_size")[0]
    size = max(1, size if size > 1.3 * usual_size and len(row) <= 8 else usual_size)
    start, end = (-right, -left) if mirrored else (left, right)
    baseline = bottom + _numbers(row, "baseline")[1]
    return Line([Span(text)], start * scale, end * scale, baseline * scale, size * scale)
