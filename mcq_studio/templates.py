"""The prompts: Jinja templates that a teacher can read and override.

A template has up to three blocks. `shared` holds instructions and examples, `text` the job at hand, and
`reply` the start of the model's answer. A template without `reply` is plain text for the model to continue.
"""

import hashlib
from functools import lru_cache
from pathlib import Path

from jinja2 import StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment

from mcq_studio.engine.calls import Prompt
from mcq_studio.errors import StudioError
from mcq_studio.files import write_whole
from mcq_studio.paths import bundled_folder
from mcq_studio.text_files import read_text

_SUFFIX = ".jinja"
_LONGEST_STEM = 1200  # Bytes.
_SANDBOX = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def clipped(text: str, most_bytes: int = _LONGEST_STEM) -> str:
    """On one line, and of a bounded number of tokens: no token is shorter than a byte."""
    return " ".join(text.split()).encode(errors="replace")[:most_bytes].decode(errors="ignore")


class Prompts:
    def __init__(self, overrides: Path) -> None:
        self._overrides = overrides

    def names(self) -> list[str]:
        return sorted(path.stem for path in bundled_folder("prompts").glob(f"*{_SUFFIX}"))

    def read(self, name: str) -> str:
        folder = self._overrides if self.is_overridden(name) else bundled_folder("prompts")
        return read_text(folder / f"{name}{_SUFFIX}")

    def is_overridden(self, name: str) -> bool:
        return self._override_path(name).is_file()

    def override(self, name: str, text: str) -> None:
        path = self._override_path(name)
        _compile(name, text)
        self._overrides.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, text.encode())

    def reset(self, name: str) -> None:
        self._override_path(name).unlink(missing_ok=True)

    def label(self, name: str) -> str:
        """Names the template as it now reads, for a question's record of how it was made."""
        return f"{name}@{hashlib.sha256(self.read(name).encode()).hexdigest()[:8]}"

    def render(self, name: str, **values: object) -> Prompt:
        template = _compile(name, self.read(name))

        def block(part: str, visible: dict[str, object]) -> str:
            return "".join(template.blocks[part](template.new_context(visible)))

        try:
            # The state of the shared part is kept on disk, so it is shown nothing of the course.
            shared = block("shared", {}) if "shared" in template.blocks else ""
            reply = block("reply", values) if "reply" in template.blocks else None
            return Prompt(shared, block("text", values), reply)
        except Exception as error:  # A teacher's template may raise anything.
            raise StudioError(f"The prompt “{name}” does not work: {error}. Mend or reset it.") from error

    def _override_path(self, name: str) -> Path:
        if name not in self.names():
            raise StudioError(f"There is no prompt called {name}.")
        return self._overrides / f"{name}{_SUFFIX}"


@lru_cache(maxsize=32)
def _compile(name: str, text: str) -> Template:
    try:
        template = _SANDBOX.from_string(text)
    except Exception as error:
        raise StudioError(f"The prompt “{name}” has a mistake: {error}") from error
    if "text" not in template.blocks:
        raise StudioError(f"The prompt “{name}” needs a block called text.")
    return template
