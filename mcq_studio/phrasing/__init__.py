"""Form labels to polite questions: a template for the kind of answer, then grammar correction."""

from mcq_studio.phrasing.kinds import KINDS
from mcq_studio.phrasing.label_table import phrase_table
from mcq_studio.phrasing.questions import phrase

__all__ = ["KINDS", "phrase", "phrase_table"]
