"""The folders that set-up works in, and how it runs pip there."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
ENVIRONMENT = ROOT / ".venv"
BUNDLED_WHEELS = ROOT / "wheels"
BUNDLED_MODELS = ROOT / "models"


class SetupError(Exception):
    """Says what is missing, in words for the user."""


def program(name: str) -> Path:
    return ENVIRONMENT / "Scripts" / f"{name}.exe" if os.name == "nt" else ENVIRONMENT / "bin" / name


PYTHON = program("python")
PIP = (PYTHON, "-m", "pip", "--disable-pip-version-check", "--no-input")


def is_bundle() -> bool:
    return not (ROOT / "pyproject.toml").exists()


def cache_folder() -> Path:
    """Shared by every copy of the studio that this user has."""
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"], "mcq-studio", "Cache")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / "mcq-studio"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "mcq-studio")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Progress goes to stderr, because a command's stdout may be data."""
    return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0


def pip(*arguments: str | Path) -> None:
    if not succeeds(*PIP, *arguments):
        hint = "Check the disk's free space and the network, or see docs/install.md for the offline bundle."
        if is_bundle():
            hint = "A bundle needs the same operating system and version of Python as the one that made it."
        raise SetupError(f"pip failed, for the reason above. {hint}")
