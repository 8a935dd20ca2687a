"""Prompts to tokens, with the model's own tokenizer and chat template."""

import re
from functools import cached_property
from itertools import takewhile

import llama_cpp
from llama_cpp._internals import LlamaModel
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from mcq_studio.engine.calls import Prompt
from mcq_studio.errors import StudioError

_USER_TURN = "USER-TURN-GOES-HERE"
_ANCHOR_CHARACTERS = 40
# Some vocabularies read these as markers even in plain text.
_MARKER = re.compile(r"<(?=/?(?:think|tool_\w+)>|\|\w+>|\w+\|>)")


def common_length(first: list[int], second: list[int]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))


class Tokenizer:
    def __init__(self, model: LlamaModel) -> None:
        self._model = model
        self._template = model.metadata().get("tokenizer.chat_template")
        self._start = [model.token_bos()] if model.add_bos_token() else []

    @property
    def has_chat_template(self) -> bool:
        return self._template is not None

    def plain(self, text: str, at_seam: bool = True) -> list[int]:
        """Text stays text: a control token spelled out in a document is not obeyed."""
        return self._tokenize(_MARKER.sub("< ", text), False, at_seam)

    def prompt(self, prompt: Prompt) -> list[int]:
        if prompt.reply is None:
            return self._opening(prompt.shared + prompt.text)
        if not self.has_chat_template:
            return self._opening(f"{prompt.shared}{prompt.text}\n\n{prompt.reply}")
        before, after = self._around_user_turn
        return before + self.plain(prompt.shared + prompt.text) + after + self.plain(prompt.reply)

    def shared_part(self, prompt: Prompt) -> list[int]:
        """The tokens that every prompt with the same `shared` text begins with."""
        one, other = (self.prompt(Prompt(prompt.shared, text, prompt.reply)) for text in ("A", " b"))
        return one[: common_length(one, other)]

    def continuation(self, prompt: Prompt, text: str) -> tuple[int, list[int]]:
        """How many of the prompt's last tokens merge with `text`, and the tokens in their place."""
        before = prompt.shared + prompt.text if prompt.reply is None else prompt.reply
        anchor = before[-_ANCHOR_CHARACTERS:]
        alone, joined = self.plain(anchor), self.plain(anchor + text)
        kept = common_length(alone, joined)
        return len(alone) - kept, joined[kept:]

    def _opening(self, text: str) -> list[int]:
        return self._start + self.plain(text, at_seam=False)

    def _tokenize(self, text: str, special: bool, at_seam: bool = True) -> list[int]:
        # SentencePiece puts a space before any text, which belongs only at the start. A lead-in takes it.
        lead_in = b"\n" if at_seam and self._model.vocab_type() == llama_cpp.LLAMA_VOCAB_TYPE_SPM else b""
        tokens = self._model.tokenize(lead_in + text.encode(errors="replace"), False, special)
        return tokens[common_length(tokens, self._model.tokenize(lead_in, False, special)) :]

    @cached_property
    def _around_user_turn(self) -> tuple[list[int], list[int]]:
        head, _, tail = self._render_chat().partition(_USER_TURN)
        if tail.rstrip().endswith("<think>"):  # Some templates open a thought whatever they are told.
            tail += "</think>\n\n"
        before, after = self._tokenize(head, special=True), self._tokenize(tail, special=True)
        return (before if before[:1] == self._start else self._start + before), after

    def _render_chat(self) -> str:
        bos, eos = (
            "" if token == llama_cpp.LLAMA_TOKEN_NULL else self._model.token_get_text(token)
            for token in (self._model.token_bos(), self._model.token_eos())
        )
        try:
            # This formatter runs the template in Jinja's sandbox.
            formatter = Jinja2ChatFormatter(self._template or "", eos_token=eos, bos_token=bos)
            return formatter(messages=[{"role": "user", "content": _USER_TURN}], enable_thinking=False).prompt
        except Exception as error:  # A template is a program from the file, and may raise anything.
            raise StudioError(f"The model's chat template does not work: {error}") from error
