"""How good a course's or an exam's questions are: as figures, and as one HTML page."""

from mcq_studio.report.figures import Figures, measure
from mcq_studio.report.page import render_report

__all__ = ["Figures", "measure", "render_report"]
