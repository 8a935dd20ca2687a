"""Fetching a catalogue model from the Hugging Face hub: the studio's only use of the network."""

import hashlib
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from mcq_studio.engine.catalogue import GB, Entry
from mcq_studio.engine.gguf_header import read_header
from mcq_studio.errors import Cancelled, StudioError

# The hub's client reads this when it is imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import httpx2
from huggingface_hub import get_hf_file_metadata, get_session, hf_hub_url
from huggingface_hub.errors import EntryNotFoundError, OfflineModeIsEnabled

Progress = Callable[[str, int, int], None]

_PATIENCE_SECONDS = 120
_SHA256_DIGITS = 64


class Interrupted(StudioError):
    """The network failed. What has arrived is kept for the next try."""


@dataclass(frozen=True)
class _RemoteFile:
    name: str
    url: str
    size: int
    etag: str  # For a large file, its SHA-256.


@dataclass(frozen=True)
class Download:
    entry: Entry
    target: Path  # Appears only once it is whole.
    workshop: Path  # A folder on the same disk for the unfinished files.
    progress: Progress | None = None
    cancel: threading.Event | None = None

    def run(self) -> None:
        try:
            self.target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.workshop.with_suffix(".lock"), timeout=0):
                self._install()
        except Timeout as error:
            raise StudioError(f"{self.entry.name} is already being downloaded; wait for that.") from error
        except OSError as error:
            raise StudioError(f"Cannot save the model in {self.target.parent}: {error.strerror}.") from error

    def _install(self) -> None:
        self.workshop.mkdir(exist_ok=True)
        try:
            self._fetch_files()
            model = self._convert() if self.entry.quantization else self.workshop / self.entry.files[0]
            read_header(model)
            with model.open("r+b") as stream:
                os.fsync(stream.fileno())
            model.replace(self.target)
        except Interrupted:
            raise
        except Exception:
            shutil.rmtree(self.workshop, ignore_errors=True)
            raise
        shutil.rmtree(self.workshop, ignore_errors=True)

    def _fetch_files(self) -> None:
        try:
            files = [self._look_up(name) for name in self.entry.files]
            total = sum(file.size for file in files)
            self._check_room(total)
            done = 0
            for file in files:
                self._fetch(file, done, total)
                done += file.size
        except (httpx2.HTTPError, EntryNotFoundError, OfflineModeIsEnabled) as error:
            raise Interrupted(f"Cannot download {self.entry.name}: {self._cause(error)}.") from error

    def _cause(self, error: Exception) -> str:
        if (response := getattr(error, "response", None)) is not None:
            return f"huggingface.co answered {response.status_code} for {self.entry.repository}"
        return "no connection to huggingface.co. Try again when online; what has arrived is kept"

    def _look_up(self, name: str) -> _RemoteFile:
        url = hf_hub_url(self.entry.repository, name)
        found = get_hf_file_metadata(url, token=False, timeout=_PATIENCE_SECONDS)
        if not found.size or not found.etag or not found.etag.isalnum():
            raise Interrupted(f"Cannot download {self.entry.name}: a proxy or sign-in page is in the way.")
        return _RemoteFile(name, url, found.size, found.etag)

    def _check_room(self, download_size: int) -> None:
        # Conversion holds the weights twice for a moment.
        needed = download_size * (2 if self.entry.quantization else 1)
        free = shutil.disk_usage(self.workshop).free + _bytes_in(self.workshop)
        if free < needed:
            raise StudioError(
                f"Not enough disk space for {self.entry.name}: it needs {needed / GB:.1f} GB "
                f"in {self.target.parent}, and {free / GB:.1f} GB is free."
            )

    def _fetch(self, file: _RemoteFile, done_before: int, total: int) -> None:
        # Named by its content, so that a file changed on the hub is never joined to an older start.
        part = self.workshop / f"{file.etag}.part"
        with part.open("ab") as stream:
            if stream.tell() < file.size:
                headers = {"Range": f"bytes={stream.tell()}-"} if stream.tell() else {}
                with get_session().stream(
                    "GET", file.url, headers=headers, timeout=_PATIENCE_SECONDS, follow_redirects=True
                ) as response:
                    response.raise_for_status()
                    if response.status_code != httpx2.codes.PARTIAL_CONTENT:
                        stream.seek(stream.truncate(0))
                    for chunk in response.iter_bytes(1 << 20):
                        stream.write(chunk)
                        self._report("Downloading", done_before + stream.tell(), total)
        if not _is_intact(part, file):
            raise StudioError(f"The download of {self.entry.name} arrived damaged; try again.")
        part.replace(self.workshop / file.name)

    def _convert(self) -> Path:
        """In a child process, so that a crash in llama.cpp cannot take the studio down."""
        model, log = self.workshop / "model.gguf", self.workshop / "conversion.log"
        module = ["-m", "mcq_studio.engine.conversion", str(model.resolve()), self.entry.quantization]
        package_parent = Path(__file__).parents[2]
        with (
            log.open("wb") as output,
            subprocess.Popen([sys.executable, *module], cwd=package_parent, stderr=output) as child,
        ):
            try:
                while not _ends_soon(child):
                    written = model.stat().st_size if model.exists() else 0
                    self._report("Preparing", min(written, self.entry.size), self.entry.size)
            finally:
                child.kill()
        if child.returncode:
            last_line = log.read_text("utf-8", errors="replace").strip().rpartition("\n")[2]
            raise StudioError(f"Converting {self.entry.name} failed (code {child.returncode}): {last_line}")
        self._report("Preparing", self.entry.size, self.entry.size)
        return model

    def _report(self, verb: str, done: int, total: int) -> None:
        if self.cancel and self.cancel.is_set():
            raise Cancelled
        if self.progress:
            self.progress(f"{verb} {self.entry.name}", done, total)


def _bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir())


def _is_intact(path: Path, file: _RemoteFile) -> bool:
    if path.stat().st_size != file.size:
        return False
    with path.open("rb") as stream:
        hashed = len(file.etag) == _SHA256_DIGITS
        return not hashed or hashlib.file_digest(stream, "sha256").hexdigest() == file.etag


def _ends_soon(child: subprocess.Popen) -> bool:
    try:
        child.wait(timeout=0.25)
    except subprocess.TimeoutExpired:
        return False
    return True
