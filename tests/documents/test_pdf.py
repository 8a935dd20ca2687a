import shutil
from io import BytesIO
from itertools import pairwise

import pypdf
import pytest
from PIL import Image, ImageDraw, ImageFont

from made_documents import Text, heading, kinds_and_texts, lines, pdf_bytes, whole_text
from mcq_studio.documents import choose_passages, page_picture
from mcq_studio.documents.pdf import file, ocr
from mcq_studio.errors import StudioError

FACTS = ["Copper conducts heat well.", "Glass is a poor conductor.", "Steel is an alloy of iron."]
FACT_PAGES = [lines(fact) for fact in FACTS]


def edited(content, edit):
    writer, copy = pypdf.PdfWriter(clone_from=BytesIO(content)), BytesIO()
    edit(writer)
    writer.write(copy)
    return copy.getvalue()


@pytest.mark.parametrize("fi, ff, fl", [("ﬁ", "ﬀ", "ﬂ"), ("fi", "ff", "fl")])
def test_ligatures_become_plain_letters(read, fi, ff, fl):
    glyphs = [*"The ", fi, *"rst ", fi, *"lter a", ff, *"ects ", fl, *"ow", "\ufffd", "\ue123"]
    assert whole_text(read("a.pdf", pdf_bytes([[Text(glyphs)]]))) == "The first filter affects flow"


@pytest.mark.parametrize("lam_alef", ["لا", "\ufefc"])
def test_persian_keeps_its_letters_and_digits_in_order(read, lam_alef):
    logical = ["ک", lam_alef, *"س س", lam_alef, *"مت ساعت ۹ در سال ", *"۱۳۹۸"[::-1], *" آغاز شد."]
    text = whole_text(read("a.pdf", pdf_bytes([[Text(logical[::-1])]])))
    assert text.replace("\u200c", "") == "کلاس سلامت ساعت ۹ در سال ۱۳۹۸ آغاز شد."


@pytest.mark.parametrize(
    "plain, accents, expected",
    [
        ("Gestosc cieczy rosnie", {1: "˛", 5: "´", 6: "´", 17: "´"}, "Gęstość cieczy rośnie"),
        ("La energıa del nino", {8: "´", 17: "˜"}, "La energía del niño"),
    ],
)
def test_loose_accents_are_recomposed(read, plain, accents, expected):
    cuts = [0, *accents, len(plain)]
    drawn = []
    for start, end in pairwise(cuts):  # As TeX does: the accent, then its letter.
        drawn += [Text(accents.get(start, ""), x=72 + 5 * start), Text(plain[start:end], x=72 + 5 * start)]
    assert whole_text(read("a.pdf", pdf_bytes([drawn]))) == expected


def test_exponents_indexes_and_symbols(read):
    page = [Text("Water is H"), Text("2", 122, 102, 7), Text("O and 10", 125.5), Text("-3", 165.5, 96, 7)]
    page += [
        Text("6", 178, font="CMSY10"),
        Text("= 5 ", 183),
        Text("\uf06d", 203, font="Symbol"),
        Text("g.", 208),
    ]
    assert whole_text(read("a.pdf", pdf_bytes([page]))) == "Water is H₂O and 10⁻³ ≠ 5 μg."


def test_hyphens_go_only_where_the_typesetter_put_them(read):
    page = lines(
        "A well-known method sorts with an algo-", "rithm that is simple, old and also well-", "known."
    )
    expected = "A well-known method sorts with an algorithm that is simple, old and also well-known."
    assert whole_text(read("a.pdf", pdf_bytes([page]))) == expected


@pytest.mark.parametrize("order", ["by column", "right first", "line by line"])
def test_columns_are_read_in_order_however_they_were_drawn(read, order):
    left = lines(
        "The heart pumps blood through", "the arteries to all the organs", "of the body. It never rests."
    )
    right = lines(
        "The lungs take in the oxygen", "that the cells need and give", "off carbon dioxide.", x=320
    )
    drawn = {"by column": left + right, "right first": right + left}.get(order) or sorted(
        left + right, key=lambda t: t.y
    )
    assert [block.text for block in read("a.pdf", pdf_bytes([drawn])).blocks] == [
        " ".join(text.glyphs for text in column) for column in (left, right)
    ]


@pytest.mark.parametrize("pages", ["", "2"])
def test_running_headers_and_page_numbers_are_dropped(read, pages):
    sheets = [
        [Text("Materials, autumn term", y=40), *page, Text(f"Page {number} of 3", y=810)]
        for number, page in enumerate(FACT_PAGES, 1)
    ]
    document = read("a.pdf", pdf_bytes(sheets), pages=pages)
    assert [page.text for page in document.pages] == ([FACTS[1]] if pages else FACTS)


def test_numbered_headings_at_the_top_of_each_page_are_kept(read):
    sheets = [[heading(f"Lesson {number}", y=70), *page] for number, page in enumerate(FACT_PAGES, 1)]
    assert [section.title for section in read("a.pdf", pdf_bytes(sheets)).sections] == [
        f"Lesson {n}" for n in (1, 2, 3)
    ]


