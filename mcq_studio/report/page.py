"""A report as one HTML file that needs no script and no other file."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from mcq_studio.languages import get_language
from mcq_studio.report.figures import Figures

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
    return _TEMPLATES.get_template("report.html").render(
        figures=figures, language=chosen, label=chosen.section("report")
    )
