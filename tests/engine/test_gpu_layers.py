from pathlib import Path

import pytest

from mcq_studio.engine.devices import Gpu
from mcq_studio.engine.loading import fitting_layers
from mcq_studio.engine.modes import layers_that_fit

GIB = 2**30


@pytest.mark.parametrize(("free", "layers"), [(24, 32), (4.75, 32), (2.75, 16), (0.9, 1), (0.5, 0), (0, 0)])
def test_layers_fill_the_free_memory_less_a_reserve(free, layers):
    assert layers_that_fit(int(free * GIB), model_bytes=3 * GIB, cache_bytes=GIB, layers=31) == layers


def test_a_smaller_cache_or_a_second_card_leaves_room_for_more_layers():
    def fitted(cache_heads, cards=1):
        shape = {"block_count": 32, "embedding_length": 4096, "attention.head_count": 32}
        shape["attention.head_count_kv"] = cache_heads
        metadata = {"general.architecture": "llama"} | {f"llama.{name}": size for name, size in shape.items()}
        return fitting_layers(metadata, Path(__file__), [Gpu("card", 2 * GIB)] * cards)

    assert 0 < fitted(32) < fitted(16) < fitted(16, cards=2) == 33
    assert fitted([8] * 32) == fitted(32)
