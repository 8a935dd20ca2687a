"""The token sequences held in llama.cpp's cache. A new one starts from the longest prefix already there."""

import ctypes
import os
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import llama_cpp

from mcq_studio.engine.tokenizing import common_length


@dataclass(eq=False)
class Sequence:
    id: int
    tokens: list[int] = field(default_factory=list)
    cells: list[int] = field(default_factory=list)  # Equal numbers in two sequences are one shared cell.


class SequenceCache:
    def __init__(self, context: llama_cpp.llama_context_p) -> None:
        self._context = context
        self._memory = llama_cpp.llama_get_memory(context)
        self.capacity = llama_cpp.llama_n_ctx(context)
        self._free_ids = list(range(llama_cpp.llama_n_seq_max(context)))
        self._busy: list[Sequence] = []
        self._idle: list[Sequence] = []  # Finished and kept for their prefixes, the oldest first.
        self._cell_numbers = count()

    def longest_prefix(self, tokens: list[int]) -> tuple[Sequence | None, int]:
        best, best_length = None, 0
        for sequence in self._idle + self._busy:
            # Only a sequence that agrees on one more token than the best so far can beat it.
            if sequence.tokens[: best_length + 1] != tokens[: best_length + 1] or best_length == len(tokens):
                continue
            length = best_length + common_length(sequence.tokens[best_length:], tokens[best_length:])
            if length == len(sequence.tokens) or self._can_rewind(sequence):
                best, best_length = sequence, length
        return best, best_length

    def open(self, source: Sequence | None, length: int, room: int) -> Sequence | None:
        """A sequence with the first `length` tokens of `source`, if `room` more cells can be kept free."""
        if source in self._idle:
            self._idle.remove(source)
            self._idle.append(source)
        while not self._free_ids or self._cells_used() + room > self.capacity:
            if not self._idle or self._idle[0] is source:
                return None
            self._drop(self._idle.pop(0))
        sequence = Sequence(self._free_ids.pop())
        if source:
            llama_cpp.llama_memory_seq_cp(self._memory, source.id, sequence.id, 0, length)
            sequence.tokens, sequence.cells = source.tokens[:length], source.cells[:length]
        self._busy.append(sequence)
        return sequence

    def extend(self, sequence: Sequence, tokens: list[int]) -> None:
        sequence.tokens += tokens
        sequence.cells += [next(self._cell_numbers) for _ in tokens]

    def close(self, sequence: Sequence) -> None:
        self._busy.remove(sequence)
        self._idle.append(sequence)

    def clear(self) -> None:
        for sequence in self._idle + self._busy:
            self._drop(sequence)
        self._idle, self._busy = [], []

    def save(self, sequence: Sequence, path: Path) -> bool:
        tokens = (llama_cpp.llama_token * len(sequence.tokens))(*sequence.tokens)
        file = os.fsencode(path)
        return llama_cpp.llama_state_seq_save_file(self._context, file, sequence.id, tokens, len(tokens)) > 0

    def restore(self, tokens: list[int], path: Path) -> None:
        """Read a saved sequence back. A damaged file restores nothing."""
        sequence = self.open(None, 0, len(tokens))
        if sequence is None:
            return
        stored, stored_count = (llama_cpp.llama_token * len(tokens))(), ctypes.c_size_t()
        read = llama_cpp.llama_state_seq_load_file(
            self._context, os.fsencode(path), sequence.id, stored, len(stored), ctypes.byref(stored_count)
        )
        if read and list(stored) == tokens:
            self.extend(sequence, tokens)
            self.close(sequence)
        else:
            self._busy.remove(sequence)
            self._drop(sequence)

    def _can_rewind(self, sequence: Sequence) -> bool:
        # Recurrent and sliding-window models forget their early positions.
        return llama_cpp.llama_memory_seq_pos_min(self._memory, sequence.id) == 0

    def _cells_used(self) -> int:
        return len(set().union(*(sequence.cells for sequence in self._idle + self._busy)))

    def _drop(self, sequence: Sequence) -> None:
        llama_cpp.llama_memory_seq_rm(self._memory, sequence.id, -1, -1)
        self._free_ids.append(sequence.id)
