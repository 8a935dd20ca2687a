"""What other tools do: one JSON-schema chat call a passage, for three questions."""

import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import llama_cpp

from mcq_studio.engine.calls import Usage
from mcq_studio.engine.loading import thread_count
from mcq_studio.question import Evidence, Option, Question

WORDS = 300
_INSTRUCTION = (
    "Write three multiple-choice exam questions on the text below. Each has four options and exactly one is "
    "right. Reply in JSON with the fields question, options and answer (A, B, C or D)."
)
_QUESTION = {
    "type": "object",
    "properties": {
        "question": {"type": "string"},
        "options": {"type": "array", "items": {"type": "string"}, "minItems": 4, "maxItems": 4},
        "answer": {"enum": list("ABCD")},
    },
    "required": ["question", "options", "answer"],
}
_SCHEMA = {
    "type": "object",
    "properties": {"questions": {"type": "array", "items": _QUESTION, "minItems": 3, "maxItems": 3}},
    "required": ["questions"],
}


class Baseline:
    def __init__(self, model: Path, seed: int) -> None:
        self.usage = Usage()
        self.unparsed = 0
        self._decode = llama_cpp.llama_cpp.llama_decode
        llama_cpp.llama_cpp.llama_decode = self._timed_decode
        threads = thread_count()
        self._llama = llama_cpp.Llama(
            str(model), n_ctx=4096, n_threads=threads, n_threads_batch=threads, seed=seed, verbose=False
        )

    def draft(self, texts: Sequence[str]) -> Iterator[Question]:
        for text in texts:
            reply = self._llama.create_chat_completion(
                [{"role": "user", "content": f"{_INSTRUCTION}\n\n{text}"}],
                response_format={"type": "json_object", "schema": _SCHEMA},
                temperature=0.6,
                max_tokens=900,
            )
            try:
                items = json.loads(reply["choices"][0]["message"]["content"], strict=False)["questions"]
            except json.JSONDecodeError:
                self.unparsed += 3
                continue
            for item in items:
                pairs = zip("ABCD", item["options"], strict=True)
                options = tuple(Option(option, letter == item["answer"]) for letter, option in pairs)
                yield Question(item["question"], options, source=Evidence(quote=text))

    def _timed_decode(self, context: llama_cpp.llama_context_p, batch: llama_cpp.llama_batch) -> int:
        started = time.perf_counter()
        status = self._decode(context, batch)
        self.usage += Usage(batch.n_tokens, time.perf_counter() - started)
        return status
