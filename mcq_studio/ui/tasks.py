"""Slow work that a request waits for. It is listed apart, so that any tab can watch it or stop it."""

import itertools
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import Depends, Request

from mcq_studio.errors import StudioError


class Task:
    def __init__(self, number: int, kind: str, name: str) -> None:
        self.cancel = threading.Event()
        self.shown: dict[str, Any] = {"id": number, "kind": kind, "name": name}

    def note(self, label: str, done: int, total: int) -> None:
        self.shown = self.shown | {"label": label, "done": done, "total": total}


class Tasks:
    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._running: dict[int, Task] = {}
        self._lock = threading.RLock()

    @contextmanager
    def running(self, kind: str, name: str = "") -> Iterator[Task]:
        """A task with a `name`, such as a model's download, cannot run twice at once."""
        with self._lock:
            if name and any((kind, name) == (task["kind"], task["name"]) for task in self.all()):
                raise StudioError(f"The studio is at work on {name} already.")
            number = next(self._numbers)
            task = self._running[number] = Task(number, kind, name)
        try:
            yield task
        finally:
            with self._lock:
                del self._running[number]

    def all(self) -> list[dict[str, Any]]:
        with self._lock:
            return [task.shown for task in self._running.values()]

    def cancel(self, number: int) -> None:
        if task := self._running.get(number):
            task.cancel.set()

    def cancel_all(self) -> None:
        for task in self.all():
            self.cancel(task["id"])


async def _tasks(request: Request) -> Tasks:
    return request.app.state.tasks


TheTasks = Annotated[Tasks, Depends(_tasks)]
