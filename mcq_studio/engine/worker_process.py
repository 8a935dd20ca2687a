"""The studio's end of the pipes to one worker."""

import pickle
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import mcq_studio

WORKER_COMMAND = [
    sys.executable,
    "-P",  # Modules in the current folder are not ours.
    "-c",
    "import sys; sys.path.append(sys.argv[1]); from mcq_studio.engine.worker import main; main()",
    str(Path(mcq_studio.__file__).parents[1]),
]


class WorkerFailed(Exception):
    """The worker crashed, or llama.cpp reported a failure."""


class WorkerProcess:
    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(WORKER_COMMAND, stdin=pipe, stdout=pipe, stderr=pipe)
        self._replies: queue.Queue[tuple[str, Any]] = queue.Queue()
        self._complaint = ""
        self._log_reader = threading.Thread(target=self._read_log, daemon=True)
        self._log_reader.start()
        threading.Thread(target=self._read_replies, daemon=True).start()

    def call(self, method: str, *arguments: object, cancel: threading.Event | None = None) -> Any:
        self._send(method, arguments)
        while True:
            try:
                outcome, value = self._replies.get(timeout=0.1)
                break
            except queue.Empty:
                if cancel and cancel.is_set():
                    self._send("cancel", ())
                    cancel = None
        if outcome == "refused":
            raise value
        if outcome == "failed":
            self.stop()
            self._log_reader.join()
            raise WorkerFailed(self._complaint or value)
        return value

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def _send(self, method: str, arguments: tuple[object, ...]) -> None:
        assert self._process.stdin
        with suppress(OSError):  # A dead worker is reported by the reader of replies.
            self._process.stdin.write(pickle.dumps((method, arguments)))
            self._process.stdin.flush()

    def _read_replies(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(replies))
        self._replies.put(("failed", f"the worker ended with status {self._process.wait()}"))

    def _read_log(self) -> None:
        assert self._process.stderr
        with self._process.stderr as log:
            for line in log:
                text = line.decode(errors="replace").strip()
                if not self._complaint and ("error" in text.lower() or "failed" in text.lower()):
                    self._complaint = text
