"""The multilingual encoders, run in llama.cpp: vectors for words in their sentence, and fill-mask."""

import ctypes
import logging
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path

import llama_cpp
import numpy as np

from mcq_studio.engine.calls import Span
from mcq_studio.engine.gguf_header import read_header
from mcq_studio.engine.loading import thread_count
from mcq_studio.engine.mask_head import MaskHead
from mcq_studio.errors import StudioError

# The cost of attention grows with the square of a batch, so larger ones are slower.
_BATCH_TOKENS = 256
_BATCH_SEQUENCES = 64
_SEQUENCE_TOKENS = 128  # What the sentence encoder was trained on. Longer text is cut around the span.
_CANDIDATE_TOKENS = 12
_STAND_IN = "♠"  # Part of no longer token.

Tokens = list[int]


class LlamaEncoder:
    """Meets the `Encoder` protocol. Use it from one thread at a time."""

    def __init__(self, path: Path) -> None:
        header = read_header(path)
        if header.metadata.get("general.architecture") != "bert":
            raise StudioError(f"{path} is not a text encoder.")
        self._path = path
        self._head = MaskHead(path, header) if MaskHead.is_in(header) else None
        model, self._context = _load(path)
        self._vocabulary = llama_cpp.llama_model_get_vocab(model)
        self._width = llama_cpp.llama_model_n_embd(model)
        self._batch = llama_cpp.llama_batch_init(_BATCH_TOKENS, 0, 1)
        weakref.finalize(self, _free, model, self._context, self._batch)

    def encode(self, spans: Sequence[Span]) -> np.ndarray:
        sequences = [
            self._surround(self._tokenize(span.text[span.start : span.end]), *self._context_of(span))
            for span in spans
        ]
        vectors = np.zeros((len(spans), self._width), np.float32)
        for row, states in enumerate(self._states(sequences)):
            vectors[row] = states.mean(axis=0)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def fill_mask(self, gap: Span, candidates: Sequence[str]) -> list[float]:
        """Candidates with equally many tokens share one pass, with that many masks in the gap."""
        if self._head is None:
            raise StudioError(f"{self._path.name} cannot fill gaps; that needs the model xlmr.")
        if not candidates:
            return []
        blank = self._tokenize("_")
        spellings = [self._tokenize(text)[:_CANDIDATE_TOKENS] or blank for text in candidates]
        lengths = sorted({len(tokens) for tokens in spellings})
        mask, context = llama_cpp.llama_vocab_mask(self._vocabulary), self._context_of(gap)
        states = self._states([self._surround([mask] * length, *context) for length in lengths])
        table = self._head.log_probabilities(np.concatenate(list(states)))
        rows = dict(zip(lengths, np.split(table, np.cumsum(lengths)[:-1]), strict=True))
        return [float(rows[len(tokens)][range(len(tokens)), tokens].mean()) for tokens in spellings]

    def _context_of(self, span: Span) -> tuple[Tokens, Tokens]:
        before, after = span.text[: span.start], span.text[span.end :]
        # The tokenizer puts a space before its text. A stand-in for the span keeps it from a comma or stop.
        return self._tokenize(before), self._tokenize(_STAND_IN + after)[len(self._tokenize(_STAND_IN)) :]

    def _surround(self, inside: Tokens, before: Tokens, after: Tokens) -> tuple[Tokens, slice]:
        """A whole sequence, and the part of it that stands for the span."""
        inside = inside[: _SEQUENCE_TOKENS - 2]
        room = _SEQUENCE_TOKENS - 2 - len(inside)
        before = before[max(0, len(before) - max(room // 2, room - len(after))) :]
        after = after[: room - len(before)]
        first, last = llama_cpp.llama_vocab_bos(self._vocabulary), llama_cpp.llama_vocab_eos(self._vocabulary)
        start = 1 + len(before)
        return [first, *before, *inside, *after, last], slice(start, start + max(1, len(inside)))

    def _tokenize(self, text: str) -> Tokens:
        raw = text.encode(errors="replace")
        # A few ligatures, such as U+FDFA, unfold into several words.
        buffer = (llama_cpp.llama_token * (8 * len(raw) + 2))()
        count = llama_cpp.llama_tokenize(self._vocabulary, raw, len(raw), buffer, len(buffer), False, False)
        return buffer[:count]

    def _states(self, sequences: Sequence[tuple[Tokens, slice]]) -> Iterator[np.ndarray]:
        """The last layer's vectors for the marked part of each sequence."""
        for group in _batches(sequences):
            states = self._run([tokens for tokens, _ in group])
            for tokens, part in group:
                yield states[: len(tokens)][part]
                states = states[len(tokens) :]

    def _run(self, sequences: Sequence[Tokens]) -> np.ndarray:
        batch, row = self._batch, 0
        for number, tokens in enumerate(sequences):
            for position, token in enumerate(tokens):
                batch.token[row], batch.pos[row], batch.logits[row] = token, position, True
                batch.n_seq_id[row], batch.seq_id[row][0] = 1, number
                row += 1
        batch.n_tokens = row
        if llama_cpp.llama_encode(self._context, batch):
            raise StudioError(f"The encoder {self._path.name} failed; the computer may be short of memory.")
        return np.ctypeslib.as_array(llama_cpp.llama_get_embeddings(self._context), (row, self._width)).copy()


def _batches(sequences: Sequence[tuple[Tokens, slice]]) -> Iterator[list[tuple[Tokens, slice]]]:
    group: list[tuple[Tokens, slice]] = []
    size = 0
    for tokens, part in sequences:
        if size + len(tokens) > _BATCH_TOKENS or len(group) == _BATCH_SEQUENCES:
            yield group
            group, size = [], 0
        group.append((tokens, part))
        size += len(tokens)
    if group:
        yield group


def _load(path: Path) -> tuple[llama_cpp.llama_model_p, llama_cpp.llama_context_p]:
    logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL)
    llama_cpp.llama_backend_init()
    loading = llama_cpp.llama_model_default_params()
    # Small enough for any CPU, and the GPU's memory is better left to the language model.
    loading.n_gpu_layers = 0
    # The AMX kernels crash in some builds.
    loading.use_extra_bufts = False
    model = llama_cpp.llama_model_load_from_file(str(path).encode(), loading)
    if not model:
        raise StudioError(f"llama.cpp cannot load the encoder {path}.")
    settings = llama_cpp.llama_context_default_params()
    settings.n_ctx = settings.n_batch = settings.n_ubatch = _BATCH_TOKENS
    settings.n_seq_max, settings.kv_unified = _BATCH_SEQUENCES, True
    settings.n_threads = settings.n_threads_batch = thread_count()
    settings.embeddings, settings.pooling_type = True, llama_cpp.LLAMA_POOLING_TYPE_NONE
    context = llama_cpp.llama_init_from_model(model, settings)
    if not context:
        llama_cpp.llama_model_free(model)
        raise StudioError(f"There is not enough memory for the encoder {path.name}.")
    return model, context


def _free(
    model: llama_cpp.llama_model_p, context: llama_cpp.llama_context_p, batch: ctypes.Structure
) -> None:
    llama_cpp.llama_batch_free(batch)
    llama_cpp.llama_free(context)
    llama_cpp.llama_model_free(model)
