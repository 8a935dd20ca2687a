import queue

import pytest

from bank_helpers import NOTES, add, make_question
from mcq_studio.bank import Filter
from mcq_studio.drafting.request import DraftRequest
from mcq_studio.errors import Cancelled, StudioError
from mcq_studio.runs import Runs

REQUEST = DraftRequest(count=3, model="starter", sections=(("notes.md", 1),), keywords=("heart",))
TIMEOUT = 30


class Drafter:
    """Yields or raises what the test feeds it, and tells when it is waiting for more."""

    def __init__(self):
        self.script, self.waiting, self.calls = queue.Queue(), queue.Queue(), []

    def __call__(self, documents, request, *, existing, examples, report, cancel):
        self.calls.append((documents, request, existing, examples))
        report.notices.append("A larger model would do better.")
        for _ in range(request.count):
            self.waiting.put(None)
            step = self.script.get(timeout=TIMEOUT)
            if isinstance(step, Exception):
                raise step
            yield make_question(step)

    def feed(self, *steps):
        for step in steps:
            self.script.put(step)

    def await_asks(self, count):
        for _ in range(count):
            self.waiting.get(timeout=TIMEOUT)


@pytest.fixture
def drafter():
    return Drafter()


@pytest.fixture
def runs(bank, drafter):
    return Runs(bank, drafter)


@pytest.fixture
def start(bank, course, runs):
    document = bank.documents.add(course, NOTES)
    return lambda: runs.start(course, [document.id], REQUEST).id


def test_each_question_is_saved_as_it_arrives(bank, course, runs, drafter, start):
    accepted, rejected = add(bank, course, "a", state="accepted"), add(bank, course, "r", state="rejected")
    run = start()
    drafter.feed("One?")
    drafter.await_asks(2)
    status = runs.status(run)
    assert (status.state, status.delivered, status.asked, status.can_resume) == ("running", 1, 3, False)
    assert status.seconds_left is not None
    assert [row.stem for row in bank.search.rows(Filter(run_id=run))] == ["One?"]
    drafter.feed("Two?", "Three?")
    status = runs.wait(run, TIMEOUT)
    assert (status.state, status.delivered, status.notices) == (
        "done",
        3,
        ("A larger model would do better.",),
    )
    assert drafter.calls == [([NOTES], REQUEST, [accepted.question, rejected.question], [accepted.question])]


@pytest.mark.parametrize(
    ("error", "state", "message"),
    [
        (Cancelled(), "cancelled", ""),
        (StudioError("No memory."), "failed", "No memory."),
        (KeyError(7), "failed", "KeyError"),
    ],
)
def test_a_stopped_run_goes_on_in_a_later_launch(bank, course, runs, drafter, start, error, state, message):
    drafter.feed("One?", error)
    runs.wait(start(), TIMEOUT)
    later = Runs(bank, drafter)
    (status,) = later.all(course)
    assert (status.state, status.delivered, status.can_resume) == (state, 1, True)
    assert message in status.error
    drafter.feed("Two?", "Three?")
    status = later.wait(later.resume(status.id).id, TIMEOUT)
    assert (status.state, status.delivered, status.error) == ("done", 3, "")
    assert drafter.calls[1][1].count == 2
    with pytest.raises(StudioError, match="nothing left"):
        later.resume(status.id)


def test_runs_queue_and_cancel(runs, drafter, start):
    first, second = start(), start()
    drafter.await_asks(1)
    assert runs.status(second).state == "queued"
    runs.cancel(second)
    assert runs.status(second).state == "cancelled"
    runs.cancel(first)
    drafter.feed("Already written?")
    status = runs.wait(first, TIMEOUT)
    assert (status.state, status.delivered, len(drafter.calls)) == ("cancelled", 1, 1)


def test_forgetting_a_run_keeps_its_questions(bank, course, runs, drafter, start):
    drafter.feed("One?", "Two?", "Three?")
    runs.forget(runs.wait(start(), TIMEOUT).id)
    assert (runs.all(course), bank.search.count(Filter(course))) == ([], 3)


def test_a_full_disk_ends_the_run_with_its_cause(bank, runs, drafter, start):
    run = start()
    bank._store.rows("PRAGMA max_page_count = 1")
    drafter.feed("Long? " * 5000)
    status = runs.wait(run, TIMEOUT)
    assert (status.state, status.can_resume) == ("failed", True)
    assert "is full" in status.error
