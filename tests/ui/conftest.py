import itertools

import pytest
from playwright.sync_api import expect

from benchmarks.browser import WINDOW, chromium, chromium_path
from mcq_studio.studio import Studio
from mcq_studio.ui.server import running

PATIENCE_MS = 30_000
COURSE_NUMBERS = itertools.count(1)

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        pytest.skip("needs Chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def studio(tmp_path_factory):
    """One for all tests, each of which gets a course of its own. It has no models."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MCQ_STUDIO_MODELS", str(tmp_path_factory.mktemp("models")))
        studio = Studio(tmp_path_factory.mktemp("home"))
        studio.models.list()
    with studio:
        yield studio


@pytest.fixture(scope="package")
def link(studio):
    with running(studio) as link:
        yield link


@pytest.fixture
def bank(studio):
    return studio.bank


@pytest.fixture
def course(studio):
    course = studio.bank.courses.ensure(f"Course {next(COURSE_NUMBERS)}").id
    for name, value in {"course": course, "language": "en", "model": "", "target": ""}.items():
        studio.settings.set(name, value)
    return course


@pytest.fixture
def window(browser):
    """Fails the test on any error that a script of the page did not handle."""
    errors = []
    with browser.new_context(viewport=WINDOW) as window:
        window.set_default_timeout(PATIENCE_MS)
        window.on("weberror", lambda error: errors.append(error.error))
        yield window
    assert errors == []


@pytest.fixture
def visit(window, link, course):
    """Opens a screen in a new tab."""

    def visit(screen):
        page = window.new_page()
        page.goto(f"{link}#{screen}")
        page.locator("main > *").wait_for()
        return page

    return visit
