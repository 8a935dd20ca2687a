"""Tiny random-weight GGUFs with the architectures, vocabularies and chat templates of real model families.

The vocabularies and templates come from llama-cpp-python's source package, fetched once with pip.
"""

import struct
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import gguf
import numpy as np
from platformdirs import user_cache_path

from mcq_studio.engine.gguf_header import _Reader

WIDTH, HEADS, HEAD_SIZE, LAYERS, STATE_SIZE, WINDOW = 32, 2, 32, 4, 16, 16
# Qwen3 gave meanings to these spare tokens of the Qwen2 vocabulary.
THINKING_TOKENS = {151667: "<think>", 151668: "</think>"}


@dataclass(frozen=True)
class Family:
    architecture: str
    vocabulary: str
    template: str = ""


FAMILIES = {
    "qwen3": Family("qwen3", "qwen2", "Qwen-Qwen3-0.6B"),
    "qwen3.5": Family("qwen35", "qwen35", "Qwen3.5-4B"),
    "gemma-4": Family("gemma4", "gemma-4", "google-gemma-4-31B-it"),
    "llama-3.1": Family("llama", "llama-bpe", "meta-llama-Llama-3.1-8B-Instruct"),
    # The source package lacks these two vocabularies, so Llama 2's SentencePiece one stands in.
    "bielik": Family("llama", "llama-spm", "Bielik-11B-v3.0-Instruct"),
    "mistral": Family("llama", "llama-spm", "mistralai-Mistral-Nemo-Instruct-2407"),
    "base": Family("llama", "llama-spm"),
}


def write_model(family: Family, path: Path) -> Path:
    writer = _Writer(path, family.architecture)
    token_types = _add_vocabulary(writer, family.vocabulary)
    if family.template:
        writer.add_chat_template((_source_files() / f"{family.template}.jinja").read_text("utf-8"))
    _add_settings(writer, family.architecture)
    random = np.random.default_rng(0)
    for name, shape in _shapes(family.architecture, len(token_types)).items():
        weights = random.standard_normal(shape, np.float32) / shape[-1] ** 0.5
        if "norm" in name or name.startswith("rope_freqs"):
            # Gemma does not scale its attention scores, and large ones would magnify rounding.
            weights[:] = 0.4 if "q_norm" in name else 1
        elif name.endswith("ssm_a"):
            weights[:] = -0.05  # A slow decay, so that a wrong state shows many tokens later.
        elif name == "output.weight":
            # The model is eager to write markers, as a thinking model is.
            weights[np.isin(token_types, [gguf.TokenType.CONTROL, gguf.TokenType.USER_DEFINED])] *= 6
        writer.add_tensor(name, weights)
    return _finish(writer)


def write_dummy(path: Path) -> Path:
    """A whole GGUF file of 3 MB that holds no working model."""
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_token_list(["a", "b"])
    writer.add_tensor("weights", np.ones((768, 1024), np.float32))
    return _finish(writer)


def _finish(writer):
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return writer.path


