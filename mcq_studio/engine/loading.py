"""Loading a GGUF language model onto the GPU and CPU."""

import os
import platform
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import llama_cpp
import psutil
from llama_cpp._internals import LlamaContext, LlamaModel
from llama_cpp._logger import set_verbose

from mcq_studio.engine.devices import Gpu
from mcq_studio.engine.gguf_header import read_header
from mcq_studio.engine.modes import CONTEXT_TOKENS, Mode, layers_that_fit

BATCH_TOKENS = 256
_K_QUANTS = range(llama_cpp.LLAMA_FTYPE_MOSTLY_Q2_K, llama_cpp.LLAMA_FTYPE_MOSTLY_Q6_K + 1)
_SEQUENCES = 128
_RECURRENT_SEQUENCES = 16  # Each holds a state of its own, tens of megabytes.


@dataclass(frozen=True)
class Loaded:
    model: LlamaModel
    context: LlamaContext
    backend: str


def load(path: Path, mode: Mode, gpus: list[Gpu]) -> Loaded:
    set_verbose(False)  # Only errors. The wrappers' own `verbose=False` would hide those too.
    metadata = read_header(path).metadata
    gpu_layers = int(fitting_layers(metadata, path, gpus) * mode.gpu_share) if gpus else 0
    parameters = llama_cpp.llama_model_default_params()
    parameters.n_gpu_layers = gpu_layers
    parameters.use_extra_bufts = mode.repack and not _has_tiled_kernels(metadata)
    model = LlamaModel(path_model=str(path), params=parameters)
    context = LlamaContext(model=model, params=_context_parameters(model, gpu_layers > 0))
    if gpu_layers:
        layers = llama_cpp.llama_model_n_layer(model.model) + 1
        backend = f"GPU ({', '.join(gpu.name for gpu in gpus)}), {gpu_layers} of {layers} layers"
    else:
        backend = f"CPU, {thread_count()} thread{'s' * (thread_count() > 1)}" + (
            "" if mode.repack else ", safe mode"
        )
    return Loaded(model, context, backend)


def thread_count() -> int:
    """Physical cores that this process may use: a thread more than that stalls all the others."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(psutil.cpu_count(logical=False) or allowed, allowed)


def _has_tiled_kernels(metadata: dict[str, Any]) -> bool:
    """On x86, K-quants left as they are beat repacked ones in large batches, and load at once."""
    on_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return on_x86 and metadata.get("general.file_type") in _K_QUANTS


def fitting_layers(metadata: dict[str, Any], path: Path, gpus: list[Gpu]) -> int:
    def number(name: str, default: int) -> int:
        value = metadata.get(f"{metadata['general.architecture']}.{name}")
        return value if isinstance(value, int) else default  # It may be a list, with a value for each layer.

    layers, heads = number("block_count", 1), number("attention.head_count", 1)
    head_size = number("attention.key_length", number("embedding_length", 0) // heads)
    keys_and_values = 2 * 2 * number("attention.head_count_kv", heads) * head_size
    free_bytes = sum(gpu.free_bytes for gpu in gpus)
    return layers_that_fit(free_bytes, path.stat().st_size, keys_and_values * layers * CONTEXT_TOKENS, layers)


def _context_parameters(model: LlamaModel, on_gpu: bool) -> llama_cpp.llama_context_params:
    recurrent = llama_cpp.llama_model_is_recurrent(model.model) or llama_cpp.llama_model_is_hybrid(
        model.model
    )
    parameters = llama_cpp.llama_context_default_params()
    parameters.n_ctx = CONTEXT_TOKENS
    parameters.n_batch = parameters.n_ubatch = BATCH_TOKENS
    parameters.n_seq_max = _RECURRENT_SEQUENCES if recurrent else _SEQUENCES
    parameters.n_threads = parameters.n_threads_batch = thread_count()
    parameters.kv_unified = True  # Sequences share the cells of a common prefix.
    parameters.swa_full = True
    parameters.offload_kqv = parameters.op_offload = on_gpu
    return parameters
