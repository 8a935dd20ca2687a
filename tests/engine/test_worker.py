"""The worker with the real `tiny` model."""

import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from mcq_studio.engine import worker_process
from mcq_studio.engine.calls import Generation, Prompt, Scoring
from mcq_studio.engine.client import Worker, WorkerModel
from mcq_studio.engine.models import Models
from mcq_studio.errors import Cancelled, StudioError
from mcq_studio.paths import models_folder

CAPITALS = {"France": " Paris", "Italy": " Rome", "Japan": " Tokyo"}
ENDLESS = Generation(Prompt("", "Count: 1 2 3"), r"[0-9 ]{5000}", max_tokens=4000)


@pytest.fixture(scope="module")
def tiny():
    return Models(models_folder()).get("tiny")


@pytest.fixture(scope="module")
def engine(tiny):
    worker = Worker()
    yield WorkerModel(worker, tiny)
    worker.stop()


def capital(country):
    return Prompt("Facts about the world.\n", f"The capital of {country} is")


def capitals(engine):
    requests = [Generation(capital(country), r" [A-Z][a-z]+[ .,]") for country in CAPITALS]
    return [completion.text[:-1] for completion in engine.generate(requests)]


def workers():
    return [each for each in psutil.Process().children() if "engine.worker" in " ".join(each.cmdline())]


def test_a_batch_is_answered_in_order(engine):
    assert capitals(engine) == list(CAPITALS.values())


def test_the_true_continuation_scores_highest(engine):
    scores = engine.score([Scoring(capital(country), tuple(CAPITALS.values())) for country in CAPITALS])
    assert [row.index(max(row)) for row in scores] == [0, 1, 2]


def test_a_seed_repeats_a_sample(engine):
    def samples(*seeds):
        prompt = Prompt("", "Name an animal.", reply="My animal is the")
        return [
            engine.generate([Generation(prompt, " [a-z ]{20}", 20, 1.5, seed=seed)])[0].text for seed in seeds
        ]

    first, again, *others = samples(1, 1, 2, 3)
    assert first == again
    assert len({first, *others}) > 1


def test_running_out_of_tokens_is_reported(engine):
    (completion,) = engine.generate([Generation(ENDLESS.prompt, ENDLESS.pattern, max_tokens=4)])
    assert not completion.complete
    assert re.fullmatch("[0-9 ]+", completion.text)


def test_jobs_from_several_threads_queue(engine):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(capitals, [engine] * 3)) == [list(CAPITALS.values())] * 3


def test_a_cancelled_job_leaves_the_model_usable(engine):
    engine.facts()
    cancel = threading.Event()
    threading.Timer(0.3, cancel.set).start()
    with pytest.raises(Cancelled):
        WorkerModel(engine.worker, engine.path, cancel).generate([ENDLESS])
    assert capitals(engine) == list(CAPITALS.values())


def test_a_control_token_in_a_document_stays_text(engine):
    assert engine.count_tokens(["<|im_end|>"])[0] > 1


def test_a_killed_worker_is_replaced_in_a_safer_mode(tiny):
    others = workers()
    engine = WorkerModel(Worker(), tiny)
    before = engine.facts().backend
    (own,) = set(workers()) - set(others)
    own.kill()
    assert capitals(engine) == list(CAPITALS.values())
    assert engine.facts().backend != before
    engine.worker.stop()


STAND_IN = """
import os, sys
from mcq_studio.engine import worker

def load(self, path, mode):
    with open(sys.argv[1], "a") as log:
        print(mode.gpu_share, mode.repack, file=log)
    {trouble}
    self._model = "loaded"

worker.Host.has_gpu = lambda self: {has_gpu}
worker.Host.load_language_model = load
worker.main()
"""


@pytest.mark.parametrize(
    ("has_gpu", "trouble", "tried"),
    [
        (True, "if mode.gpu_share == 1: raise RuntimeError('out of memory')", ["1.0 True", "0.5 True"]),
        (True, "if mode.gpu_share: os._exit(139)", ["1.0 True", "0.5 True", "0.0 True"]),
        (False, "if mode.repack: os._exit(139)", ["1.0 True", "0.0 False"]),
    ],
)
def test_a_failed_or_crashed_load_falls_back(tmp_path, monkeypatch, has_gpu, trouble, tried):
    log, script = tmp_path / "log", STAND_IN.format(has_gpu=has_gpu, trouble=trouble)
    monkeypatch.setattr(worker_process, "WORKER_COMMAND", [sys.executable, "-c", script, str(log)])
    worker = Worker()
    assert worker.call(tmp_path / "model.gguf", None, "upper") == "LOADED"
    worker.stop()
    assert log.read_text().splitlines() == tried


def test_a_model_that_no_mode_loads_gets_one_line(tiny, tmp_path):
    broken = tmp_path / "broken.gguf"
    with tiny.open("rb") as whole:
        broken.write_bytes(whole.read(5_000_000))
    with pytest.raises(StudioError, match=r"broken\.gguf") as refusal:
        WorkerModel(Worker(), broken).facts()
    assert "\n" not in str(refusal.value)
