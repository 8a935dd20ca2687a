"""The models on this machine: catalogue downloads, and the user's own GGUF files."""

from __future__ import annotations

import shutil
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from mcq_studio.engine.catalogue import CATALOGUE, NO_MODEL, Kind, recommended_model
from mcq_studio.engine.gguf_header import read_header
from mcq_studio.errors import StudioError
from mcq_studio.files import write_whole

if TYPE_CHECKING:
    from mcq_studio.engine.download import Progress


@dataclass(frozen=True)
class ModelInfo:
    name: str
    size: int
    download_size: int
    installed: bool
    languages: tuple[str, ...]  # Empty when not known.
    purpose: str
    kind: Kind = "language"
    tested: bool = False


class Models:
    """A folder of `<name>.gguf` downloads, and of `<name>.path` notes that point to files kept elsewhere."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def list(self) -> Sequence[ModelInfo]:
        """The catalogue, then the user's own."""
        return [self._describe(name) for name in (*CATALOGUE, *self._own_files())]

    def installed(self, name: str) -> Path | None:
        path = self._path_of(name)
        return path if path and path.is_file() else None

    def get(
        self,
        name_or_path: str | Path,
        progress: Progress | None = None,
        cancel: threading.Event | None = None,
    ) -> Path:
        """The path of a whole GGUF file. A catalogue model is downloaded if it is missing."""
        name = str(name_or_path)
        path = self._path_of(name) or Path(name).expanduser()
        if name in CATALOGUE:
            return self._get_from_catalogue(name, path, progress, cancel)
        if path.name == name and path.suffix.lower() != ".gguf" and not path.exists():
            names = ", ".join(model.name for model in self.list())
            raise StudioError(f"There is no model called {name}. Name a GGUF file or one of: {names}.")
        read_header(path)
        return path.absolute()

    def add(self, path: str | Path) -> str:
        """Remember a GGUF file where it lies, and return the name that it now goes by."""
        path = Path(path).expanduser().absolute()
        read_header(path)
        name, number = path.stem, 1
        while name == NO_MODEL or self._path_of(name) not in (None, path):
            number += 1
            name = f"{path.stem}-{number}"
        if self._path_of(name) is None:
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise StudioError(f"Cannot make the folder {self.folder}: {error.strerror}.") from error
            write_whole(self._note(name), str(path).encode())
        return name

    def remove(self, name: str) -> None:
        """Delete a download, or forget an added file. The user's own file is never deleted."""
        if name in CATALOGUE and (self.installed(name) or self._workshop(name).exists()):
            shutil.rmtree(self._workshop(name), ignore_errors=True)
            _delete(self._download(name))
        elif name not in self._own_files():
            raise StudioError(f"No model called {name} is installed.")
        elif self._note(name).exists():
            _delete(self._note(name))
        else:
            raise StudioError(f"{self._own_files()[name]} is your own file; move or delete it yourself.")

    def recommend(self, language: str) -> str:
        return recommended_model(language, psutil.virtual_memory().total)

    def _get_from_catalogue(
        self, name: str, path: Path, progress: Progress | None, cancel: threading.Event | None
    ) -> Path:
        if not path.exists():
            from mcq_studio.engine.download import Download

            Download(CATALOGUE[name], path, self._workshop(name), progress, cancel).run()
        try:
            read_header(path)
        except StudioError as error:
            raise StudioError(f"{error} `mcq-studio models remove {name}` clears it.") from error
        return path

    def _describe(self, name: str) -> ModelInfo:
        path = self.installed(name)
        size = path.stat().st_size if path else 0
        if entry := CATALOGUE.get(name):
            details = entry.languages, entry.purpose, entry.kind, entry.tested
            return ModelInfo(name, size or entry.size, entry.download_size, bool(path), *details)
        return ModelInfo(name, size, 0, bool(path), (), f"Your own file: {self._path_of(name)}")

    def _path_of(self, name: str) -> Path | None:
        return self._download(name) if name in CATALOGUE else self._own_files().get(name)

    def _own_files(self) -> dict[str, Path]:
        """Those that were added, and those dropped into the folder."""
        dropped = {path.stem: path.absolute() for path in self.folder.glob("*.gguf")}
        added = {note.stem: Path(note.read_text("utf-8")) for note in self.folder.glob("*.path")}
        return {name: path for name, path in sorted((dropped | added).items()) if name not in CATALOGUE}

    def _download(self, name: str) -> Path:
        return self.folder.absolute() / f"{name}.gguf"

    def _note(self, name: str) -> Path:
        return self.folder / f"{name}.path"

    def _workshop(self, name: str) -> Path:
        return self.folder / f".{name}.unfinished"


def _delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise StudioError(f"Cannot delete {path}: {error.strerror}.") from error
