"""PowerPoint files: each slide's title, then its shapes from the top down, then the speaker's notes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pptx

from mcq_studio.documents.characters import from_symbol_font
from mcq_studio.documents.equations import equation_text
from mcq_studio.documents.limits import check_page_count
from mcq_studio.documents.model import Block, Reading
from mcq_studio.documents.office import attribute, name_of, parse_xml, text_parts
from mcq_studio.documents.page_ranges import chosen_pages
from mcq_studio.documents.spans import Span, could_be_title, is_code_font, joined, make_block, make_row

_TITLES = ("title", "ctrTitle")
_MARGINS = ("sldNum", "ftr", "hdr", "dt")
_MAX_LABEL_WORDS = 3


def read_slides(content: bytes, pages: str) -> Reading:
    slides = list(pptx.Presentation(text_parts(content)).slides)
    numbers = chosen_pages(pages, len(slides))
    check_page_count(len(numbers))
    blocks = [replace(block, page=number) for number in numbers for block in _slide(slides[number - 1])]
    return Reading(_without_footers(blocks, len(numbers)), len(slides))


def _without_footers(blocks: list[Block], slide_count: int) -> list[Block]:
    """A footer pasted onto each slide as a text box."""
    loose = {(block.text, block.page) for block in blocks if block.kind in ("paragraph", "label")}
    slides_with = Counter(text for text, _ in loose)
    return [block for block in blocks if slides_with[block.text] <= max(3, slide_count / 2)]


def _slide(slide: Any) -> Iterator[Block]:
    shapes = sorted(_shapes(slide.element), key=_reading_order)
    blocks = [block for shape in shapes for block in _shape(shape, slide) if block.text]
    # Many decks type their titles into a plain text box.
    if blocks and blocks[0].kind in ("paragraph", "label") and could_be_title(blocks[0].text):
        blocks[0] = replace(blocks[0], kind="heading", level=1)
    yield from blocks
    if slide.has_notes_slide:
        for shape in _shapes(slide.notes_slide.element):
            yield from (make_block(_spans(paragraph), "note") for paragraph in shape.iter("{*}p"))


def _shapes(slide: Any) -> Iterator[Any]:
    """Also inside groups, and shapes with equations, which python-pptx does not list."""
    for shape in slide.iter("{*}sp", "{*}graphicFrame"):
        if _placeholder(shape) not in _MARGINS and next(shape.iterancestors("{*}Fallback"), None) is None:
            yield shape


def _placeholder(shape: Any) -> str | None:
    holder = shape.find("*/{*}nvPr/{*}ph")
    return None if holder is None else holder.get("type", "body")


def _reading_order(shape: Any) -> tuple[bool, int]:
    """A shape with no position has its layout's, and a group has its own coordinates."""
    outermost = [shape, *shape.iterancestors("{*}grpSp")][-1]
    offset = outermost.find(".//{*}xfrm/{*}off")
    return _placeholder(shape) not in _TITLES, 0 if offset is None else int(offset.get("y", 0))


def _shape(shape: Any, slide: Any) -> Iterator[Block]:
    if _placeholder(shape) in _TITLES:
        yield make_block([Span(_text(shape))], "heading", 1)
    elif name_of(shape) == "sp":
        yield from _text_box(shape)
    elif (diagram := shape.find(".//{*}relIds")) is not None:  # SmartArt keeps its text in another part.
        data = parse_xml(slide.part.related_part(attribute(diagram, "dm")).blob)
        yield from (make_block(_spans(paragraph), "item", 1) for paragraph in data.iter("{*}p"))
    else:
        yield from (make_row(map(_text, row.iter("{*}tc"))) for row in shape.iter("{*}tr"))


def _text_box(shape: Any) -> list[Block]:
    in_body = _placeholder(shape) == "body"
    blocks: list[Block] = []
    for paragraph in shape.iter("{*}p"):
        block = _paragraph(paragraph, in_body)
        if blocks and _was_broken_by_hand(blocks[-1], block):
            first = blocks.pop()
            block = replace(
                first, text=f"{first.text} {block.text}", emphasis=first.emphasis + block.emphasis
            )
        if block.text:
            blocks.append(block)
    is_loose = not in_body and [block.kind for block in blocks] == ["paragraph"]
    if is_loose and len(blocks[0].text.split()) <= _MAX_LABEL_WORDS:
        return [replace(blocks[0], kind="label")]
    return blocks


def _was_broken_by_hand(block: Block, after: Block) -> bool:
    is_prose = after.kind == "paragraph" and block.kind in ("paragraph", "item")
    return is_prose and after.text[:1].islower() and (block.text[-1].isalnum() or block.text[-1] == ",")


def _paragraph(paragraph: Any, in_body: bool) -> Block:
    spans = _spans(paragraph)
    settings = next(paragraph.iterchildren("{*}pPr"), paragraph)
    bullets = {name_of(child) for child in settings}
    has_bullet = bullets & {"buChar", "buAutoNum", "buBlip"} or (in_body and "buNone" not in bullets)
    is_item = has_bullet and not all(span.code for span in spans)
    return make_block(spans, "item" if is_item else "paragraph", int(settings.get("lvl", 0)) + 1)


def _text(element: Any) -> str:
    return " ".join(joined(_spans(paragraph)) for paragraph in element.iter("{*}p"))


def _spans(paragraph: Any) -> list[Span]:
    spans = []
    for child in paragraph:
        match name_of(child):
            # Fields, which hold the slide's number or the date, are passed over.
            case "r" if not _is_struck_out(child):
                spans.append(_span(child))
            case "br":
                spans.append(Span("\n"))
            case "m":
                spans.append(Span("".join(map(equation_text, child))))
    return spans


def _is_struck_out(run: Any) -> bool:
    return any(style.get("strike") in ("sngStrike", "dblStrike") for style in run.iterchildren("{*}rPr"))


def _span(run: Any) -> Span:
    style = next(run.iterchildren("{*}rPr"), run)
    fonts = {name_of(child): child.get("typeface", "") for child in style}
    baseline = float(style.get("baseline", "0").rstrip("%"))
    return Span(
        from_symbol_font(run.findtext("{*}t") or "", fonts.get("sym", "")),
        bold=style.get("b") in ("1", "true"),
        italic=style.get("i") in ("1", "true"),
        code=is_code_font(fonts.get("latin", "")),
        shift=(baseline > 0) - (baseline < 0),
    )
