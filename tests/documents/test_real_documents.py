"""Values read off the rendered pages of real course files."""

import unicodedata
from functools import cache

import pytest

from made_documents import whole_text
from mcq_studio.documents import choose_passages, read_document

_read_once = cache(read_document)

# For each file: its language, and text from its margins that must not be left in its pages.
FILES = {
    "en-book-300-pages.pdf": ("en", "instantly.\n24"),
    "en-slides.pdf": ("en", "•"),
    "en-slides.pptx": ("en", "\n9\n"),
    "en-two-columns.pdf": ("en", "Fall 2018"),
    "es-hardware.pdf": ("es", "CFGS"),
    "es-repair.docx": ("es", "CFGS"),
    "es-repair.pdf": ("es", "CFGS"),
    "es-two-columns.pdf": ("es", "Stanford University"),
    "eu-slides.pdf": ("eu", "\n10\n"),
    "fa-word.pdf": ("fa", "کالینت"),
    "fa-xetex.pdf": ("fa", "دانشگاه استنفرد"),
    "pl-lesson.pdf": ("pl", "•"),
    "pl-standard.pdf": ("pl", "Strona "),
}
BLOCKS = [
    ("en-book-300-pages.pdf", 17, "code", "x = x%m;\nif (x < 0) x += m;"),
    (
        "en-book-300-pages.pdf",
        34,
        "paragraph",
        "when n = 10⁴, and Algorithm 2 becomes slow when n = 10⁵. Only",
    ),
    ("en-book-300-pages.pdf", 36, "label", "1 3 8 2 9 2 5 6"),
    ("en-book-300-pages.pdf", 76, "paragraph", "no coins are needed to form an empty sum."),
    ("en-slides.pdf", 9, "item", "holder gives permission or rights to someone else"),
    ("en-slides.pptx", 9, "note", "This slide explains what is a “license.”"),
    ("en-two-columns.pdf", 2, "row", "Outcome | Continuous | Class"),
    ("en-two-columns.pdf", 2, "item", "to assess the performance of a model, and is defined with"),
    ("en-two-columns.pdf", 2, "item", "that finds θ such that ℓ′(θ) = 0."),
    ("es-hardware.pdf", 10, "row", "Red integrada (Ethernet/WiFi) | Suministra conectividad"),
    ("es-repair.docx", 3, "heading", "1. Introducción"),
    ("es-repair.pdf", 5, "item", "(solo se necesitan 3 tornillos)."),
    ("es-two-columns.pdf", 2, "paragraph", "método de Newton-Raphson, tiene"),
    ("eu-slides.pdf", 5, "item", "zerbitzuei ere aplikatu behar zaizkie"),
    ("fa-word.pdf", 8, "paragraph", "آسیب‌پذیر (از منظر مجوزدهی نادرست در سطح اشیا) با دستکاری"),
    ("fa-word.pdf", 8, "heading", "API1:2019 مجوزدهی نادرست"),
    ("fa-word.pdf", 8, "note", "Broken Object Level Authorization"),
    ("fa-xetex.pdf", 1, "heading", "١۵ شهریور ١٣٩٨"),
    ("fa-xetex.pdf", 1, "item", "مدل‌ها در جدول زیر به اختصار آمده‌اند."),
    ("pl-lesson.pdf", 3, "code", "wynik = int(zmienna1) + int(zmienna2)"),
    ("pl-standard.pdf", 9, "paragraph", "rośnie szerokość i głębokość weryfikacji. Szerokość dla"),
    ("pl-standard.pdf", 9, "paragraph", "Nie istnieje poziom 0 weryfikacji."),
    ("pl-standard.pdf", 25, "label", "Poziom 1A"),
    ("pl-standard.pdf", 26, "row", "V2.8 | Zweryfikuj czy"),
]
PAGES_WITHOUT_FACTS = {
    "en-book-300-pages.pdf": [*range(1, 11), *range(291, 301)],
    "en-slides.pdf": [1, 3, 10],
    "en-slides.pptx": [1, 3, 10],
    "en-two-columns.pdf": [1],
    "es-hardware.pdf": [1, 2, 3],
    "es-repair.docx": [1, 2],
    "es-repair.pdf": [1, 2],
    "eu-slides.pdf": [1],
    "pl-standard.pdf": [1, 2, 3, 4],
}


@pytest.fixture
def real(corpus):
    return lambda name: _read_once(corpus / "documents" / name)


@pytest.mark.parametrize("name", FILES)
def test_the_text_is_clean(real, name):
    language, unwanted = FILES[name]
    text = whole_text(real(name))
    assert real(name).language == language
    assert unwanted not in text
    odd = {c for c in text if unicodedata.category(c)[0] == "C" or "\ufb00" <= c <= "\ufffd"}
    assert odd <= {"\n", "\u200c"}


@pytest.mark.parametrize("name, page, kind, text", BLOCKS)
def test_a_block_reads_as_it_is_printed(real, name, page, kind, text):
    assert (page, kind) in [(block.page, block.kind) for block in real(name).blocks if text in block.text]


@pytest.mark.parametrize("name, pages", PAGES_WITHOUT_FACTS.items())
def test_front_and_back_matter_gives_no_passages(real, name, pages):
    used = {block.page for passage in choose_passages([real(name)]) for block in passage.blocks}
    assert used.isdisjoint(pages)
    assert len(used) > 0.7 * (real(name).page_count - len(pages))


def test_the_outline_of_a_book(real):
    outline = [(each.level, each.title, each.first_page) for each in real("en-book-300-pages.pdf").sections]
    assert {(2, "Chapter 3 Sorting", 35), (3, "4.2 Set structures", 47), (4, "Inversions", 36)} <= set(
        outline
    )


def test_slide_bullets_are_read_under_their_title(real):
    [passage] = choose_passages([real("eu-slides.pdf")], pages="5")
    assert passage.section == "Zer da segurtasun fisikoa?"
    assert [block.kind for block in passage.blocks] == ["paragraph", "item", "item", "item"]