FULL_LINE = "Copper conducts heat well, and it does not rust. The word"


@pytest.mark.parametrize(
    "foot, top, joint",
    [
        ("for it comes from the name of an island where the metal", "was mined. Tin is soft.", " was mined."),
        ("for it comes from the name of an island, which is called", "Cyprus. Tin is soft.", " Cyprus."),
        ("for it comes from the name of an island in the Mediter-", "ranean. Tin is soft.", "ranean."),
    ],
)
def test_a_sentence_cut_by_a_page_break_is_whole_on_its_first_page(read, foot, top, joint):
    footnote = [Text("1", y=737, size=5), Text("See the map.", 76, 740, size=7)]
    content = pdf_bytes([[*lines(FULL_LINE, foot, y=700), *footnote], lines(top)])
    expected = [f"{FULL_LINE} {foot.removesuffix('-')}{joint}", "Tin is soft."]
    assert [page.text.split("\n")[0] for page in read("a.pdf", content).pages] == expected
    assert [read("a.pdf", content, pages=page).blocks[0].text for page in "12"] == expected


@pytest.mark.parametrize(
    "foot, y, top",
    [
        ("for it comes from the name of an island", 300, "tin is soft."),
        ("for it comes from the name of an island", 700, "Tin is soft."),
        ("for it comes from the name of an island in the east.", 700, "pH is a measure."),
    ],
    ids=["room below", "short line", "full stop"],
)
def test_other_text_stays_on_its_page(read, foot, y, top):
    assert read("a.pdf", pdf_bytes([lines(FULL_LINE, foot, y=y), lines(top)])).pages[1].text == top


def test_sideways_text_is_read_but_not_a_watermark_or_a_stamp_in_the_margin(read):
    unwanted = [Text("DRAFT", 200, 500, 40, angle=45), Text("Valley College", 20, 500, angle=90)]
    sideways = [Text("Melting point", 100, 400, angle=90), Text("Lead is dense.", 400, 300, angle=-90)]
    prose = lines(" ".join(FACTS))
    document = read("a.pdf", pdf_bytes([prose + unwanted + sideways, prose + unwanted]))
    assert [(block.page, block.kind, block.text) for block in document.blocks] == [
        (1, "paragraph", " ".join(FACTS)),
        (1, "label", "Melting point"),
        (1, "paragraph", "Lead is dense."),
        (2, "paragraph", " ".join(FACTS)),
    ]


def test_kinds_of_block(read):
    page = [heading("Metals"), Text("An ", y=150), Text("alloy", 87, 150, font="Helvetica-Bold")]
    page += [Text(" is a mixture of metals.", 112, 150), Text("• Brass holds zinc", y=180)]
    page += [Text("Metal", y=210), Text("Symbol", 200, 210), Text("Iron", y=224), Text("Fe", 200, 224)]
    page += [Text("melt(iron);", y=260, font="Courier"), Text("d = m / V", 200, 300)]
    page += [Text("Figure 1: A furnace", y=340), Text("slag", 300, 380, size=6)]
    document = read("a.pdf", pdf_bytes([page]))
    assert kinds_and_texts(document) == [
        ("heading", "Metals"),
        ("paragraph", "An alloy is a mixture of metals."),
        ("item", "Brass holds zinc"),
        ("row", "Metal | Symbol"),
        ("row", "Iron | Fe"),
        ("code", "melt(iron);"),
        ("formula", "d = m / V"),
        ("caption", "Figure 1: A furnace"),
        ("label", "slag"),
    ]
    assert document.blocks[1].emphasis == ("alloy",)


def test_a_bullet_drawn_as_a_disc_opens_an_item(read):
    disc = b"62 695 m 62 696 63 697 64 697 c 65 697 66 696 66 695 c "
    disc += b"66 694 65 693 64 693 c 63 693 62 694 62 695 c f"
    assert kinds_and_texts(read("a.pdf", pdf_bytes([lines("Brass holds zinc")], disc))) == [
        ("item", "Brass holds zinc")
    ]


def test_a_booklet_gives_passages_from_its_real_page_only(read):
    cover = [heading("Materials for Beginners"), Text("Valley College, 2024", y=200)]
    credits = lines("Written by Ana Ruiz.", "© 2024 Valley College. All rights reserved.")
    contents = [heading("Contents"), *lines("Metals ........ 4", "Glass ........ 5", "Wood ........ 6")]
    document = read("a.pdf", pdf_bytes([cover, credits, contents, [heading("Metals"), *lines(FACTS[0])]]))
    assert [section.role for section in document.sections] == ["cover", "credits", "contents", "content"]
    assert [(passage.section, passage.text) for passage in choose_passages([document])] == [
        ("Metals", FACTS[0])
    ]


