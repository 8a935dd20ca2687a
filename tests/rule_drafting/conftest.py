import pytest

from mcq_studio.distractors import Course
from mcq_studio.documents import choose_passages, read_pasted
from mcq_studio.drafting.pipeline import Pipeline
from mcq_studio.drafting.request import DraftReport, DraftRequest


def _passages(text, language):
    return choose_passages([read_pasted(text, "notes", language)])


@pytest.fixture
def course_of():
    return lambda text, language="en": Course(_passages(text, language), language)


@pytest.fixture
def draft():
    """The questions that rules write from a text, and the report."""

    def run(text, language="en", count=20, existing=(), **request):
        report = DraftReport()
        pipeline = Pipeline(DraftRequest(count, "none", **request), report, existing=existing)
        return list(pipeline.draft(_passages(text, language))), report

    return run
