import random
import subprocess
import sys

import pytest

from made_documents import (
    Text,
    docx_bytes,
    lines,
    paragraph,
    parts_of,
    pdf_bytes,
    run,
    whole_text,
    with_parts,
)
from mcq_studio.documents import limits, read_document
from mcq_studio.errors import StudioError

FACT = "Copper conducts heat well."
WORD_FILE = docx_bytes(paragraph(run(FACT)))
PDF_FILE = pdf_bytes([lines(FACT)])


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.pdf", b"", "is empty"),
        ("a.txt", b" \n\n", "has no text"),
        ("a.pdf", pdf_bytes([[]]), "has no text"),
        ("a.pdf", b"<html>Please log in</html>", "is damaged, or is not a PDF"),
        ("a.docx", WORD_FILE[:3000], "is damaged"),
        ("a.pptx", WORD_FILE, "is not a .pptx file"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "is locked with a password"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "Save As to make a .docx"),
        ("a.PPT", b"\xd0\xcf\x11\xe0", "Save As to make a .pptx"),
        ("a.mp3", b"ID3", "Use PDF, DOCX"),
        ("a.txt", WORD_FILE, "is not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gets_one_line_with_the_cause(read, name, content, cause):
    with pytest.raises(StudioError) as refusal:
        read(name, content)
    assert name in str(refusal.value) and cause in str(refusal.value) and "\n" not in str(refusal.value)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "gone.pdf", tmp_path):
        with pytest.raises(StudioError, match=f"Cannot read .*{path.name}"):
            read_document(path)


