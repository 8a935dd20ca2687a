"""Engines whose calls run in a worker: queued, cancellable, and retried in a safer mode after a crash."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psutil

from mcq_studio.engine.calls import Completion, Generation, ModelFacts, Scoring, Span, Usage
from mcq_studio.engine.catalogue import GB
from mcq_studio.engine.modes import MODES, Mode, safer_mode
from mcq_studio.engine.worker_process import WorkerFailed, WorkerProcess
from mcq_studio.errors import Cancelled, StudioError

if TYPE_CHECKING:
    import numpy as np


class Worker:
    """Holds one model at a time, and serves one call at a time."""

    def __init__(self, loader: str = "load_language_model") -> None:
        self._loader = loader
        self._turn = threading.Lock()
        self._process: WorkerProcess | None = None
        self._loaded: Path | None = None
        self._modes: dict[Path, Mode] = {}
        self._has_gpu = True  # Until a worker lives long enough to say.

    def call(self, path: Path, cancel: threading.Event | None, method: str, *arguments: object) -> Any:
        while not self._turn.acquire(timeout=0.1):
            _stop_if_set(cancel)
        try:
            while True:
                _stop_if_set(cancel)
                try:
                    return self._process_with(path, cancel).call(method, *arguments, cancel=cancel)
                except WorkerFailed as failure:
                    self._fall_back(path, failure)
        except KeyboardInterrupt:
            self.stop()  # Its reply would be taken for that of the next call.
            raise
        finally:
            self._turn.release()

    def stop(self) -> None:
        if self._process:
            self._process.stop()
        self._process = self._loaded = None

    def _process_with(self, path: Path, cancel: threading.Event | None) -> WorkerProcess:
        if self._process is None or self._loaded != path:
            self.stop()
            self._process = WorkerProcess()
            mode = self._modes.setdefault(path, MODES[0])
            if mode.gpu_share:
                self._has_gpu = self._process.call("has_gpu")
            self._process.call(self._loader, path, mode, cancel=cancel)
            self._loaded = path
        return self._process

    def _fall_back(self, path: Path, failure: WorkerFailed) -> None:
        self.stop()
        mode = safer_mode(self._modes.pop(path), self._has_gpu)
        if mode is None:
            raise StudioError(f"Cannot run {path.name}: {_cause(path, failure)}.") from failure
        self._modes[path] = mode


@dataclass(frozen=True)
class WorkerModel:
    """One job's handle on a model: an `Engine` or an `Encoder`, according to its worker."""

    worker: Worker
    path: Path
    cancel: threading.Event | None = None

    def generate(self, requests: Sequence[Generation]) -> list[Completion]:
        return self._call("generate", list(requests)) if requests else []

    def score(self, requests: Sequence[Scoring]) -> list[list[float]]:
        return self._call("score", list(requests)) if requests else []

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return self._call("count_tokens", list(texts))

    def facts(self) -> ModelFacts:
        return self._call("facts")

    def usage(self) -> Usage:
        """Since the model was loaded."""
        return self._call("usage")

    def encode(self, spans: Sequence[Span]) -> np.ndarray:
        return self._call("encode", list(spans))

    def fill_mask(self, gap: Span, candidates: Sequence[str]) -> list[float]:
        return self._call("fill_mask", gap, list(candidates))

    def _call(self, method: str, *arguments: object) -> Any:
        return self.worker.call(self.path, self.cancel, method, *arguments)


def _stop_if_set(cancel: threading.Event | None) -> None:
    if cancel and cancel.is_set():
        raise Cancelled


def _cause(path: Path, failure: WorkerFailed) -> str:
    free = psutil.virtual_memory().available
    if path.exists() and free < path.stat().st_size * 1.5:
        return f"only {free / GB:.1f} GB of memory is free. Close other programs or choose a smaller model"
    return " ".join(str(failure).split())
