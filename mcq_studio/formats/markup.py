"""A question's text is plain text. This writes it as HTML that shows exactly that, and reads HTML back."""

import html
import re
from collections.abc import Iterator
from typing import Any

from mcq_studio.errors import StudioError
from mcq_studio.formats.model import PICTURE
from mcq_studio.question import Question

# What XML cannot hold, and the carriage return, which it would turn into a line feed.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
RTL_LETTER = re.compile("[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]")

_FRAGILE_SPACE = re.compile(r"[\t\f\r]|  |^ | $|\n\Z", re.MULTILINE)
_OUR_SPAN = re.compile(r'<span class="nolink"( style="white-space:pre-wrap")?(?: dir="rtl")?>([^<]*)</span>')
_OUR_REFERENCE = re.compile(r"&(?:amp|lt|gt|#(\d\d?|6553[45]));")
_HTML_SPACE = re.compile(r"[ \t\r\n\f]+")
_KEEPS_SPACE = re.compile(r"white-space\s*:\s*(pre(?!-line)|break-spaces)")

_BLOCKS = {"p", "div", "pre", "li", "ul", "ol", "tr", "table", "blockquote", "hr", "dt", "dd", "prompt"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_MEDIA = {"img", "svg", "audio", "video", "object", "embed", "iframe", "math"}
_UNSEEN = {"script", "style", "head", "feedbackinline", "feedbackblock", "simplechoice"}
# While HTML is flattened: the edge of a block, and a space that may collapse into its neighbours.
_EDGE, _SOFT = "\ufdd1", "\ufdd2"


def to_html(text: str) -> str:
    """The class stops Moodle from making emoticons of "O(n)" and links of addresses."""
    if not text:
        return ""
    escaped = CONTROL.sub(lambda match: f"&#{ord(match[0])};", html.escape(text, quote=False))
    style = ' style="white-space:pre-wrap"' if has_fragile_space(text) else ""
    direction = ' dir="rtl"' if is_rtl(text) else ""
    return f'<span class="nolink"{style}{direction}>' + escaped.replace("\n", "<br>") + "</span>"


def all_texts(question: Question) -> list[str]:
    """Everything in a question that a student may see."""
    options = question.options
    return [question.stem, question.feedback, *(text for o in options for text in (o.text, o.feedback))]


def refuse_control_characters(question: Question) -> None:
    if any(CONTROL.search(text) for text in all_texts(question)):
        raise StudioError("It has a control character, which this format cannot hold. Retype that text.")


def tex_losses(question: Question) -> Iterator[str]:
    if any(opening in text for text in all_texts(question) for opening in ("\\(", "\\[", "$$")):
        yield "TeX is shown as it was typed, not as a formula."


def has_fragile_space(text: str) -> bool:
    """Whether a browser would collapse some of the white space."""
    return bool(_FRAGILE_SPACE.search(text))


def is_rtl(text: str) -> bool:
    """Persian sentences often start with a Latin term, so the first letter alone does not decide."""
    if text.isascii() or not RTL_LETTER.search(text):
        return False
    words = [bool(RTL_LETTER.search(word)) for word in text.split() if any(map(str.isalnum, word))]
    return not words or words[0] or 2 * sum(words) >= len(words) or "؟" in text


def from_html(markup: str) -> str:
    """The text that a browser shows. A picture becomes PICTURE."""
    if "<" not in markup and "&" not in markup:
        return _HTML_SPACE.sub(" ", markup).strip(" ")
    # Our own fields skip the parser, which is slow and drops control characters.
    ours = "\n" not in markup and _OUR_SPAN.fullmatch(markup.replace("<br>", "\n"))
    if ours and "&" not in _OUR_REFERENCE.sub("", ours[2]) and (ours[1] or not has_fragile_space(ours[2])):
        return _OUR_REFERENCE.sub(
            lambda match: chr(int(match[1])) if match[1] else html.unescape(match[0]), ours[2]
        )
    return from_element(_parse_html(markup))


def from_element(element: Any) -> str:
    """The text that a browser shows for a parsed HTML or XHTML element."""
    text = re.sub(f"{_SOFT}+", _SOFT, _content(element, keep_space=False))
    text = re.sub(f"{_SOFT}?([\n{_EDGE}]){_SOFT}?", r"\1", text).strip(_EDGE + _SOFT)
    text = re.sub(f"\n?{_EDGE}+", "\n", text).replace(_SOFT, " ")
    return text.strip("\n") if element.tag == "html" else text


def _parse_html(markup: str) -> Any:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True)
    root = etree.fromstring(f"<html><body>{markup}".encode(), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise StudioError("Its HTML is nested too deeply or is too long.")
    return root


def _content(element: Any, keep_space: bool) -> str:
    def spaced(text: str | None) -> str:
        return (text or "") if keep_space else _HTML_SPACE.sub(_SOFT, text or "")

    parts = [spaced(element.text)]
    items = 0
    for child in element:
        if isinstance(child.tag, str):
            items += _tag(child) == "li"
            parts.append(_shown(child, keep_space, f"{items}. " if _tag(element) == "ol" else "- "))
        parts.append(spaced(child.tail))
    return "".join(parts)


def _shown(element: Any, keep_space: bool, bullet: str) -> str:
    tag = _tag(element)
    if tag in _UNSEEN:
        return ""
    if tag == "br":
        return "\n"
    if tag in _MEDIA:
        tex = element.get("data-equation-content") or _tex_annotation(element)
        return f"\\({tex}\\)" if tex else PICTURE
    text = _content(
        element, keep_space or tag == "pre" or bool(_KEEPS_SPACE.search(element.get("style", "")))
    )
    if tag in ("sup", "sub"):  # 10³ must not become 103.
        from mcq_studio.documents.characters import lowered, raised

        return (raised if tag == "sup" else lowered)(text.replace(_SOFT, " "))
    if tag == "a" and "@@PLUGINFILE@@" in element.get("href", ""):
        return text + PICTURE
    if tag in ("td", "th"):
        return text.strip(_EDGE + _SOFT) + ("" if element.getnext() is None else f"{_SOFT}|{_SOFT}")
    if tag == "li":
        text = bullet + text.lstrip(_EDGE + _SOFT)
    return _EDGE + text + _EDGE if tag in _BLOCKS else text


def _tex_annotation(element: Any) -> str:
    notes = (
        note for note in element.iter("{*}annotation") if "tex" in note.get("encoding", "").lower().split("-")
    )
    return next((note.text or "" for note in notes), "")


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2].lower()
