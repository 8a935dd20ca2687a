from io import BytesIO

import pptx
import pytest

from made_documents import (
    NAMESPACES,
    docx_bytes,
    kinds_and_texts,
    paragraph,
    parts_of,
    run,
    whole_text,
    with_parts,
)


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def row(*cells, settings=""):
    inside = "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr>{settings}</w:trPr>{inside}</w:tr>"


def test_tracked_changes_are_read_as_if_accepted(read):
    deleted = "<w:del><w:r><w:delText>always </w:delText></w:r></w:del>"
    body = paragraph(run("Do "), f"<w:ins>{run('not ')}</w:ins>", deleted, run("open the valve"))
    body += paragraph(
        run("Wait "), f"<w:moveFrom>{run('Moved.')}</w:moveFrom>", settings="<w:rPr><w:del/></w:rPr>"
    )
    body += paragraph(
        run("a minute. "), f"<w:moveTo>{run('Moved.')}</w:moveTo>", run("Hidden.", "<w:vanish/>")
    )
    body += f"<w:tbl>{row('Old', '1', settings='<w:del/>')}{row('New', '✓')}</w:tbl>"
    assert (
        whole_text(read("a.docx", docx_bytes(body)))
        == "Do not open the valve\nWait a minute. Moved.\nNew | ✓"
    )


@pytest.mark.parametrize(
    "equation, expected",
    [
        (maths("P=VI"), "P=VI"),
        (f"<m:f><m:num>{maths('a+b')}</m:num><m:den>{maths('2c')}</m:den></m:f>", "(a+b)/(2c)"),
        (f"<m:sSup><m:e>{maths('x')}</m:e><m:sup>{maths('2')}</m:sup></m:sSup>", "x²"),
        (f"<m:sSub><m:e>{maths('v')}</m:e><m:sub>{maths('max')}</m:sub></m:sSub>", "v_max"),
        (f"<m:rad><m:deg/><m:e>{maths('2gh')}</m:e></m:rad>", "√(2gh)"),
        (f"<m:d><m:e>{maths('a-b')}</m:e></m:d>", "(a-b)"),
        (
            f'<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr>'
            f"<m:sup>{maths('n')}</m:sup><m:e>{maths('k')}</m:e></m:nary>",
            "∑ⁿ k",
        ),
    ],
)
def test_equations_are_kept(read, equation, expected):
    body = paragraph(run("Power is "), f"<m:oMath>{equation}</m:oMath>")
    assert whole_text(read("a.docx", docx_bytes(body))) == f"Power is {expected}"


def test_raised_and_lowered_digits_and_symbols(read):
    up, down = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'
    micro = '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>'
    body = paragraph(
        run("10"),
        run("-", up),
        run("3", up),
        run(" "),
        micro,
        run("g of CO"),
        run("2", down),
        run(", 1"),
        run("st", up),
    )
    assert whole_text(read("a.docx", docx_bytes(body))) == "10⁻³ μg of CO₂, 1st"


def test_word_structure(read):
    box = f"<w:txbxContent>{paragraph(run('Boxed text.'))}</w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    body = paragraph(run("Metals"), settings='<w:pStyle w:val="Heading1"/>')
    body += paragraph(
        run("An "),
        run("alloy", "<w:b/>"),
        run(" is a mix."),
        f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>",
    )
    body += paragraph(run("Brass"), settings='<w:numPr><w:ilvl w:val="1"/><w:numId w:val="3"/></w:numPr>')
    body += paragraph(run("Glass", "<w:b/>")) + paragraph(run("melt(x);", '<w:rFonts w:ascii="Consolas"/>'))
    document = read("a.docx", docx_bytes(body))
    assert [(block.kind, block.text, block.page) for block in document.blocks] == [
        ("heading", "Metals", 1),
        ("paragraph", "An alloy is a mix.", 1),
        ("paragraph", "Boxed text.", 1),
        ("item", "Brass", 1),
        ("heading", "Glass", 2),
        ("code", "melt(x);", 2),
    ]
    assert (document.blocks[1].emphasis, document.blocks[3].level) == (("alloy",), 2)
    assert [section.level for section in document.sections] == [1, 2]


def test_a_footnote_follows_its_paragraph(read):
    content = docx_bytes(paragraph(run("Iron rusts."), '<w:r><w:footnoteReference w:id="2"/></w:r>'))
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"
    link = f'<Relationship Id="notes" Type="{kind}" Target="footnotes.xml"/></Relationships>'
    links = parts_of(content)["word/_rels/document.xml.rels"].decode().replace("</Relationships>", link)
    note = f'<w:footnote w:id="2">{paragraph(run("Not in dry air."))}</w:footnote>'
    notes = f"<w:footnotes {NAMESPACES}>{note}</w:footnotes>"
    document = read(
        "a.docx", with_parts(content, {"word/footnotes.xml": notes, "word/_rels/document.xml.rels": links})
    )
    assert kinds_and_texts(document) == [("paragraph", "Iron rusts."), ("note", "Not in dry air.")]


def test_strict_files_and_templates_open(read):
    content = docx_bytes(paragraph(run("Iron rusts.")))
    parts = {
        name: xml.replace(b"document.main+xml", b"template.main+xml")
        for name, xml in parts_of(content).items()
    }
    for area in (b"wordprocessingml", b"officeDocument"):
        usual, strict = b"schemas.openxmlformats.org/%s/2006/" % area, b"purl.oclc.org/ooxml/%s/" % area
        parts = {name: xml.replace(usual, strict) for name, xml in parts.items()}
    assert whole_text(read("a.dotx", with_parts(content, parts))) == "Iron rusts."


def test_slides(read):
    deck, saved = pptx.Presentation(), BytesIO()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Physics 1"
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Area"
    slide.placeholders[1].text = "It is measured in m"
    struck = slide.placeholders[1].text_frame.paragraphs[0].add_run()
    struck.text = "iles"
    struck.font._element.set("strike", "sngStrike")
    exponent = slide.placeholders[1].text_frame.paragraphs[0].add_run()
    exponent.text = "2"
    exponent.font._element.set("baseline", "30000")
    table = slide.shapes.add_table(1, 2, 0, 900, 10, 10).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Hectare", "ha"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 500, 9, 9).text = "A field is a\ncommon example."
    slide.shapes.add_textbox(0, 700, 9, 9).text = "width"
    slide.notes_slide.notes_text_frame.text = "Area grows with the square of length."
    deck.save(saved)
    document = read("a.pptx", saved.getvalue(), pages="2")
    assert kinds_and_texts(document) == [
        ("heading", "Area"),
        ("item", "It is measured in m²"),
        ("paragraph", "A field is a common example."),
        ("label", "width"),
        ("row", "Hectare | ha"),
        ("note", "Area grows with the square of length."),
    ]
    assert [(section.title, section.role) for section in read("a.pptx", saved.getvalue()).sections] == [
        ("Physics 1", "cover"),
        ("Area", "content"),
    ]
