import os

import pytest

from benchmarks.corpus import corpus_folder
from mcq_studio.paths import models_folder

# Models are large, so tests share the user's own folder of them. Everything else is private to a test.
os.environ["MCQ_STUDIO_MODELS"] = str(models_folder())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("MCQ_STUDIO_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpus():
    folder = corpus_folder()
    if not folder.is_dir():
        pytest.skip(f"no test corpus at {folder}; set MCQ_STUDIO_CORPUS")
    return folder
