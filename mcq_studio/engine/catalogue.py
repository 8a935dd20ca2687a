"""The models that the studio can fetch by name, and which of them suits a machine."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["language", "encoder"]

NO_MODEL = "none"
GB = 10**9
_FIVE_LANGUAGES = ("en", "es", "eu", "pl", "fa")


@dataclass(frozen=True)
class Entry:
    name: str
    purpose: str
    languages: tuple[str, ...]
    size: int  # Of the installed file, roughly.
    repository: str  # On huggingface.co.
    files: tuple[str, ...]
    quantization: str = ""  # Set where the files are the makers' safetensors, to be converted here.
    source_size: int = 0  # Of those safetensors, roughly.
    kind: Kind = "language"
    tested: bool = False  # Whether this project has run it.

    @property
    def download_size(self) -> int:
        return self.source_size or self.size


_ENCODER_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_LLAMA_FILES = ("tokenizer_config.json", *_ENCODER_FILES)

_ENTRIES = (
    Entry(
        name="starter",
        purpose="Any laptop, in English",
        languages=("en",),
        size=1_060_000_000,
        repository="HuggingFaceTB/SmolLM2-1.7B-Instruct",
        files=_LLAMA_FILES,
        quantization="Q4_K_M",
        source_size=3_430_000_000,
        tested=True,
    ),
    Entry(
        name="tiny",
        purpose="Tests and a quick trial",
        languages=("en",),
        size=390_000_000,
        repository="HuggingFaceTB/SmolLM2-360M-Instruct",
        files=_LLAMA_FILES,
        quantization="Q8_0",
        source_size=730_000_000,
        tested=True,
    ),
    Entry(
        name="qwen3-4b",
        purpose="Most teachers",
        languages=("en", "es", "pl", "fa"),
        size=2_500_000_000,
        repository="unsloth/Qwen3-4B-Instruct-2507-GGUF",
        files=("Qwen3-4B-Instruct-2507-Q4_K_M.gguf",),
    ),
    Entry(
        name="gemma-4",
        purpose="16 GB of memory or a GPU; Persian",
        languages=("en", "es", "pl", "fa"),
        size=5_000_000_000,
        repository="unsloth/gemma-4-E4B-it-GGUF",
        files=("gemma-4-E4B-it-Q4_K_M.gguf",),
    ),
    Entry(
        name="latxa",
        purpose="Basque",
        languages=("eu", "es", "en"),
        size=2_500_000_000,
        repository="mradermacher/Latxa-Qwen3-VL-4B-Instruct-GGUF",
        files=("Latxa-Qwen3-VL-4B-Instruct.Q4_K_M.gguf",),
    ),
    Entry(
        name="bielik",
        purpose="Polish",
        languages=("pl", "en"),
        size=4_500_000_000,
        repository="speakleash/Bielik-Minitron-7B-v3.0-Instruct-GGUF",
        files=("minitron-Bielik-7B-v3.0-Instruct-GGUF.Q4_K_M.gguf",),
    ),
    Entry(
        name="xlmr",
        purpose="Ranks distractors by how well they fit the sentence",
        languages=_FIVE_LANGUAGES,
        size=310_000_000,
        repository="FacebookAI/xlm-roberta-base",
        files=_ENCODER_FILES,
        quantization="Q8_0",
        source_size=1_130_000_000,
        kind="encoder",
        tested=True,
    ),
    Entry(
        name="minilm",
        purpose="Finds distractors close in meaning",
        languages=_FIVE_LANGUAGES,
        size=135_000_000,
        repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        files=_ENCODER_FILES,
        quantization="Q8_0",
        source_size=480_000_000,
        kind="encoder",
        tested=True,
    ),
)
CATALOGUE = {entry.name: entry for entry in _ENTRIES}

_BEST_FIRST = {
    "en": ("qwen3-4b", "starter"),
    "eu": ("latxa",),
    "pl": ("bielik", "qwen3-4b"),
    "fa": ("gemma-4", "qwen3-4b"),
}


def best_models(language: str) -> tuple[str, ...]:
    return _BEST_FIRST.get(language or "en", ("qwen3-4b",))


def recommended_model(language: str, memory: int) -> str:
    """The best model for a language that leaves room for its cache, a browser and the system."""
    choices = best_models(language)
    return next((name for name in choices if 2 * CATALOGUE[name].size + 1.5 * GB <= memory), NO_MODEL)
