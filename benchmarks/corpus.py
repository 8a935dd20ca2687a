"""Where the real documents and questions for benchmarks are."""

import os
from pathlib import Path


def corpus_folder() -> Path:
    return Path(os.environ.get("MCQ_STUDIO_CORPUS") or Path(__file__).parents[2] / "shared" / "data")
