import errno
import hashlib
import json
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import gguf
import numpy as np
import pytest
from filelock import FileLock

from mcq_studio.engine import download
from mcq_studio.engine.catalogue import CATALOGUE, GB, recommended_model
from mcq_studio.engine.gguf_header import BITS_PER_WEIGHT, read_header
from mcq_studio.engine.models import Models
from mcq_studio.errors import Cancelled, StudioError
from random_models import write_dummy

READY_MADE = "qwen3-4b"


@pytest.fixture
def models(tmp_path):
    return Models(tmp_path / "modèles à moi")


@pytest.fixture
def own_file(tmp_path):
    return write_dummy(tmp_path / "Mój model v1.5.gguf")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._begin(0)

    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.server.resumes else 0
        self.server.starts.append(start)
        self.wfile.write(self.server.spoil(self._begin(start)))

    def _begin(self, start):
        content = self.server.files.get(self.path.rpartition("/")[2], b"")
        self.send_response(404 if not content else 206 if start else 200)
        self.send_header("Content-Length", str(len(content) - start))
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.end_headers()
        return content[start:]

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(own_file, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = {CATALOGUE[READY_MADE].files[0]: own_file.read_bytes()}
        server.spoil, server.resumes, server.starts = bytes, True, []
        monkeypatch.setattr(
            download, "hf_hub_url", lambda _, name: f"http://127.0.0.1:{server.server_port}/{name}"
        )
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def kept(models):
    return [path.name for path in models.folder.rglob("*") if path.suffix != ".lock"]


def test_a_download_reports_progress_and_happens_once(models, hub, own_file):
    seen = []
    path = models.get(READY_MADE, lambda *report: seen.append(report))
    size = own_file.stat().st_size
    assert path.read_bytes() == own_file.read_bytes()
    assert len(seen) > 1 and seen[-1] == (f"Downloading {READY_MADE}", size, size)
    assert models.get(READY_MADE) == models.installed(READY_MADE) == path
    assert hub.starts == [0] and kept(models) == [f"{READY_MADE}.gguf"]
    models.remove(READY_MADE)
    assert kept(models) == []


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_connection_installs_nothing_and_the_next_try_goes_on(models, hub, own_file, resumes):
    hub.spoil, hub.resumes = lambda content: content[:2_500_000], resumes
    with pytest.raises(StudioError, match="no connection"):
        models.get(READY_MADE)
    assert models.installed(READY_MADE) is None
    hub.spoil = bytes
    assert models.get(READY_MADE).read_bytes() == own_file.read_bytes()
    assert (hub.starts[1] > 0) == resumes


def test_a_download_with_one_wrong_byte_is_thrown_away(models, hub):
    hub.spoil = lambda content: content[:-1] + b"!"
    with pytest.raises(StudioError, match="damaged"):
        models.get(READY_MADE)
    assert kept(models) == []


def test_a_model_that_the_hub_lacks(models, hub):
    with pytest.raises(StudioError, match="answered 404"):
        models.get("latxa")


def test_cancelling_leaves_nothing(models, hub):
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        models.get(READY_MADE, lambda *report: cancel.set(), cancel)
    assert kept(models) == []


def test_too_little_disk_is_said_before_downloading(models, hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=1000))
    with pytest.raises(StudioError, match="Not enough disk space"):
        models.get(READY_MADE)
    assert hub.starts == []


def test_a_disk_that_fills_meanwhile_leaves_nothing(models, hub, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(StudioError, match="No space left"):
        models.get(READY_MADE)
    assert kept(models) == []


def test_a_second_download_of_the_same_model_is_refused(models, hub):
    with FileLock(models.folder / f".{READY_MADE}.lock"), pytest.raises(StudioError, match="already being"):
        models.get(READY_MADE)


def test_a_failed_conversion_is_one_line_and_leaves_nothing(models, hub):
    hub.files = dict.fromkeys(CATALOGUE["tiny"].files, json.dumps({}).encode())
    with pytest.raises(StudioError, match=r"\AConverting tiny failed[^\n]+\Z"):
        models.get("tiny")
    assert kept(models) == []


def test_an_added_file_is_used_where_it_lies_and_never_deleted(models, own_file):
    name = models.add(own_file)
    assert models.add(own_file) == name == own_file.stem
    assert models.get(name) == own_file
    assert [model.name for model in models.list() if model.installed] == [name]
    models.remove(name)
    assert own_file.exists() and models.installed(name) is None


def test_a_file_dropped_into_the_folder_is_listed_and_never_deleted(models, own_file):
    models.folder.mkdir()
    dropped = own_file.rename(models.folder / "mine.gguf")
    assert models.get("mine") == dropped
    with pytest.raises(StudioError, match="your own file"):
        models.remove("mine")
    assert dropped.exists()


@pytest.mark.parametrize("taken", ["starter", "none"])
def test_an_added_file_does_not_take_a_name_that_has_a_meaning(models, own_file, taken):
    assert models.add(own_file.rename(own_file.with_stem(taken))) == f"{taken}-2"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: b"", "is empty"),
        (lambda content: b"<html>Sign in</html>", "not a GGUF"),
        (lambda content: content[:4], "truncated"),
        (lambda content: content[:70], "truncated"),
        (lambda content: content[:-1], "truncated"),
        (lambda content: content[:8] + b"\xff" * 100, "damaged"),
    ],
)
def test_a_broken_file_is_named_with_its_cause(models, own_file, change, cause):
    own_file.write_bytes(change(own_file.read_bytes()))
    for use in (models.get, models.add):
        with pytest.raises(StudioError, match=cause):
            use(own_file)


def test_a_missing_file_a_folder_and_an_unknown_name(models, tmp_path):
    for given, cause in [
        ("gone.gguf", "does not exist"),
        (tmp_path, "folder"),
        ("startr", "one of: starter"),
    ]:
        with pytest.raises(StudioError, match=cause):
            models.get(given)


def test_a_damaged_header_never_raises_another_error(own_file):
    content, random, refused = own_file.read_bytes()[:4096], np.random.default_rng(0), 0
    for _ in range(500):
        damaged = bytearray(content)
        damaged[random.integers(4, 170)] = random.integers(256)
        own_file.write_bytes(damaged)
        try:
            read_header(own_file)
        except StudioError:
            refused += 1
    assert refused > 450


def test_weight_sizes_agree_with_the_gguf_package():
    for ggml_type, bits in BITS_PER_WEIGHT.items():
        weights, size = gguf.GGML_QUANT_SIZES[gguf.GGMLQuantizationType(ggml_type)]
        assert bits == 8 * size / weights


def test_an_installed_model_needs_no_heavy_import(models, own_file):
    models.folder.mkdir()
    own_file.rename(models.folder / "tiny.gguf")
    script = (
        "import sys, pathlib; from mcq_studio.engine.models import Models;"
        "Models(pathlib.Path(sys.argv[1])).get('tiny');"
        "print({'numpy', 'llama_cpp', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, models.folder], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("language", "gigabytes", "name"),
    [
        ("en", 2, "none"),
        ("en", 4, "starter"),
        ("en", 8, "qwen3-4b"),
        ("es", 4, "none"),
        ("eu", 8, "latxa"),
        ("pl", 8, "qwen3-4b"),
        ("pl", 16, "bielik"),
        ("fa", 16, "gemma-4"),
        ("fr", 16, "qwen3-4b"),
    ],
)
def test_the_recommendation_follows_language_and_memory(language, gigabytes, name):
    assert recommended_model(language, gigabytes * GB) == name
