"""What the bank remembers of drafting runs, so that one can go on after a cancel or a crash."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from mcq_studio.bank.store import Store
from mcq_studio.drafting.request import DraftRequest

# Counting its questions, rather than keeping a tally, is right whenever the program is killed.
_COLUMNS = "*, (SELECT count(*) FROM questions WHERE run_id = runs.id) AS delivered"


@dataclass(frozen=True)
class LoggedRun:
    id: int
    course_id: int
    document_ids: tuple[int, ...]
    request: DraftRequest
    delivered: int
    outcome: str  # done, cancelled or failed; interrupted until the run has written its end.
    notices: tuple[str, ...]
    error: str


class RunLog:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, course_id: int, document_ids: Sequence[int], request: DraftRequest) -> int:
        with self._store.writing():
            self._store.row("courses", course_id)
            return self._store.insert(
                "runs",
                course_id=course_id,
                document_ids=json.dumps(list(document_ids)),
                request=json.dumps(asdict(request)),
            )

    def get(self, run_id: int) -> LoggedRun:
        return _logged_run(self._store.row("runs", run_id, _COLUMNS))

    def all(self, course_id: int) -> list[LoggedRun]:
        """Newest first."""
        rows = self._store.rows(
            f"SELECT {_COLUMNS} FROM runs WHERE course_id = ? ORDER BY id DESC", course_id
        )
        return [_logged_run(row) for row in rows]

    def set_outcome(self, run_id: int, outcome: str, notices: Sequence[str] = (), error: str = "") -> None:
        self._store.update("runs", run_id, outcome=outcome, notices=json.dumps(list(notices)), error=error)

    def remove(self, run_id: int) -> None:
        """Its questions stay in the course."""
        self._store.change("DELETE FROM runs WHERE id = ?", run_id)


def _logged_run(row: dict[str, Any]) -> LoggedRun:
    request = DraftRequest(**{name: _frozen(value) for name, value in json.loads(row.pop("request")).items()})
    lists = {name: _frozen(json.loads(row[name])) for name in ("document_ids", "notices")}
    return LoggedRun(**row | lists, request=request)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
