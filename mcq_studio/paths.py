"""Where the studio keeps its files."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent


def home_folder() -> Path:
    """The bank, settings and a teacher's own prompts."""
    return Path(os.environ.get("MCQ_STUDIO_HOME") or user_data_path("mcq-studio", appauthor=False))


def models_folder() -> Path:
    return Path(os.environ.get("MCQ_STUDIO_MODELS") or home_folder() / "models")


def bundled_folder(name: str) -> Path:
    """`prompts` or `assets`: inside the package when installed, beside it in a checkout."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent / name
