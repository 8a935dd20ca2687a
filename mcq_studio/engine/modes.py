"""Ways to load a model, from the fastest to the safest."""

from dataclasses import dataclass

CONTEXT_TOKENS = 6144
_GPU_RESERVE = 768 * 2**20  # Compute buffers, and what the desktop may claim meanwhile.


@dataclass(frozen=True)
class Mode:
    gpu_share: float  # How much of what seems to fit goes to the GPU.
    repack: bool = True  # Faster CPU kernels, which some builds miscompile.


MODES = (Mode(1.0), Mode(0.5), Mode(0.0), Mode(0.0, repack=False))


def safer_mode(failed: Mode, has_gpu: bool) -> Mode | None:
    """The next mode that differs from the failed one on this machine."""
    for mode in MODES[MODES.index(failed) + 1 :]:
        if has_gpu or mode.repack != failed.repack:
            return mode
    return None


def layers_that_fit(free_bytes: int, model_bytes: int, cache_bytes: int, layers: int) -> int:
    """llama.cpp counts the output as one more layer, so `layers + 1` means all."""
    per_layer = (model_bytes + cache_bytes) / (layers + 1)
    return max(0, min(layers + 1, int((free_bytes - _GPU_RESERVE) / per_layer)))