def test_bookmarks_give_an_outline_where_no_heading_is_printed(read):
    def add(writer):
        writer.add_outline_item(
            title="Glass", page_number=1, parent=writer.add_outline_item(title="Materials", page_number=0)
        )

    content = edited(pdf_bytes(FACT_PAGES), add)
    outline = [
        (each.title, each.level, each.first_page, each.last_page) for each in read("a.pdf", content).sections
    ]
    assert outline == [("Materials", 1, 1, 1), ("Glass", 2, 2, 3)]
    [passage] = choose_passages([read("a.pdf", content, pages="3")])
    assert (passage.parents, passage.section) == (("Materials",), "Glass")


def test_a_turned_page_reads_the_same(read):
    def turn(writer):
        writer.pages[0].rotate(90).transfer_rotation_to_content()

    assert (
        whole_text(read("a.pdf", edited(pdf_bytes([lines(*FACTS)]), turn))).split() == " ".join(FACTS).split()
    )


def test_an_owner_password_is_no_obstacle_but_a_user_password_is_named(read):
    def locked(password):
        return edited(
            pdf_bytes(FACT_PAGES), lambda writer: writer.encrypt(password, "owner", algorithm="AES-128")
        )

    assert [page.text for page in read("a.pdf", locked("")).pages] == FACTS
    with pytest.raises(StudioError, match=r"a\.pdf is locked with a password"):
        read("a.pdf", locked("secret"))


def test_one_bad_page_fails_alone_and_is_named(read):
    document = read(
        "a.pdf", pdf_bytes(FACT_PAGES).replace(b"11 0 obj\n<</Type/Page", b"11 0 obj\n  null      ")
    )
    assert [page.text for page in document.pages] == [FACTS[0], "", FACTS[2]]
    assert document.warnings[0].startswith("Page 2: damaged")


def test_a_download_that_stopped_short_is_read_with_a_warning(read):
    content = pdf_bytes(FACT_PAGES)
    document = read("a.pdf", content[: content.index(b"xref")])
    assert [page.text for page in document.pages] == FACTS
    assert "repaired" in document.warnings[0]


def test_a_page_range_opens_only_its_pages_and_one_on_each_side(read, monkeypatch):
    opened, pieces = [], file.PdfFile.pieces
    monkeypatch.setattr(
        file.PdfFile, "pieces", lambda pdf, number: opened.append(number) or pieces(pdf, number)
    )
    document = read("a.pdf", pdf_bytes(FACT_PAGES * 20), pages="31-36")
    assert opened == list(range(30, 38))
    assert [page.number for page in document.pages] == list(range(31, 37))
    assert document.page_count == 60


@pytest.fixture(scope="module")
def photograph_between_typed_pages():
    picture, scan = Image.new("L", (1240, 1754), "white"), BytesIO()
    text = "Granite forms when magma cools slowly\nunderground, so its crystals are large."
    ImageDraw.Draw(picture).multiline_text((150, 400), text, font=ImageFont.load_default(36), spacing=12)
    picture.save(scan, "PDF", resolution=150)
    typed = pdf_bytes([FACT_PAGES[0], FACT_PAGES[2]])
    return edited(typed, lambda writer: writer.insert_page(pypdf.PdfReader(scan).pages[0], 1))


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_scanned_page_is_read_by_ocr(read, photograph_between_typed_pages):
    document = read("a.pdf", photograph_between_typed_pages)
    assert (
        document.pages[1].text
        == "Granite forms when magma cools slowly underground, so its crystals are large."
    )
    assert document.warnings == ("Page 2: read from a picture by OCR. Check names, numbers and formulas.",)


def test_without_tesseract_a_scanned_page_is_named_as_unread(
    read, photograph_between_typed_pages, monkeypatch
):
    monkeypatch.setattr(ocr.shutil, "which", lambda *_, **__: None)
    document = read("a.pdf", photograph_between_typed_pages)
    assert [page.text for page in document.pages] == [FACTS[0], "", FACTS[2]]
    assert (
        document.warnings[0].startswith("Page 2: left unread") and "Install Tesseract" in document.warnings[0]
    )


def test_page_picture(tmp_path):
    path = tmp_path / "a.pdf"
    path.write_bytes(pdf_bytes([[], lines(*FACTS)]))
    blank, printed = (Image.open(BytesIO(page_picture(path, page))).convert("L") for page in (1, 2))
    assert (blank.getextrema()[0], printed.getextrema()[0] < 100, printed.height) == (255, True, 1400)
    with pytest.raises(StudioError, match="no page 3"):
        page_picture(path, 3)


def test_a_lone_line_near_the_top_is_no_header(read):
    assert whole_text(read("a.pdf", pdf_bytes([[Text("Metals and alloys", y=60)]]))) == "Metals and alloys"


def test_a_stacked_fraction_is_shown_but_not_passed_on_as_a_product(read):
    page = [*lines(FACTS[0]), Text("d =", 200, 200), Text("m", 222, 193), Text("V", 222, 207)]
    document = read("a.pdf", pdf_bytes([page]))
    assert "d =" in whole_text(document)
    assert [passage.text for passage in choose_passages([document])] == [FACTS[0]]
