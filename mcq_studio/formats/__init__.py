"""Questions in and out of files: one module a format, imported when it is first needed."""

from mcq_studio.formats.catalogue import FORMATS, LMS_TARGETS, Format, Target, format_for
from mcq_studio.formats.exporting import export_questions
from mcq_studio.formats.labels import stable_id
from mcq_studio.formats.model import Exported, Imported, Problem
from mcq_studio.formats.reading import READ_SUFFIXES, read_questions

__all__ = [
    "FORMATS",
    "LMS_TARGETS",
    "READ_SUFFIXES",
    "Exported",
    "Format",
    "Imported",
    "Problem",
    "Target",
    "export_questions",
    "format_for",
    "read_questions",
    "stable_id",
]
