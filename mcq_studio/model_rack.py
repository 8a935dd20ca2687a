"""The models in use: one language model at a time and an encoder, each in a worker of its own."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable
from pathlib import Path

from mcq_studio.distractors.finder import DistractorFinder
from mcq_studio.engine.catalogue import CATALOGUE, NO_MODEL
from mcq_studio.engine.client import Worker, WorkerModel
from mcq_studio.engine.models import Models
from mcq_studio.errors import StudioError
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.templates import Prompts

# Each ranks distractors, and may be a source of them too.
_ENCODERS: dict[str, frozenset[str]] = {"xlmr": frozenset({"fill-mask"}), "minilm": frozenset()}


class ModelRack:
    def __init__(self, models: Models, prompts: Prompts, progress: Callable[[str, int, int], None]) -> None:
        self._models, self._prompts, self._progress = models, prompts, progress
        self._worker = Worker()
        self._encoder_worker = Worker("load_encoder")

    def engine(self, name: str, cancel: threading.Event | None = None) -> WorkerModel:
        """Downloads a catalogue model that is missing."""
        if name == NO_MODEL or (name in CATALOGUE and CATALOGUE[name].kind != "language"):
            raise StudioError(f"This needs a language model, and “{name}” is not one.")
        return WorkerModel(self._worker, self._models.get(name, self._progress, cancel), cancel)

    def tested(self, name: str, cancel: threading.Event | None = None) -> TestedModel:
        engine = self.engine(name, cancel)
        file = engine.path.stat()
        # A self-test holds for one file and one wording of the question.
        identity = f"{engine.path.name} {file.st_size} {file.st_mtime_ns} {self._prompts.label('answer')}"
        results = self._models.folder / "self-tests" / hashlib.sha256(identity.encode()).hexdigest()[:16]
        return TestedModel(Path(name).name, engine, self._prompts, results)

    def optional(self, name: str, cancel: threading.Event | None = None) -> TestedModel | None:
        return None if name == NO_MODEL else self.tested(name, cancel)

    def finder(self, model: TestedModel | None, cancel: threading.Event | None = None) -> DistractorFinder:
        """With the first encoder that is installed, if any."""
        for name, sources in _ENCODERS.items():
            if path := self._models.installed(name):
                return DistractorFinder(model, WorkerModel(self._encoder_worker, path, cancel), sources)
        return DistractorFinder(model)

    def close(self) -> None:
        self._worker.stop()
        self._encoder_worker.stop()
