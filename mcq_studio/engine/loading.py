"""Loading a GGUF language model onto the GPU and CPU."""

import os
from dataclasses import dataclass
from pathlib import Path

import llama_cpp
import psutil
from llama_cpp._internals import LlamaContext, LlamaModel

from mcq_studio.engine.devices import Gpu
from mcq_studio.engine.modes import CONTEXT_TOKENS, Mode, layers_that_fit

BATCH_TOKENS = 256
_SEQUENCES = 128
_RECURRENT_SEQUENCES = 16  # Each holds a state of its own, tens of megabytes.


@dataclass(frozen=True)
class Loaded:
    model: LlamaModel
    context: LlamaContext
    backend: str


def load(path: Path, mode: Mode, gpus: list[Gpu]) -> Loaded:
    gpu_layers = int(_fitting_layers(path, gpus) * mode.gpu_share) if gpus else 0
    parameters = llama_cpp.llama_model_default_params()
    parameters.n_gpu_layers = gpu_layers
    parameters.use_extra_bufts = mode.repack
    model = LlamaModel(path_model=str(path), params=parameters, verbose=False)
    context = LlamaContext(model=model, params=_context_parameters(model, gpu_layers > 0), verbose=False)
    if gpu_layers:
        layers = llama_cpp.llama_model_n_layer(model.model) + 1
        backend = f"GPU ({', '.join(gpu.name for gpu in gpus)}), {gpu_layers} of {layers} layers"
    else:
        backend = f"CPU, {thread_count()} threads" + ("" if mode.repack else ", safe mode")
    return Loaded(model, context, backend)


def thread_count() -> int:
    """Physical cores that this process may use: a thread more than that stalls all the others."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(psutil.cpu_count(logical=False) or allowed, allowed)


def _fitting_layers(path: Path, gpus: list[Gpu]) -> int:
    parameters = llama_cpp.llama_model_default_params()
    parameters.vocab_only = True
    facts = LlamaModel(path_model=str(path), params=parameters, verbose=False).metadata()

    def number(name: str, default: int) -> int:
        value = facts.get(f"{facts['general.architecture']}.{name}", "")
        return int(value) if value.isdigit() else default  # Values given for each layer are not listed.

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
    parameters.flash_attn_type = int(os.environ.get("FA", -1))
    return parameters
