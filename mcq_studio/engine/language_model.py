"""The engine's calls on a loaded model. Lives in the worker process."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path

import llama_cpp
import numpy as np
from llguidance import LLTokenizer
from llguidance.llamacpp import lltokenizer_from_vocab

from mcq_studio.engine.batching import Batcher, Task
from mcq_studio.engine.calls import Completion, Generation, ModelFacts, Prompt, Scoring, Usage
from mcq_studio.engine.devices import Gpu
from mcq_studio.engine.loading import load
from mcq_studio.engine.modes import Mode
from mcq_studio.engine.prefix_store import PrefixStore
from mcq_studio.engine.sampling import Sampler, log_total
from mcq_studio.engine.tokenizing import Tokenizer
from mcq_studio.paths import models_folder


class LanguageModel:
    def __init__(
        self, path: Path, mode: Mode, gpus: list[Gpu], cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        self._loaded = load(path, mode, gpus)
        self._tokenizer = Tokenizer(self._loaded.model)
        self._batcher = Batcher(self._loaded, cancelled)
        file = path.stat()
        identity = f"{path} {file.st_size} {file.st_mtime_ns} {self._loaded.backend} {llama_cpp.__version__}"
        self._prefixes = PrefixStore(models_folder() / "prefixes", identity, self._batcher)
        # A bad build or driver fails at the first decode: better now than in the middle of a job.
        self._batcher.run([Task(self._tokenizer.plain("One, two, three"))])
        self._batcher.cache.clear()

    def facts(self) -> ModelFacts:
        return ModelFacts(
            self._loaded.backend, self._loaded.model.n_params(), self._tokenizer.has_chat_template
        )

    def usage(self) -> Usage:
        return self._batcher.usage

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return [len(self._tokenizer.plain(text)) for text in texts]

    def generate(self, requests: Sequence[Generation]) -> list[Completion]:
        ends_turn = partial(llama_cpp.llama_vocab_is_eog, self._loaded.model.vocab)
        samplers = [Sampler(request, self._vocabulary, ends_turn) for request in requests]
        tasks = [
            Task(self._tokenizer.prompt(request.prompt), sampler.next_tokens, growth=request.max_tokens)
            for request, sampler in zip(requests, samplers, strict=True)
        ]
        self._run((request.prompt for request in requests), tasks)
        return [sampler.completion() for sampler in samplers]

    def score(self, requests: Sequence[Scoring]) -> list[list[float]]:
        scores = [[0.0] * len(request.continuations) for request in requests]
        tasks = [
            task
            for request, totals in zip(requests, scores, strict=True)
            for task in self._scoring_tasks(request, totals)
        ]
        self._run((request.prompt for request in requests), tasks)
        return scores

    def _scoring_tasks(self, request: Scoring, totals: list[float]) -> list[Task]:
        """Continuations that differ only in their last token, such as letters, are one task."""
        prompt = self._tokenizer.prompt(request.prompt)
        groups: dict[tuple[int, tuple[int, ...]], dict[int, list[int]]] = {}
        for index, text in enumerate(request.continuations):
            merged, tokens = self._tokenizer.continuation(request.prompt, text)
            if tokens:
                groups.setdefault((len(prompt) - merged, tuple(tokens[:-1])), {})[index] = tokens
        return [
            Task([*prompt[:kept], *fed], _adding_logprobs(targets, totals), outputs=len(fed) + 1)
            for (kept, fed), targets in groups.items()
        ]

    def _run(self, prompts: Iterable[Prompt], tasks: list[Task]) -> None:
        for prompt in {(prompt.shared, prompt.reply is None): prompt for prompt in prompts}.values():
            self._prefixes.bring_in(self._tokenizer.shared_part(prompt))
        self._batcher.run(tasks)

    @cached_property
    def _vocabulary(self) -> LLTokenizer:
        return lltokenizer_from_vocab(self._loaded.model.vocab, slices=[])


def _adding_logprobs(targets: dict[int, list[int]], totals: list[float]) -> Callable[[np.ndarray], list[int]]:
    remaining = {index: iter(tokens) for index, tokens in targets.items()}

    def add(logits: np.ndarray) -> list[int]:
        total = log_total(logits)
        for index, tokens in remaining.items():
            totals[index] += float(logits[next(tokens)]) - total
        return []

    return add