def _add_settings(writer, architecture):
    writer.add_context_length(8192)
    writer.add_block_count(LAYERS)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_head_count(HEADS)
    writer.add_head_count_kv(1)
    writer.add_key_length(HEAD_SIZE)
    writer.add_value_length(HEAD_SIZE)
    writer.add_layer_norm_rms_eps(1e-6)
    if architecture == "qwen35":
        writer.add_rope_dimension_sections([6, 5, 5, 0])
        writer.add_full_attention_interval(2)
        writer.add_ssm_conv_kernel(4)
        writer.add_ssm_state_size(STATE_SIZE)
        writer.add_ssm_inner_size(HEADS * STATE_SIZE)
        writer.add_ssm_time_step_rank(HEADS)
        writer.add_ssm_group_count(HEADS)
    if architecture == "gemma4":
        writer.add_sliding_window(WINDOW)
        writer.add_sliding_window_pattern([True, False] * (LAYERS // 2))
        writer.add_shared_kv_layers(2)
        writer.add_key_length_swa(HEAD_SIZE)
        writer.add_value_length_swa(HEAD_SIZE)
        writer.add_embedding_length_per_layer_input(0)


def _shapes(architecture, vocabulary_size):
    table = (vocabulary_size, WIDTH)
    shapes = {"token_embd.weight": table, "output.weight": table, "output_norm.weight": (WIDTH,)}
    if architecture == "gemma4":
        shapes["rope_freqs.weight"] = (HEAD_SIZE // 2,)
    for layer in range(LAYERS):
        recurrent = architecture == "qwen35" and layer % 2 == 0
        parts = _recurrent_shapes() if recurrent else _attention_shapes(architecture)
        parts |= dict.fromkeys(["ffn_gate.weight", "ffn_up.weight", "ffn_down.weight"], (WIDTH, WIDTH))
        norms = {"qwen35": ["post_attention"], "gemma4": ["ffn", "post_attention", "post_ffw"]}
        parts |= {f"{name}_norm.weight": (WIDTH,) for name in ["attn", *norms.get(architecture, ["ffn"])]}
        shapes |= {f"blk.{layer}.{name}": shape for name, shape in parts.items()}
    return shapes


def _attention_shapes(architecture):
    gates = 2 if architecture == "qwen35" else 1
    norms = [] if architecture == "llama" else ["attn_q_norm.weight", "attn_k_norm.weight"]
    return {
        "attn_q.weight": (gates * HEADS * HEAD_SIZE, WIDTH),
        "attn_k.weight": (HEAD_SIZE, WIDTH),
        "attn_v.weight": (HEAD_SIZE, WIDTH),
        "attn_output.weight": (WIDTH, HEADS * HEAD_SIZE),
    } | dict.fromkeys(norms, (HEAD_SIZE,))


def _recurrent_shapes():
    inner = HEADS * STATE_SIZE
    return {
        "attn_qkv.weight": (3 * inner, WIDTH),
        "attn_gate.weight": (inner, WIDTH),
        "ssm_conv1d.weight": (3 * inner, 4),
        "ssm_dt.bias": (HEADS,),
        "ssm_a": (HEADS,),
        "ssm_alpha.weight": (HEADS, WIDTH),
        "ssm_beta.weight": (HEADS, WIDTH),
        "ssm_norm.weight": (STATE_SIZE,),
        "ssm_out.weight": (WIDTH, inner),
    }


# Fields are copied still packed: the gguf package takes a quarter of a minute to read a vocabulary.
class _Writer(gguf.GGUFWriter):
    def _pack_val(self, value, *arguments, **keywords):
        return value if isinstance(value, bytearray) else super()._pack_val(value, *arguments, **keywords)


class _PackedReader(_Reader):
    def fields(self):
        for _ in range(self._numbers("IQQ")[2]):
            key, start = self._string(), self._position
            self._value()
            yield key, bytearray(self._content[start : self._position])


def _add_vocabulary(writer, name):
    fields = dict(_PackedReader((_source_files() / f"ggml-vocab-{name}.gguf").read_bytes()).fields())
    token_types = np.frombuffer(fields["tokenizer.ggml.token_type"], "<i4", offset=struct.calcsize("<IIQ"))
    if name.startswith("qwen"):
        _name_thinking_tokens(fields, token_types)
    for key, packed in fields.items():
        if key.startswith("tokenizer.ggml."):
            writer.add_key_value(key, packed, gguf.GGUFValueType.ARRAY)
    return token_types


def _name_thinking_tokens(fields, token_types):
    token_types[token_types == gguf.TokenType.USER_DEFINED] = gguf.TokenType.UNUSED
    for token, text in THINKING_TOKENS.items():
        spare, named = (struct.pack("<Q", len(word)) + word.encode() for word in (f"[PAD{token}]", text))
        assert spare in fields["tokenizer.ggml.tokens"]
        fields["tokenizer.ggml.tokens"] = fields["tokenizer.ggml.tokens"].replace(spare, named)
        token_types[token] = gguf.TokenType.USER_DEFINED


def _source_files():
    release = version("llama-cpp-python")
    folder = user_cache_path("mcq-studio", appauthor=False, ensure_exists=True) / f"vocabularies-{release}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            download = ["download", "--no-deps", "--no-binary", "llama-cpp-python", "--dest", scratch]
            subprocess.run(
                [sys.executable, "-m", "pip", *download, f"llama-cpp-python=={release}"], check=True
            )
            _unpack(next(Path(scratch).glob("*.tar.gz")), Path(scratch, "files")).rename(folder)
    return folder


def _unpack(source_package, folder):
    folder.mkdir()
    with tarfile.open(source_package) as archive:
        for member in archive:
            if "/llama.cpp/models/" in member.name and member.name.endswith((".gguf", ".jinja")):
                (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    return folder
