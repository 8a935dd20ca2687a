"""A report as one HTML file that needs no script and no other file."""

import base64

from jinja2 import Environment, PackageLoader, StrictUndefined

from mcq_studio.languages import get_language
from mcq_studio.paths import bundled_folder
from mcq_studio.report.figures import Figures

_DIGITS = "0123456789"
_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render_report(figures: Figures, language: str = "en") -> str:
    """In English if `language` has no labels for it."""
    chosen = get_language(language if get_language(language).section("report") else "en")
    own_digits = str.maketrans(_DIGITS, chosen.section("formats").get("digits", _DIGITS))

    def say(label: str, *values: object, **named: object) -> str:
        return label.format(*values, **named).translate(own_digits)

    font = (bundled_folder("assets") / "fonts" / "Vazirmatn.woff2").read_bytes() if chosen.rtl else b""
    return _TEMPLATES.get_template("report.html").render(
        figures=figures,
        language=chosen,
        label=chosen.section("report"),
        say=say,
        font=base64.b64encode(font).decode(),
    )
