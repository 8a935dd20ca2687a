import numpy as np
import pytest

from mcq_studio.engine.calls import Span
from mcq_studio.engine.encoder import LlamaEncoder
from mcq_studio.engine.models import Models
from mcq_studio.errors import StudioError
from mcq_studio.paths import models_folder


def installed(name):
    path = Models(models_folder()).installed(name)
    return LlamaEncoder(path) if path else pytest.skip(f"needs `mcq-studio models get {name}`")


@pytest.fixture(scope="module")
def minilm():
    return installed("minilm")


@pytest.fixture(scope="module")
def xlmr():
    return installed("xlmr")


def span(text, words=""):
    start = text.index(words or text)
    return Span(text, start, start + len(words or text))


@pytest.mark.parametrize(
    ("sentence", "key", "absurd"),
    [
        ("The heart pumps blood through the body.", "blood", "next Tuesday"),
        ("El corazón bombea sangre por el cuerpo.", "sangre", "martes"),
        ("Bihotzak odola ponpatzen du gorputzean zehar.", "odola", "asteartea"),
        ("Serce pompuje krew przez ciało.", "krew", "wtorek"),
        ("قلب خون را در بدن پمپ می‌کند.", "خون", "سه‌شنبه"),
    ],
)
def test_the_right_word_fills_its_gap_better_than_an_absurd_one(xlmr, sentence, key, absurd):
    right, wrong = xlmr.fill_mask(span(sentence, key), [key, absurd])
    assert wrong + 1 < right < 0


def test_a_plain_fact_is_likely_and_blank_candidates_do_no_harm(xlmr):
    gap = span("The capital of France is Paris.", "Paris")
    paris, blank = xlmr.fill_mask(gap, ["Paris", " "])
    assert blank < np.log(0.3) < paris
    assert xlmr.fill_mask(gap, []) == []


def test_translations_are_nearer_than_other_words(minilm):
    heart, *others, taxes = minilm.encode(
        [span(w) for w in ("heart", "corazón", "bihotza", "serce", "قلب", "tax")]
    )
    assert all(heart @ other > heart @ taxes + 0.3 for other in others)


def test_a_word_is_read_in_its_sentence(minilm):
    sentences = ["She paid money into the bank.", "The bank lent him cash.", "Reeds grow on the river bank."]
    paid, lent, river = minilm.encode([span(sentence, "bank") for sentence in sentences])
    assert paid @ lent > paid @ river + 0.1


def test_many_long_or_empty_spans_equal_single_ones(minilm):
    long = "Bones hold calcium. " * 200
    spans = [span(f"{long}The heart beats. {long}", "heart"), span(long), span(""), *[span("lung")] * 70]
    vectors = minilm.encode(spans)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    for row in (0, 1, 2, 3, 72):
        assert vectors[row] @ minilm.encode([spans[row]])[0] > 0.99
    assert minilm.encode([]).shape == (0, 384)


def test_a_model_that_cannot_do_the_job_says_so(minilm):
    with pytest.raises(StudioError, match="needs the model xlmr"):
        minilm.fill_mask(span("a b", "a"), ["c"])
    with pytest.raises(StudioError, match="not a text encoder"):
        installed("tiny")
