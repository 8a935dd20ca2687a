"""Small PDF and Office files, made to order."""

import math
import zipfile
import zlib
from io import BytesIO
from typing import NamedTuple

import docx

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
FONTS = ("Helvetica", "Helvetica-Bold", "Courier", "Symbol", "CMSY10")


class Text(NamedTuple):
    """Drawn from the left, a glyph for each element of `glyphs`, so a list can hold a ligature."""

    glyphs: str | list[str]
    x: float = 72
    y: float = 100  # From the top.
    size: float = 10
    font: str = "Helvetica"
    angle: float = 0  # Degrees, anticlockwise.


def lines(*texts, x=72, y=150, **style):
    return [Text(text, x, y + 12 * index, **style) for index, text in enumerate(texts)]


def heading(text, y=125):
    return Text(text, y=y, size=16, font="Helvetica-Bold")


def pdf_bytes(pages, drawing=b""):
    """An A4 page for each list of Text. Every glyph is half as wide as the font is large."""
    glyphs = {glyph for page in pages for text in page for glyph in text.glyphs}
    codes = {glyph: ord(glyph) for glyph in glyphs if len(glyph) == 1 and glyph.isascii()}
    codes |= {glyph: code for code, glyph in enumerate(sorted(glyphs - set(codes)), 192)}
    mapping = "".join(
        f"1 beginbfchar <{c:02x}> <{g.encode('utf-16-be').hex()}> endbfchar\n" for g, c in codes.items()
    )
    first_page = 4 + len(FONTS)
    kids = " ".join(f"{first_page + 2 * index} 0 R" for index in range(len(pages)))
    fonts = " ".join(f"/{name} {4 + index} 0 R" for index, name in enumerate(FONTS))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 595 842]>>".encode(),
        _stream(f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n{mapping}endcmap".encode()),
        *(
            f"<</Type/Font/Subtype/Type1/BaseFont/{name}/ToUnicode 3 0 R/Encoding/WinAnsiEncoding"
            f"/FirstChar 0/LastChar 255/Widths[{'500 ' * 256}]>>".encode()
            for name in FONTS
        ),
    ]
    for page in pages:
        shown = "".join(
            f"BT /{t.font} {t.size} Tf {_turned(t.angle)} {t.x} {842 - t.y} Tm "
            f"<{bytes(codes[g] for g in t.glyphs).hex()}> Tj ET\n"
            for t in page
        )
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/Resources<</Font<<{fonts}>>>>{contents}>>".encode())
        objects.append(_stream(shown.encode() + drawing))
    return _with_cross_references(objects)


def _turned(angle):
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return f"{cos:.3f} {sin:.3f} {-sin:.3f} {cos:.3f}"


def _stream(data):
    packed = zlib.compress(data, 1)
    return b"<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream" % (len(packed), packed)


def _with_cross_references(objects):
    file, table = bytearray(b"%PDF-1.4\n"), [b"0000000000 65535 f \n"]
    for number, body in enumerate(objects, 1):
        table.append(b"%010d 00000 n \n" % len(file))
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (len(table), len(file))
    return bytes(file) + b"xref\n0 %d\n" % len(table) + b"".join(table) + trailer


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(runs)}</w:p>"


def docx_bytes(body, prologue=""):
    blank = BytesIO()
    docx.Document().save(blank)
    xml = f"{prologue}<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
    return with_parts(blank.getvalue(), {"word/document.xml": xml})


def parts_of(archive):
    with zipfile.ZipFile(BytesIO(archive)) as source:
        return {name: source.read(name) for name in source.namelist()}


def with_parts(archive, parts):
    """The archive with parts added or replaced."""
    copy = BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name, content in (parts_of(archive) | parts).items():
            target.writestr(name, content)
    return copy.getvalue()


def kinds_and_texts(document):
    return [(block.kind, block.text) for block in document.blocks]


def whole_text(document):
    return "\n".join(page.text for page in document.pages)
