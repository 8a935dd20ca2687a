"""Writing a file whole or not at all."""

import os
import tempfile
from pathlib import Path

from mcq_studio.errors import StudioError


def write_whole(path: Path, content: bytes) -> None:
    """Replace `path` in one step. The new file is readable by its owner alone."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
            draft = Path(folder) / path.name
            draft.touch(mode=0o600)
            with draft.open("wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
    except OSError as error:
        raise StudioError(f"Cannot write {path}: {error.strerror}.") from error
