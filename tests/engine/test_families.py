"""The engine on each family of model that users will run. The weights are random; all else is real."""

import re

import llama_cpp
import numpy as np
import pytest

from mcq_studio.engine.calls import Generation, Prompt, Scoring
from mcq_studio.engine.language_model import LanguageModel
from mcq_studio.engine.modes import CONTEXT_TOKENS, MODES
from mcq_studio.errors import StudioError
from random_models import FAMILIES, write_model

# Long enough to be kept on disk, and several times the sliding window.
INSTRUCTIONS = "Write one exam question about the text, and give its answer in a few words.\n" * 8
TEXTS = [
    "The heart pumps blood through the arteries",
    "The heart pumps blood through the arteries of the lungs and back to the left atrium",
    "The heart pumps about five litres a minute",
    "El corazón bombea sangre",
    "Bihotzak odola ponpatzen du",
    "Serce tłoczy krew do płuc",
    "قلب خون را پمپ می‌کند",
]
ENDINGS = (" and", " or", " and then it rests again", " and then stops")
ROUNDING = 0.05


@pytest.fixture(scope="module", params=FAMILIES)
def path(request, tmp_path_factory):
    model = write_model(FAMILIES[request.param], tmp_path_factory.mktemp("family") / f"{request.param}.gguf")
    yield model
    model.unlink()


@pytest.fixture(scope="module")
def model(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MCQ_STUDIO_MODELS", str(path.parent))
        yield LanguageModel(path, MODES[0], [])


@pytest.fixture(scope="module")
def plain_scores(path):
    """From llama-cpp-python's own class: one sequence at a time, and nothing shared."""
    plain = llama_cpp.Llama(str(path), n_ctx=256, n_threads=1, n_threads_batch=1, verbose=False)

    def score(text, ending):
        prompt, whole = plain.tokenize(text.encode()), plain.tokenize((text + ending).encode())
        plain.reset()
        plain.eval(prompt)
        total = 0.0
        for token in whole[len(prompt) :]:
            logits = np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(plain.ctx, -1), (plain.n_vocab(),))
            total += plain.logits_to_logprobs(logits)[token]
            plain.eval([token])
        return total

    return [[score(INSTRUCTIONS + text, ending) for ending in ENDINGS] for text in TEXTS]


def scores(model, texts=TEXTS):
    return np.array(model.score([Scoring(Prompt(INSTRUCTIONS, text), ENDINGS) for text in texts]))


def reply_to(text, pattern, **options):
    return Generation(Prompt(INSTRUCTIONS, text, reply="Answer:"), pattern, **options)


def test_batched_scores_equal_plain_ones_also_from_a_warm_cache(model, plain_scores):
    assert scores(model) == pytest.approx(np.array(plain_scores), abs=ROUNDING)
    assert scores(model, TEXTS[::-1])[::-1] == pytest.approx(np.array(plain_scores), abs=ROUNDING)


def test_instructions_kept_on_disk_give_the_same_scores(model, path, plain_scores):
    scores(model, TEXTS[:1])
    restarted = LanguageModel(path, MODES[0], [])
    assert scores(restarted, TEXTS[:1])[0] == pytest.approx(plain_scores[0], abs=ROUNDING)
    assert restarted.usage().tokens < model.count_tokens([INSTRUCTIONS])[0]


def test_batched_completions_equal_single_ones(model):
    requests = [reply_to(text, r"[xy]( [1-3]){3}\.") for text in TEXTS]
    batched = model.generate(requests)
    single = [model.generate([request])[0] for request in requests]
    assert [reply.text for reply in batched] == [reply.text for reply in single]
    assert [r.logprob for r in batched] == pytest.approx([r.logprob for r in single], abs=ROUNDING)


@pytest.mark.parametrize(
    "pattern", [r" (yes|no)", r" [A-Z][a-z ]{5,20}\?\nKey: [0-9]{2}\n", r" [ąęłńóż]{3} [ابپژ]{4}؟"]
)
def test_the_pattern_holds(model, pattern):
    for reply in model.generate([reply_to(text, pattern, temperature=1, seed=7) for text in TEXTS[:3]]):
        assert reply.complete
        assert re.fullmatch(pattern, reply.text)


def test_no_reasoning_or_turn_marker_reaches_a_reply(model):
    requests = [reply_to(text, r"[^\n]{200,}\n", max_tokens=8, temperature=1) for text in TEXTS]
    for reply in model.generate(requests):
        assert not re.search(r"</?think>|<\|\w+\|?>|<\w+\|>|</?s>", reply.text)


def test_a_reply_starts_outside_any_thought(model, path):
    tokens = model._tokenizer.prompt(Prompt("Ask.", " Blood", reply="Answer:"))
    text = model._loaded.model.detokenize(tokens, special=True).decode()
    assert text.endswith("Answer:")
    assert text.count("Ask. Blood") == 1
    assert text.count("<think>") == text.count("</think>")
    assert text.count("<|channel>") == text.count("<channel|>")
    assert tokens[0] != tokens[1]  # A second start-of-text token degrades a model.
    assert model.facts().has_chat_template == (path.stem != "base")


def test_more_work_than_the_cache_holds_leaves_results_right(model, plain_scores):
    filler = [f"{number} " + "blood and bone " * 14 for number in range(140)]
    assert sum(model.count_tokens(filler)) > CONTEXT_TOKENS
    requests = [Scoring(Prompt(INSTRUCTIONS, text), ENDINGS[:1]) for text in [*filler, *TEXTS]]
    last = np.array(model.score(requests))[-len(TEXTS) :, 0]
    assert last == pytest.approx(np.array(plain_scores)[:, 0], abs=ROUNDING)


def test_too_long_a_prompt_is_refused_and_the_model_goes_on(model):
    with pytest.raises(StudioError, match="too long"):
        model.generate([reply_to("blood " * CONTEXT_TOKENS, " (yes|no)")])
    assert model.generate([reply_to("blood", " (yes|no)")])[0].complete
