"""The process that holds a model, so that a crash in llama.cpp cannot take the studio with it.

Requests and replies are pickles on the pipes: `(method, arguments)` in, `(outcome, value)` out.
"""

import os
import pickle
import queue
import signal
import sys
import threading
from pathlib import Path
from typing import Any

import psutil

from mcq_studio.engine.devices import find_gpus
from mcq_studio.engine.modes import Mode
from mcq_studio.errors import StudioError


class Host:
    def __init__(self, cancel: threading.Event) -> None:
        self._cancel = cancel
        self._model: object = None

    def has_gpu(self) -> bool:
        return bool(find_gpus())

    def load_language_model(self, path: Path, mode: Mode) -> None:
        from mcq_studio.engine.language_model import LanguageModel

        self._model = LanguageModel(path, mode, find_gpus() if mode.gpu_share else [], self._cancel.is_set)

    def load_encoder(self, path: Path, mode: Mode) -> None:
        from mcq_studio.engine.encoder import LlamaEncoder

        self._model = LlamaEncoder(path)

    def __getattr__(self, method: str) -> Any:
        return getattr(self._model, method)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the studio's to handle.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))  # The screen comes first.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must stay out of the replies.
    requests: queue.Queue[tuple[str, tuple[Any, ...]]] = queue.Queue()
    cancel = threading.Event()
    threading.Thread(target=_listen, args=(requests, cancel), daemon=True).start()
    host = Host(cancel)
    while True:
        method, arguments = requests.get()
        try:
            reply = ("done", getattr(host, method)(*arguments))
        except StudioError as error:
            reply = ("refused", error)
        except Exception as error:
            reply = ("failed", str(error))
        pickle.dump(reply, replies)
        replies.flush()


def _listen(requests: queue.Queue[tuple[str, tuple[Any, ...]]], cancel: threading.Event) -> None:
    try:
        while True:
            method, arguments = pickle.load(sys.stdin.buffer)
            if method == "cancel":
                cancel.set()
            else:
                cancel.clear()
                requests.put((method, arguments))
    finally:
        os._exit(0)  # The studio has gone, however it went.
