"""The GPUs that this build of llama.cpp can really use."""

import ctypes
from dataclasses import dataclass
from pathlib import Path

import llama_cpp
from llama_cpp._ctypes_extensions import load_shared_library

_GPU_TYPES = (1, 2)  # ggml_backend_dev_type: GPU and integrated GPU.


@dataclass(frozen=True)
class Gpu:
    name: str
    free_bytes: int


def find_gpus() -> list[Gpu]:
    # llama-cpp-python does not wrap ggml's device list.
    folder = Path(llama_cpp.__file__).parent / "lib"
    registry, base = load_shared_library("ggml", folder), load_shared_library("ggml-base", folder)
    registry.ggml_backend_dev_count.restype = ctypes.c_size_t
    registry.ggml_backend_dev_get.restype = ctypes.c_void_p
    base.ggml_backend_dev_description.restype = ctypes.c_char_p
    gpus = []
    for index in range(registry.ggml_backend_dev_count()):
        device = ctypes.c_void_p(registry.ggml_backend_dev_get(ctypes.c_size_t(index)))
        if base.ggml_backend_dev_type(device) in _GPU_TYPES:
            free, total = ctypes.c_size_t(), ctypes.c_size_t()
            base.ggml_backend_dev_memory(device, ctypes.byref(free), ctypes.byref(total))
            gpus.append(Gpu(base.ggml_backend_dev_description(device).decode(), free.value))
    return gpus
