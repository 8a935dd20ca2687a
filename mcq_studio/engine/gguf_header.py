"""What a GGUF file says about itself, and whether it is all there.

The `gguf` package's reader takes seconds over a large vocabulary, and this runs before every job.
"""

import math
import mmap
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcq_studio.errors import StudioError

_STRING, _ARRAY = 8, 9
_NUMBER_FORMATS = dict(enumerate("BbHhIif?")) | {10: "Q", 11: "q", 12: "d"}
_DEFAULT_ALIGNMENT = 32
# By ggml type: F32, F16, BF16, Q4_0, Q8_0, then Q2_K to Q6_K. Any other takes one bit at least.
BITS_PER_WEIGHT = {0: 32, 1: 16, 30: 16, 2: 4.5, 8: 8.5, 10: 2.625, 11: 3.4375, 12: 4.5, 13: 5.5, 14: 6.5625}


@dataclass(frozen=True)
class Header:
    metadata: dict[str, Any]  # Arrays of numbers are left as bytes, and other arrays are None.
    tensors: dict[str, range]  # Where in the file each one lies.


def read_header(path: Path) -> Header:
    """Raises StudioError unless `path` is a whole GGUF file."""
    if path.is_dir():
        raise StudioError(f"The model {path} is a folder; name the GGUF file inside it.")
    try:
        if path.stat().st_size == 0:
            raise StudioError(f"The model file {path} is empty; download it again.")
        with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
            if content[:4] != b"GGUF":
                raise StudioError(f"{path} is not a GGUF model file.")
            return _Reader(content).header()
    except FileNotFoundError as error:
        raise StudioError(f"The model file {path} does not exist.") from error
    except OSError as error:
        raise StudioError(f"Cannot read the model file {path}: {error.strerror}.") from error
    except (struct.error, ArithmeticError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise StudioError(f"The model file {path} is truncated or damaged; download it again.") from error


class _Reader:
    def __init__(self, content: mmap.mmap) -> None:
        self._content = content
        self._position = len(b"GGUF")

    def header(self) -> Header:
        _version, tensor_count, key_count = self._numbers("IQQ")
        if 8 * (tensor_count + key_count) > len(self._content):
            raise ValueError("more entries than the file could hold")
        metadata = {self._string(): self._value() for _ in range(key_count)}
        places = {self._string(): self._tensor_place() for _ in range(tensor_count)}
        start = self._position + -self._position % metadata.get("general.alignment", _DEFAULT_ALIGNMENT)
        tensors = {name: range(start + at, start + at + size) for name, (at, size) in places.items()}
        if not tensors or max(place.stop for place in tensors.values()) > len(self._content):
            raise ValueError("weights are missing")
        return Header(metadata, tensors)

    def _tensor_place(self) -> tuple[int, int]:
        (dimensions,) = self._numbers("I")
        if dimensions > 4:
            raise ValueError("ggml tensors have four dimensions at most")
        *shape, ggml_type, offset = self._numbers(f"{dimensions}QIQ")
        return offset, int(math.prod(shape) * BITS_PER_WEIGHT.get(ggml_type, 1) / 8)

    def _value(self) -> Any:
        (value_type,) = self._numbers("I")
        if value_type == _STRING:
            return self._string()
        if value_type == _ARRAY:
            return self._array()
        return self._numbers(_NUMBER_FORMATS[value_type])[0]

    def _array(self) -> bytes | None:
        item_type, count = self._numbers("IQ")
        if item_type != _STRING:
            return self._bytes(count * struct.calcsize(_NUMBER_FORMATS[item_type]))
        read_length = struct.Struct("<Q").unpack_from
        for _ in range(count):
            self._position += 8 + read_length(self._content, self._position)[0]
        return None

    def _string(self) -> str:
        return self._bytes(*self._numbers("Q")).decode(errors="replace")

    def _numbers(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self._bytes(struct.calcsize(f"<{layout}")))

    def _bytes(self, count: int) -> bytes:
        start, self._position = self._position, self._position + count
        if self._position > len(self._content):
            raise ValueError("the header is cut short")
        return self._content[start : self._position]
