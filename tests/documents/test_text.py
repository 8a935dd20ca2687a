import json
import textwrap

import pytest

from made_documents import kinds_and_texts, whole_text
from mcq_studio.documents import (
    document_from_dict,
    document_to_dict,
    read_document,
    read_pasted,
    sample_courses,
)
from mcq_studio.text_files import decode

TEXTS = {
    "en": "The “first” filter affects flow – it is made of paper.",
    "es": "La energía del niño procede de los alimentos. ¿Cuánta necesita al año?",
    "eu": "Iruñea Nafarroako hiriburua da, eta bertan hainbat eskola daude.",
    "pl": "Gęstość cieczy rośnie, gdy spada jej temperatura. Są też wyjątki, na przykład woda.",
    "fa": "کلاس سلامت ساعت نه آغاز می‌شود و در آن از گردش خون سخن می‌گوییم.",
}
LEGACY = [("en", "cp1252"), ("es", "cp1252"), ("es", "latin-1"), ("es", "mac-roman"), ("eu", "cp1252")]
LEGACY += [("pl", "cp1250"), ("pl", "iso8859-2"), ("fa", "cp1256")]
UNICODE = [
    (code, encoding)
    for code in TEXTS
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
]


@pytest.mark.parametrize("language, encoding", LEGACY + UNICODE)
def test_every_encoding_and_line_end_gives_the_same_text(read, language, encoding):
    text = TEXTS[language]
    saved = (
        text.replace("ی", "ي") if encoding == "cp1256" else text
    )  # That code page has only the Arabic yeh.
    for line_end in ("\n", "\r\n", "\r"):
        document = read("a.txt", (saved + line_end * 2 + saved).encode(encoding))
        assert (whole_text(document), document.language) == (f"{text}\n{text}", language)


@pytest.mark.parametrize("text", ["", "°", "b) Argon ✓\nc) Salt", "5 m² → 😀"])
def test_valid_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "a.txt") == text


def test_the_language_can_be_overridden(read):
    assert read("a.txt", TEXTS["es"], language="eu").language == "eu"


@pytest.mark.parametrize("width", [45, 72, 1000])
def test_hard_wrapped_text_gives_whole_paragraphs(width):
    prose = f"Copper is mined in Chile and in Peru. {TEXTS['en']} Many pans are made of it. Zinc is cheaper."
    text = f"Metals\n\n{textwrap.fill(prose, width)}\n\n- Brass holds zinc\n- Bronze holds tin\n\nIron\tFe\n"
    assert kinds_and_texts(read_pasted(text, "Notes")) == [
        ("heading", "Metals"),
        ("paragraph", prose),
        ("item", "Brass holds zinc"),
        ("item", "Bronze holds tin"),
        ("row", "Iron | Fe"),
    ]


def test_markdown(read):
    text = "---\ntitle: x\n---\n# Metals\nAn **alloy** is a [mix](a.html)\nof metals.\n\n"
    text += "* Brass\n  * Zinc\n\n"
    text += "| a | b |\n|---|---|\n| 1 | 2 |\n\n```\nmelt(x)\n```\n\nTrue if x < y & 2 * 3 * 4 > 5."
    document = read("a.md", text)
    assert kinds_and_texts(document) == [
        ("heading", "Metals"),
        ("paragraph", "An alloy is a mix of metals."),
        ("item", "Brass"),
        ("item", "Zinc"),
        ("row", "a | b"),
        ("row", "1 | 2"),
        ("code", "melt(x)"),
        ("paragraph", "True if x < y & 2 * 3 * 4 > 5."),
    ]
    assert (document.blocks[1].emphasis, document.blocks[3].level) == (("alloy",), 2)
    assert read_pasted(text, "a.md") == document


def test_html_keeps_what_a_reader_sees(read):
    page = """<title>x</title><style>p{}</style><nav>Home</nav><script>alert(1)</script><h2>Water</h2>
        <div>It is H<sub>2</sub>O<sup><a href="#n">[1]</a></sup>,
        <del>always</del> <ins>not</ins> salt&nbsp;&amp; ice.
        <p hidden>Secret<p>Second<br>line.</div><figure><figcaption>A drop</figcaption></figure>"""
    assert kinds_and_texts(read("a.HTML", page)) == [
        ("heading", "Water"),
        ("paragraph", "It is H₂O, not salt & ice."),
        ("paragraph", "Second line."),
        ("caption", "A drop"),
    ]


def test_the_samples_read_and_survive_json():
    documents = [read_document(path) for path in sample_courses()]
    assert sorted(document.language for document in documents) == ["en", "es", "eu", "fa", "pl"]
    for document in documents:
        assert {section.role for section in document.sections} == {"content"}
        assert document_from_dict(json.loads(json.dumps(document_to_dict(document)))) == document


def test_short_notes_are_not_all_taken_for_headings():
    notes = "Water boils at 100 °C\n\nIce floats on water\n\nSteam is a gas"
    assert {block.kind for block in read_pasted(notes, "Notes").blocks} == {"paragraph"}


@pytest.mark.parametrize("text", ["❌ Touch the pins.", "20. mendean sortu zen.", "-5 °C is cold.", "✓"])
def test_a_mark_that_carries_meaning_is_not_stripped_as_a_bullet(text):
    assert whole_text(read_pasted(text, "Notes")) == text


def test_markdown_typed_with_no_break_spaces(read):
    assert kinds_and_texts(read("a.md", "#\xa0Metals\n-\xa0Brass")) == [
        ("heading", "Metals"),
        ("item", "Brass"),
    ]
