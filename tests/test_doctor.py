from types import SimpleNamespace

import pytest

from mcq_studio import doctor
from mcq_studio.engine.models import Models
from mcq_studio.errors import StudioError
from random_models import write_dummy


@pytest.fixture
def models(tmp_path):
    write_dummy(tmp_path / "tiny.gguf")
    return Models(tmp_path)


def findings(models, backend_of=lambda name: "CPU, 2 threads"):
    found = doctor.examine(models, backend_of)
    assert all(finding.ok or finding.cure for finding in found)
    return {finding.name: finding for finding in found}


def test_the_backend_is_the_one_that_really_runs(models):
    found = findings(models)
    assert found["Backend"] == doctor.Finding("Backend", True, "tiny runs on CPU, 2 threads")
    assert found["Model tiny"].ok and found["Bank folder"].ok


def test_safe_mode_and_a_failed_load_are_problems(models):
    def fail(name):
        raise StudioError("The worker died.")

    assert "MCQ_STUDIO_BUILD=source" in findings(models, lambda name: "CPU, safe mode")["Backend"].cure
    assert findings(models, fail)["Backend"].detail == "The worker died."


@pytest.mark.parametrize(("library", "ok"), [("libggml-cpu.so", False), ("ggml-cuda.dll", True)])
def test_a_gpu_that_the_build_cannot_use(models, monkeypatch, tmp_path, library, ok):
    package = SimpleNamespace(version="1", files=[tmp_path / library, tmp_path / "ggml-vulkan.h"])
    monkeypatch.setattr(doctor.metadata, "distribution", lambda name: package)
    monkeypatch.setattr(doctor, "gpu_maker", lambda: "NVIDIA")
    build = findings(models)["llama.cpp"]
    assert (build.ok, "MCQ_STUDIO_BUILD=vulkan" in build.cure) == (ok, not ok)


def test_broken_and_moved_models_are_named_and_not_loaded(models, tmp_path_factory):
    (models.folder / "tiny.gguf").write_bytes(b"GGUF")
    moved = write_dummy(tmp_path_factory.mktemp("elsewhere") / "mine.gguf")
    models.add(moved)
    moved.unlink()
    found = findings(models, pytest.fail)
    assert "truncated" in found["Model tiny"].detail
    assert "does not exist" in found["Model mine"].detail
    assert "only rules" in found["Backend"].detail


def test_short_memory_a_full_disk_and_no_tesseract(models, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=10**8, total=4 * 10**9))
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=1000))
    monkeypatch.setattr(doctor.ocr.Tesseract, "find", lambda: None)
    found = findings(models)
    assert not any(found[name].ok for name in ("Memory", "Bank folder", "Models folder", "Tesseract"))


def test_a_home_that_cannot_be_written(models, home):
    home.write_text("a file in the folder's place")
    assert "cannot write" in findings(models)["Bank folder"].detail
