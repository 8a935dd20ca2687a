"""The computed state of our own instructions, kept on disk so that a run starts without reading them."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

from mcq_studio.engine.batching import Batcher, Task

_WORTH_KEEPING = 100  # Tokens.
_FILES_KEPT = 12


class PrefixStore:
    def __init__(self, folder: Path, model_identity: str, batcher: Batcher) -> None:
        self._folder = folder
        self._model_identity = model_identity
        self._batcher = batcher

    def bring_in(self, tokens: list[int]) -> None:
        """Leave `tokens` in the cache as a sequence of their own, which any kind of model can fork."""
        if not tokens or self._is_cached(tokens):
            return
        digest = hashlib.sha256(f"{self._model_identity}{tokens}".encode()).hexdigest()
        path = self._folder / f"{digest[:32]}.state"
        if path.exists():
            self._batcher.cache.restore(tokens, path)
        if not self._is_cached(tokens):
            self._batcher.run([Task(tokens, outputs=0)])
            if len(tokens) >= _WORTH_KEEPING:
                with suppress(OSError):  # A full or read-only disk only costs time.
                    self._save(tokens, path)

    def _is_cached(self, tokens: list[int]) -> bool:
        return self._batcher.cache.longest_prefix(tokens)[1] == len(tokens)

    def _save(self, tokens: list[int], path: Path) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        sequence, _ = self._batcher.cache.longest_prefix(tokens)
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            draft = Path(scratch) / path.name
            if sequence and self._batcher.cache.save(sequence, draft):
                draft.replace(path)
        by_age = sorted(self._folder.glob("*.state"), key=lambda file: file.stat().st_mtime)
        for old in by_age[:-_FILES_KEPT]:
            old.unlink()
