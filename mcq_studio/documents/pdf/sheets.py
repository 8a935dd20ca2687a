"""Getting each page's lines: from its text, by OCR, or not at all, in which case the page is named."""

import os
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from mcq_studio.documents.pdf import ocr
from mcq_studio.documents.pdf.file import PageError, PdfFile
from mcq_studio.documents.pdf.lines import Sheet, make_lines
from mcq_studio.documents.pdf.pieces import Piece
from mcq_studio.languages import detect_language, get_language
from mcq_studio.numbered import name_numbered

_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\ue000-\uefff\ufffd]")
_DAMAGED = "damaged, and left unread. Export or download the file again."
_SCANNED = "read from a picture by OCR. Check names, numbers and formulas."
_NO_TEXT = "a picture in which no text was found."
_NO_OCR = f"left unread, because the text is a scan or a picture. {ocr.HOW_TO_GET}"


def read_sheets(
    pdf: PdfFile, numbers: list[int], neighbours: list[int], language: str
) -> tuple[list[Sheet], list[str]]:
    """The sheets in page order, and warnings. Neighbours are only for comparison, so they get no OCR."""
    sheets, scans = [], []
    troubles: dict[str, list[int]] = defaultdict(list)
    for number in sorted(numbers + neighbours):
        try:
            (pieces, *turned), width, height = pdf.pieces(number)
            is_garbled = _is_garbled(pieces)
            sideways = [make_lines(each) for each in turned if not _is_garbled(each)]
            sheets.append(Sheet(number, [] if is_garbled else make_lines(pieces), width, height, sideways))
            if number not in neighbours and (is_garbled or _is_scan(sheets[-1], pdf)):
                scans.append(sheets[-1])
        except PageError:
            if number not in neighbours:
                troubles[_DAMAGED].append(number)
    if scans:
        typed = " ".join(line.text for sheet in sheets for line in sheet.lines)
        language = language or (detect_language(typed) if len(typed) > 200 else "")
        for number, outcome in _read_scans(pdf, scans, language):
            troubles[outcome].append(number)
    return sheets, [f"{name_numbered('Page', pages)}: {trouble}" for trouble, pages in troubles.items()]


def _is_garbled(pieces: list[Piece]) -> bool:
    """Fonts without a Unicode map give control codes in place of letters."""
    text = "".join(piece.text for piece in pieces)
    return len(_UNMAPPED.findall(text)) > max(10, 0.2 * len(text))


def _is_scan(sheet: Sheet, pdf: PdfFile) -> bool:
    """A picture with no text but perhaps a header. Slides and covers often have few words by design."""
    letters = sum(sum(map(str.isalpha, line.text)) for line in sheet.lines[:20])
    if letters < 10:
        return pdf.drawn_share(sheet.number) > 0.1
    is_inner_page = sheet.height > sheet.width and sheet.number > 1
    return is_inner_page and letters < 100 and pdf.drawn_share(sheet.number) > 0.5


def _read_scans(pdf: PdfFile, scans: list[Sheet], language: str) -> list[tuple[int, str]]:
    """Fill in the sheets, and say for each page how it went."""
    tesseract = ocr.Tesseract.find()
    if tesseract is None:
        return [(sheet.number, _NO_OCR) for sheet in scans]
    if not language:
        trial = scans[len(scans) // 2]
        _read_scan(pdf, trial, tesseract, "")
        language = detect_language(" ".join(line.text for line in trial.lines))
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        outcomes = list(pool.map(lambda sheet: _read_scan(pdf, sheet, tesseract, language), scans))
    if get_language(language).supported and not tesseract.knows(language):
        lacking = f"Tesseract has no data for {get_language(language).english_name}."
        outcomes = [f"{outcome} {lacking} {ocr.HOW_TO_GET}" for outcome in outcomes]
    return [(sheet.number, outcome) for sheet, outcome in zip(scans, outcomes, strict=True)]


def _read_scan(pdf: PdfFile, sheet: Sheet, tesseract: ocr.Tesseract, language: str) -> str:
    try:
        picture = pdf.picture(sheet.number, ocr.LONGEST_SIDE, grey=True)
        lines = tesseract.read(picture, language, max(sheet.width, sheet.height) / ocr.LONGEST_SIDE)
    except PageError:
        return "left unread, because Tesseract failed on the picture."
    if sum(len(line.text) for line in lines) < 10:
        return _NO_TEXT
    sheet.lines = lines
    return _SCANNED
