"""Turning a Llama or XLM-RoBERTa model from safetensors into a quantized GGUF, one tensor at a time.

Run as `python -m mcq_studio.engine.conversion FOLDER/model.gguf Q8_0`. It uses up the weights in FOLDER.
"""

import base64
import contextlib
import ctypes
import json
import math
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import gguf
import llama_cpp
import numpy as np

_WEIGHTS = Path("model.safetensors")
_UNQUANTIZED = Path("unquantized.gguf")
# NumPy has no bfloat16, and moving the values about does not need one.
_STORED_AS: dict[str, np.dtype] = {"F32": np.dtype("<f4"), "BF16": np.dtype("<u2")}

Json = dict[str, Any]


@dataclass(frozen=True)
class _Tensor:
    """A place in the safetensors file."""

    offset: int
    shape: tuple[int, ...]
    number_type: str
    rotary_heads: int = 0

    @property
    def written_type(self) -> str:
        return self.number_type if len(self.shape) > 1 else "F32"

    def rows(self, start: int, stop: int) -> "_Tensor":
        row_bytes = self.shape[1] * _STORED_AS[self.number_type].itemsize
        return replace(self, offset=self.offset + start * row_bytes, shape=(stop - start, self.shape[1]))

    def load(self) -> np.ndarray:
        values = np.fromfile(
            _WEIGHTS, _STORED_AS[self.number_type], math.prod(self.shape), offset=self.offset
        )
        if self.written_type != self.number_type:
            values = (values.astype("<u4") << 16).view("<f4")
        if self.rotary_heads:
            # Transformers rotates the two halves of a head together; llama.cpp rotates neighbours.
            values = values.reshape(self.rotary_heads, 2, -1, self.shape[1]).swapaxes(1, 2)
        return values.reshape(self.shape)


def convert(target: Path, quantization: str) -> None:
    # Relative names, because llama.cpp cannot write to a path with accents on Windows.
    with contextlib.chdir(target.parent):
        _write_unquantized()
        _WEIGHTS.unlink()
        _quantize(target.name, quantization)
        _UNQUANTIZED.unlink()


def _write_unquantized() -> None:
    config, tensors = _read_json("config.json"), _list_tensors()
    is_llama = config["model_type"] == "llama"
    architecture = gguf.MODEL_ARCH.LLAMA if is_llama else gguf.MODEL_ARCH.BERT
    writer = gguf.GGUFWriter(_UNQUANTIZED, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    tensors = (_describe_llama if is_llama else _describe_encoder)(writer, config, tensors)

    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, tensor in tensors.items():
        stem, _, suffix = name.rpartition(".")
        dtype = _STORED_AS[tensor.written_type]
        size = math.prod(tensor.shape) * dtype.itemsize
        ggml_type = gguf.GGMLQuantizationType[tensor.written_type]
        writer.add_tensor_info(f"{names[stem]}.{suffix}", tensor.shape, dtype, size, ggml_type)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for tensor in tensors.values():
        writer.write_tensor_data(tensor.load())
    writer.close()


def _describe_llama(writer: gguf.GGUFWriter, config: Json, tensors: dict[str, _Tensor]) -> dict[str, _Tensor]:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])

    tokenizer = _read_json("tokenizer.json")
    ids = tokenizer["model"]["vocab"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    _add_tokens(writer, sorted(ids, key=ids.get), tokenizer, config)
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_read_json("tokenizer_config.json")["chat_template"])

    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    return {name: replace(t, rotary_heads=heads.get(name.split(".")[-2], 0)) for name, t in tensors.items()}


def _describe_encoder(
    writer: gguf.GGUFWriter, config: Json, tensors: dict[str, _Tensor]
) -> dict[str, _Tensor]:
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_token_type_count(config["type_vocab_size"])
    token_count = _add_unigram_tokenizer(writer)

    # llama.cpp refuses tensors that it does not know, so the fill-mask head travels as metadata.
    for name, tensor in tensors.items():
        if name.startswith("lm_head."):
            writer.add_array(name, tensor.load().ravel().tolist())

    body = {name.removeprefix("roberta."): tensor for name, tensor in tensors.items()}
    body = {name: tensor for name, tensor in body.items() if name.startswith(("embeddings.", "encoder."))}
    words, positions = "embeddings.word_embeddings.weight", "embeddings.position_embeddings.weight"
    body[words] = body[words].rows(0, token_count)
    # RoBERTa counts positions from after its padding token.
    first_position = config["pad_token_id"] + 1 if config["model_type"] == "xlm-roberta" else 0
    body[positions] = body[positions].rows(first_position, config["max_position_embeddings"])
    writer.add_context_length(body[positions].shape[0])
    return body


def _add_unigram_tokenizer(writer: gguf.GGUFWriter) -> int:
    tokenizer = _read_json("tokenizer.json")
    tokens = [token for token, _ in tokenizer["model"]["vocab"]]
    writer.add_tokenizer_model("t5")
    writer.add_tokenizer_pre("default")
    ends = {"bos_token_id": tokens.index("<s>"), "eos_token_id": tokens.index("</s>")}
    _add_tokens(writer, tokens, tokenizer, ends)
    writer.add_token_scores([score for _, score in tokenizer["model"]["vocab"]])
    writer.add_unk_token_id(tokens.index("<unk>"))
    writer.add_pad_token_id(tokens.index("<pad>"))
    writer.add_mask_token_id(tokens.index("<mask>"))
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(True)
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_precompiled_charsmap(base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"]))
    return len(tokens)


def _add_tokens(writer: gguf.GGUFWriter, tokens: list[str], tokenizer: Json, ends: Json) -> None:
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_bos_token_id(ends["bos_token_id"])
    writer.add_eos_token_id(ends["eos_token_id"])


def _list_tensors() -> dict[str, _Tensor]:
    with _WEIGHTS.open("rb") as stream:
        index = json.loads(stream.read(int.from_bytes(stream.read(8), "little")))
        start = stream.tell()
    return {
        name: _Tensor(start + entry["data_offsets"][0], tuple(entry["shape"]), entry["dtype"])
        for name, entry in index.items()
        if name.endswith((".weight", ".bias"))
    }


def _read_json(name: str) -> Json:
    return json.loads(Path(name).read_bytes())


def _quantize(target: str, quantization: str) -> None:
    llama_cpp.llama_backend_init()
    settings = llama_cpp.llama_model_quantize_default_params()
    settings.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{quantization}")
    if llama_cpp.llama_model_quantize(bytes(_UNQUANTIZED), target.encode(), ctypes.byref(settings)):
        sys.exit(1)  # llama.cpp has printed the cause.


if __name__ == "__main__":
    convert(Path(sys.argv[1]), sys.argv[2])
