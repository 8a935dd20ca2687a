"""Drafting in the background, one run at a time. Each question is saved as it arrives."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace

from mcq_studio.bank import Bank, Filter
from mcq_studio.bank.run_log import LoggedRun
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.errors import Cancelled, StudioError
from mcq_studio.question import Question

# Called as draft(documents, request, existing=..., examples=..., report=..., cancel=...).
Draft = Callable[..., Iterator[Question]]

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RunStatus:
    id: int
    course_id: int
    state: str  # queued, running, done, cancelled, failed or interrupted.
    model: str
    asked: int
    delivered: int
    seconds_left: float | None  # None until the first question has arrived.
    notices: tuple[str, ...]
    error: str
    can_resume: bool


@dataclass
class _Job:
    """What only this process knows of a run."""

    state: str = "queued"
    error: str = ""
    cancel: threading.Event = field(default_factory=threading.Event)
    report: DraftReport = field(default_factory=DraftReport)
    future: Future[None] = field(default_factory=Future)
    started_at: float = 0.0
    arrivals: list[float] = field(default_factory=list)

    @property
    def active(self) -> bool:
        return self.state in ("queued", "running")

    def seconds_left(self, missing: int) -> float | None:
        if self.state != "running" or not self.arrivals:
            return None
        pace = (self.arrivals[-1] - self.started_at) / len(self.arrivals)
        return max(pace * missing - (time.monotonic() - self.arrivals[-1]), 0.0)


class Runs:
    def __init__(self, bank: Bank, draft: Draft) -> None:
        self._bank = bank
        self._draft = draft
        self._jobs: dict[int, _Job] = {}
        self._lock = threading.RLock()
        self._queue = ThreadPoolExecutor(max_workers=1, thread_name_prefix="drafting")

    def start(self, course_id: int, document_ids: Sequence[int], request: DraftRequest) -> RunStatus:
        if not document_ids:
            raise StudioError("Choose a document to draft from.")
        if request.count < 1:
            raise StudioError("Ask for at least one question.")
        if any(self._bank.documents.get(n).course_id != course_id for n in document_ids):
            raise StudioError("A chosen document belongs to another course.")
        with self._lock:
            return self._enqueue(self._bank.run_log.add(course_id, document_ids, request))

    def resume(self, run_id: int) -> RunStatus:
        """Draft what a cancelled, failed or interrupted run still owes."""
        with self._lock:
            if not self.status(run_id).can_resume:
                raise StudioError("This run is still going, or has nothing left to draft.")
            self._bank.run_log.set_outcome(run_id, "interrupted")
            return self._enqueue(run_id)

    def cancel(self, run_id: int) -> None:
        """Return at once. The questions delivered so far stay."""
        with self._lock:
            if job := self._jobs.get(run_id):
                job.cancel.set()
                if job.active and job.future.cancel():
                    self._finish(run_id, job, "cancelled")

    def forget(self, run_id: int) -> None:
        """Take a run off the list, stopping it first. Its questions stay."""
        self.cancel(run_id)
        self.wait(run_id)
        self._bank.run_log.remove(run_id)

    def status(self, run_id: int) -> RunStatus:
        with self._lock:
            return self._status(self._bank.run_log.get(run_id))

    def all(self, course_id: int) -> list[RunStatus]:
        """Newest first, also those of earlier launches."""
        with self._lock:
            return [self._status(run) for run in self._bank.run_log.all(course_id)]

    def wait(self, run_id: int, timeout: float | None = None) -> RunStatus:
        job = self._jobs.get(run_id)
        if job and job.active:
            wait([job.future], timeout)
        return self.status(run_id)

    def stop_all(self) -> None:
        """Cancel every run and wait for it: before the studio closes, or a backup is restored."""
        jobs = dict(self._jobs)
        for run_id in reversed(jobs):
            self.cancel(run_id)
        wait([job.future for job in jobs.values() if job.active])

    def _enqueue(self, run_id: int) -> RunStatus:
        job = self._jobs[run_id] = _Job()
        job.future = self._queue.submit(self._run, run_id, job)
        return self.status(run_id)

    def _run(self, run_id: int, job: _Job) -> None:
        job.state, job.started_at = "running", time.monotonic()
        try:
            self._deliver(self._bank.run_log.get(run_id), job)
        except Cancelled:
            self._finish(run_id, job, "cancelled")
        except StudioError as error:
            self._finish(run_id, job, "failed", str(error))
        except Exception as error:  # Nobody else would see it, and the run would seem to go on for ever.
            _log.exception("Drafting failed")
            self._finish(run_id, job, "failed", f"Drafting stopped on an unexpected error: {error!r}")
        else:
            self._finish(run_id, job, "cancelled" if job.cancel.is_set() else "done")

    def _deliver(self, run: LoggedRun, job: _Job) -> None:
        entries = self._bank.search.entries(Filter(run.course_id))
        # With the first seed, a resumed run would write again what it has already delivered.
        rest = replace(
            run.request, count=run.request.count - run.delivered, seed=run.request.seed + run.delivered
        )
        for question in self._draft(
            [self._bank.documents.read(document_id) for document_id in run.document_ids],
            rest,
            existing=[entry.question for entry in entries],
            examples=[entry.question for entry in entries if entry.state == "accepted"],
            report=job.report,
            cancel=job.cancel,
        ):
            self._bank.questions.add(run.course_id, [question], run_id=run.id)
            job.arrivals.append(time.monotonic())
            if job.cancel.is_set():
                raise Cancelled

    def _finish(self, run_id: int, job: _Job, outcome: str, error: str = "") -> None:
        with self._lock:
            job.state, job.error = outcome, error
            try:
                self._bank.run_log.set_outcome(run_id, outcome, job.report.notices, error)
            except StudioError as unsaved:  # With a full disk, only the job can tell how the run ended.
                job.error = error or str(unsaved)
            else:
                del self._jobs[run_id]

    def _status(self, run: LoggedRun) -> RunStatus:
        job = self._jobs.get(run.id)
        state = job.state if job else run.outcome
        missing = run.request.count - run.delivered
        return RunStatus(
            id=run.id,
            course_id=run.course_id,
            state=state,
            model=run.request.model,
            asked=run.request.count,
            delivered=run.delivered,
            seconds_left=job.seconds_left(missing) if job else None,
            notices=tuple(job.report.notices) if job else run.notices,
            error=job.error if job else run.error,
            can_resume=missing > 0 and state in ("cancelled", "failed", "interrupted"),
        )
