"""Decoding many sequences together, refilling the batch as they end."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

import llama_cpp
import numpy as np
from llama_cpp._internals import LlamaBatch

from mcq_studio.engine.calls import Usage
from mcq_studio.engine.loading import BATCH_TOKENS, Loaded
from mcq_studio.engine.sequences import Sequence, SequenceCache
from mcq_studio.errors import Cancelled, StudioError

_WORTH_WAITING = 4  # Shared tokens that repay joining the batch one step later.


@dataclass(eq=False)
class Task:
    tokens: list[int]
    # Called with the logits at each of the last `outputs` positions; returns tokens to go on with.
    on_logits: Callable[[np.ndarray], list[int]] = lambda logits: []
    outputs: int = 1
    growth: int = 0  # The most tokens that `on_logits` will add.
    first_output: int = field(init=False)
    limit: int = field(init=False)

    def __post_init__(self) -> None:
        self.first_output = len(self.tokens) - self.outputs
        self.limit = len(self.tokens) + self.growth


class Batcher:
    def __init__(self, loaded: Loaded, cancelled: Callable[[], bool]) -> None:
        self.cache = SequenceCache(loaded.context.ctx)
        self.usage = Usage()
        self._context = loaded.context.ctx
        self._vocabulary_size = loaded.model.n_vocab()
        self._longest = min(self.cache.capacity, loaded.model.n_ctx_train())
        self._batch = LlamaBatch(n_tokens=BATCH_TOKENS, embd=0, n_seq_max=1, verbose=False)
        self._cancelled = cancelled

    def run(self, tasks: list[Task]) -> None:
        if any(task.limit > self._longest for task in tasks):
            raise StudioError(f"A prompt is too long: the model reads {self._longest} tokens at most.")
        waiting = list(tasks)
        running: dict[Task, Sequence] = {}
        try:
            while waiting or running:
                if self._cancelled():
                    raise Cancelled
                self._admit(waiting, running)
                if running:
                    self._step(running)
                elif waiting:
                    self.cache.clear()  # The prefix to start from is itself what takes the room.
        except BaseException:
            self.cache.clear()
            raise

    def _admit(self, waiting: list[Task], running: dict[Task, Sequence]) -> None:
        for task in list(waiting):
            if sum(len(other.tokens) - len(held.tokens) for other, held in running.items()) >= BATCH_TOKENS:
                return
            reusable = task.tokens[: task.first_output]
            source, length = self.cache.longest_prefix(reusable)
            if _prefix_is_coming(reusable[: length + _WORTH_WAITING], length, running):
                continue
            promised = sum(other.limit - len(held.tokens) for other, held in running.items())
            sequence = self.cache.open(source, length, promised + task.limit - length)
            if sequence is None:
                return
            waiting.remove(task)
            running[task] = sequence

    def _step(self, running: dict[Task, Sequence]) -> None:
        for row, task in self._decode(running):
            logits = llama_cpp.llama_get_logits_ith(self._context, row)
            task.tokens += task.on_logits(np.ctypeslib.as_array(logits, shape=(self._vocabulary_size,)))
        for task, sequence in list(running.items()):
            if len(sequence.tokens) == len(task.tokens):
                self.cache.close(running.pop(task))

    def _decode(self, running: dict[Task, Sequence]) -> list[tuple[int, Task]]:
        """Feed as many pending tokens as fit; returns the rows whose logits a task wants."""
        batch, row, wanted = self._batch.batch, 0, []
        for task, sequence in running.items():
            done = len(sequence.tokens)
            tokens = task.tokens[done : done + BATCH_TOKENS - row]
            for position, token in enumerate(tokens, start=done):
                batch.token[row], batch.pos[row] = token, position
                batch.n_seq_id[row], batch.seq_id[row][0] = 1, sequence.id
                batch.logits[row] = position >= len(task.tokens) - task.outputs
                if batch.logits[row]:
                    wanted.append((row, task))
                row += 1
            self.cache.extend(sequence, tokens)
        batch.n_tokens = row
        if row:
            started = time.perf_counter()
            status = llama_cpp.llama_decode(self._context, batch)
            if status:
                raise RuntimeError(f"llama_decode failed with status {status}")
            self.usage += Usage(row, time.perf_counter() - started)
        return wanted


def _prefix_is_coming(prefix: list[int], cached: int, running: dict[Task, Sequence]) -> bool:
    """Whether a running task is about to compute a good deal more of this prefix than is cached."""
    return len(prefix) == cached + _WORTH_WAITING and any(
        len(sequence.tokens) < len(prefix) and task.tokens[: len(prefix)] == prefix
        for task, sequence in running.items()
    )
