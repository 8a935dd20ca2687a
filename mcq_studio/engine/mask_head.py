"""XLM-RoBERTa's fill-mask head in NumPy, because llama.cpp stops at the encoder's last layer."""

from pathlib import Path

import numpy as np

from mcq_studio.engine.gguf_header import Header

_Q8_0_BLOCK = np.dtype([("scale", "<f2"), ("values", "i1", 32)])
_ROWS_AT_ONCE = 512  # Unpacked whole, the word vectors would take 770 MB.


class MaskHead:
    def __init__(self, path: Path, header: Header) -> None:
        self._weights = {
            key.removeprefix("lm_head."): np.frombuffer(value, "<f4")
            for key, value in header.metadata.items()
            if key.startswith("lm_head.")
        }
        self._epsilon = header.metadata["bert.attention.layer_norm_epsilon"]
        # The head's output matrix is the table of word vectors.
        place = header.tensors["token_embd.weight"]
        blocks = np.memmap(path, _Q8_0_BLOCK, "r", place.start, len(place) // _Q8_0_BLOCK.itemsize)
        self._words = np.asarray(blocks).reshape(len(self._weights["bias"]), -1)

    @staticmethod
    def is_in(header: Header) -> bool:
        return "lm_head.bias" in header.metadata

    def log_probabilities(self, states: np.ndarray) -> np.ndarray:
        """A row over the whole vocabulary for each masked position."""
        hidden = self._transform(states)
        logits = np.empty((len(states), len(self._words)), np.float32)
        for start in range(0, len(self._words), _ROWS_AT_ONCE):
            blocks = self._words[start : start + _ROWS_AT_ONCE]
            words = blocks["values"].astype(np.float32)
            words *= blocks["scale"].astype(np.float32)[..., None]
            logits[:, start : start + _ROWS_AT_ONCE] = hidden @ words.reshape(len(blocks), -1).T
        logits += self._weights["bias"]
        logits -= logits.max(axis=1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))

    def _transform(self, states: np.ndarray) -> np.ndarray:
        weights, width = self._weights, states.shape[1]
        hidden = _gelu(states @ weights["dense.weight"].reshape(width, width).T + weights["dense.bias"])
        hidden -= hidden.mean(axis=1, keepdims=True)
        hidden /= np.sqrt(hidden.var(axis=1, keepdims=True) + self._epsilon)
        return hidden * weights["layer_norm.weight"] + weights["layer_norm.bias"]


def _gelu(x: np.ndarray) -> np.ndarray:
    return 0.5 * x * (1 + np.tanh(0.7978845608 * (x + 0.044715 * x**3)))
