"""The teacher's preferences, such as her model, in one small JSON file."""

import json
import threading
from pathlib import Path
from typing import Any

from mcq_studio.errors import StudioError
from mcq_studio.files import write_whole
from mcq_studio.text_files import read_text


class Settings:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "settings.json"
        self._lock = threading.Lock()

    def all(self) -> dict[str, Any]:
        if not self._path.exists():
            return {}
        try:
            settings = json.loads(read_text(self._path).strip() or "{}")
        except json.JSONDecodeError as error:
            raise StudioError(
                f"{self._path} has a mistake on line {error.lineno}. Mend or delete it."
            ) from error
        if not isinstance(settings, dict):
            raise StudioError(f"{self._path} must hold one JSON object. Mend or delete it.")
        return settings

    def get(self, key: str, default: Any = None) -> Any:
        return self.all().get(key, default)

    def set(self, key: str, value: Any) -> None:
        with self._lock:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self._path, json.dumps(self.all() | {key: value}, indent=2).encode())