def test_entities_reach_no_file(read, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("swordfish")
    doctype = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(StudioError, match="declares XML entities"):
        read("a.docx", docx_bytes(paragraph(run("&x;")), doctype))
    assert "swordfish" not in whole_text(
        read("a.html", f'{doctype}<p>Text &x;<iframe src="{secret.as_uri()}">')
    )


def test_entities_do_not_multiply(read):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(StudioError):
        read("a.docx", docx_bytes(paragraph(run("&e10;")), f'<!DOCTYPE d [<!ENTITY e0 "ha">{levels}]>'))


def test_paths_in_an_archive_reach_no_file(read, tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    content = with_parts(WORD_FILE, {"../escaped.xml": "<a/>", str(tmp_path / "absolute.xml"): "<a/>"})
    assert whole_text(read("a.docx", content)) == FACT
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.docx", "inner"]


def _word_file_padded(filler, total, measure):
    used = sum(measure(xml) for name, xml in parts_of(WORD_FILE).items() if name.endswith((".xml", ".rels")))
    return with_parts(WORD_FILE, {"padding.xml": filler(total - used)})


def _xml_of_size(size):
    chunk = b"<b>" + b" " * 993 + b"</b>"
    return b"<a>" + chunk * ((size - 7) // 1000) + b" " * ((size - 7) % 1000) + b"</a>"


def _text_of_size(size):
    return ((f"{FACT} " * 40 + "\n\n") * (size // 1000)).encode()[:size]


def _page_of_characters(count):
    """PDFium adds two characters to end each line but the last."""
    full, rest = divmod(count - 1, 100)
    rows = [Text(("Copper " * 14)[:97] + ".", 9, 9 + 0.8 * row, 0.7) for row in range(full)]
    return pdf_bytes([[*rows, Text("x" * (rest + 1), 9, 830, 0.7)]])


# For each limit: its value, a file's name, and how to make a file of a given measure.
LIMITS = {
    "file size": (limits.MAX_FILE_BYTES, "a.pdf", lambda n: PDF_FILE.ljust(n, b"\n")),
    "text size": (limits.MAX_MARKUP_BYTES, "a.md", _text_of_size),
    "pages": (limits.MAX_PAGES, "a.pdf", lambda n: pdf_bytes([lines(FACT)] * n)),
    "page characters": (limits.MAX_PAGE_CHARACTERS, "a.pdf", _page_of_characters),
    "page stream": (
        limits.MAX_STREAM_BYTES,
        "a.pdf",
        lambda n: pdf_bytes([[]], b"BT /Courier 9 Tf 9 400 Td (Copper conducts.) Tj ET".ljust(n)),
    ),
    "unpacked size": (limits.MAX_UNPACKED_BYTES, "a.docx", lambda n: _word_file_padded(_xml_of_size, n, len)),
    "tags": (
        limits.MAX_TAGS,
        "a.docx",
        lambda n: _word_file_padded(
            lambda k: b"<a>" + b"<b/>" * (k - 2) + b"</a>", n, lambda xml: xml.count(b"<")
        ),
    ),
    "parts": (
        limits.MAX_PARTS,
        "a.docx",
        lambda n: with_parts(WORD_FILE, {f"{k}.png": "" for k in range(n - len(parts_of(WORD_FILE)))}),
    ),
    "nesting in Word": (
        limits.MAX_NESTING,
        "a.docx",
        lambda n: docx_bytes("<w:sdt>" * (n - 5) + paragraph(run(FACT)) + "</w:sdt>" * (n - 5)),
    ),
    "nesting in HTML": (limits.MAX_NESTING, "a.html", lambda n: ("<div>" * (n - 2) + FACT).encode()),
    "nesting in Markdown": (limits.MAX_NESTING, "a.md", lambda n: (">" * (n - 3) + FACT).encode()),
}
CAPPED_READER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[2]),) * 2)
from mcq_studio.documents import read_document
from mcq_studio.errors import StudioError
try:
    print(read_document(sys.argv[1], language="en").pages[-1].text[:6])
except StudioError as error:
    print(error)
"""


def capped_reading(path, seconds):
    command = [sys.executable, "-c", CAPPED_READER, str(path), str(seconds)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    path.unlink()
    return printed.strip()


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory and CPU time as Linux does")
@pytest.mark.parametrize("limit, name, make", LIMITS.values(), ids=LIMITS)
def test_a_file_at_a_limit_is_read_and_one_past_it_refused(tmp_path, limit, name, make):
    def outcome(measure, seconds):
        path = tmp_path / name
        path.write_bytes(make(measure))
        return capped_reading(path, seconds)

    assert outcome(limit, seconds=60) == "Copper"
    assert "the limit of" in outcome(limit + 1, seconds=5)


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory and CPU time as Linux does")
def test_brackets_that_never_close_do_not_stall_markdown(tmp_path):
    (tmp_path / "a.md").write_text(FACT + "![a" * 100_000)
    assert capped_reading(tmp_path / "a.md", seconds=10) == "Copper"


@pytest.mark.parametrize(
    "name, text",
    [("a.html", "<b>" * 100_000), ("a.md", ">" * 100_000), ("a.md", "- " * 5000)],
    ids=["html", "quotes", "lists"],
)
def test_very_deep_nesting_is_refused(read, name, text):
    with pytest.raises(StudioError, match="nested deeper"):
        read(name, text + FACT)


WORDS = [
    "a",
    "Cell",
    "1.",
    "2",
    "•",
    "-",
    "(",
    ")",
    "´",
    "√",
    "=",
    "لا",
    "س",
    "\u064e",
    "۱",
    " ",
    ".",
    "\u200b",
    "\xad",
    "i)",
]
MARKUP = [
    "\n",
    "\n\n",
    "\t",
    "# ",
    "**",
    "|",
    "```",
    "> ",
    "<p>",
    "<li>",
    "<tr>",
    "<td>",
    "<sup>",
    "<table>",
    "<pre>",
    "---",
]


def random_pdf(rng):
    def text():
        place = rng.choice([72, 77, 90, 300]), rng.choice([30, 100, 103, 112, 124, 800])
        style = (
            rng.choice([0.6, 7, 10, 10, 30]),
            rng.choice(["Helvetica", "Helvetica-Bold", "Courier", "CMSY10"]),
        )
        return Text("".join(rng.choices(WORDS, k=rng.randint(1, 9))), *place, *style)

    return pdf_bytes([[text() for _ in range(rng.randint(1, 14))] for _ in range(rng.randint(1, 3))])


def random_markup(rng):
    return "".join(rng.choices(WORDS + MARKUP, k=rng.randint(1, 40)))


@pytest.mark.parametrize("name", ["a.pdf", "a.txt", "a.md", "a.html"])
def test_random_files_are_read_or_refused(read, name, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)  # No OCR.
    for seed in range(150):
        content = (random_pdf if name == "a.pdf" else random_markup)(random.Random(seed))
        try:
            document = read(name, content, language="en")
        except StudioError as error:
            assert "has no text" in str(error)
        else:
            assert all(
                block.text and block.text in document.pages[block.page - 1].text for block in document.blocks
            )
