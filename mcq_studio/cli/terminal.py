"""What commands share: messages and progress on stderr, and their common options."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from mcq_studio.errors import StudioError
from mcq_studio.studio import Studio

Out = Annotated[Path, typer.Option("-o", "--out", help="The file to write. Its ending picks the format.")]
Format = Annotated[str | None, typer.Option(help="The format, where the ending does not tell: qti21.")]
Model = Annotated[str, typer.Option(help="A catalogue name, a GGUF path or none. Default: the chosen model.")]
Language = Annotated[str, typer.Option(help="An ISO code such as es. Default: detected.")]
Pages = Annotated[str, typer.Option(help="Such as 3-9,12.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def say(*lines: object) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def check_writable(out: Path, inputs: Iterable[Path] = ()) -> None:
    """Before the work, so that minutes of it are not lost to a mistyped path."""
    if out.is_dir() or not out.parent.is_dir():
        raise StudioError(f"Cannot write {out}: {'it is a folder' if out.is_dir() else 'no such folder'}.")
    if any(path.exists() and out.exists() and out.samefile(path) for path in inputs):
        raise StudioError(f"Writing {out} would overwrite a source. Choose another name.")


class Bar:
    """One line of progress at a time. Off a terminal, a plain line at each tenth."""

    def __init__(self) -> None:
        self._shown: tuple[str, int] | None = None
        self._open = False

    def __call__(self, label: str, done: int, total: int) -> None:
        share = min(done / total, 1.0) if total else 0.0
        amount = f"{done / 1e6:.0f}/{total / 1e6:.0f} MB" if total > 10**6 else f"{done}/{total}"
        line = f"{label} [{'#' * int(share * 30):-<30}] {amount}"
        if sys.stderr.isatty():
            if self._shown and self._shown[0] != label:
                self.close()
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            self._open = True
        elif self._shown != (label, int(share * 10)):
            say(line)
        self._shown = (label, int(share * 10))

    def close(self) -> None:
        if self._open:
            say("")
        self._open = False


@contextmanager
def open_studio() -> Iterator[Studio]:
    bar = Bar()
    try:
        with Studio(progress=bar) as studio:
            yield studio
    finally:
        bar.close()
