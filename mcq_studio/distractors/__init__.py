"""Distractors: candidates from the course and elsewhere, then filters, then ranking."""

from mcq_studio.distractors.choose import choose_distractors
from mcq_studio.distractors.course import Course
from mcq_studio.distractors.filters import filter_candidates
from mcq_studio.distractors.target import Target

__all__ = ["Course", "Target", "choose_distractors", "filter_candidates"]
