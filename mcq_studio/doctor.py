"""Looking the installation over: each problem, with its cure."""

import os
import platform
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import psutil

from mcq_studio.documents.pdf import ocr
from mcq_studio.engine.catalogue import CATALOGUE, GB, NO_MODEL
from mcq_studio.engine.graphics_card import gpu_maker
from mcq_studio.engine.models import ModelInfo, Models
from mcq_studio.errors import StudioError
from mcq_studio.languages import LANGUAGES, get_language
from mcq_studio.paths import home_folder

_LOW_DISK = 1 * GB
_WORKING_MEMORY = 1 * GB  # What a model needs beyond its file.
_GPU_LIBRARIES = ("cuda", "metal", "vulkan", "hip", "sycl")
_REINSTALL = "Delete the .venv folder and start packaging/run.py again; see docs/install.md."


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    cure: str = ""


def examine(models: Models, backend_of: Callable[[str], str]) -> list[Finding]:
    """`backend_of` loads a model by name and says what it runs on."""
    installed = [model for model in models.list() if model.installed or model.name not in CATALOGUE]
    files = {model: _model_file(models, model) for model in installed}
    usable = [model for model, file in files.items() if file.ok and model.kind == "language"]
    smallest = min(usable, key=lambda model: model.size, default=None)
    return [
        Finding("Python", True, f"{platform.python_version()} on {platform.platform(terse=True)}"),
        _llama_build(),
        _memory(models, smallest),
        _folder("Bank folder", home_folder(), "MCQ_STUDIO_HOME"),
        _folder("Models folder", models.folder, "MCQ_STUDIO_MODELS"),
        _tesseract(),
        *files.values(),
        _backend(smallest.name, backend_of) if smallest else _no_model(models),
    ]


def _llama_build() -> Finding:
    """Judged by its files, because loading a bad build could crash this process."""
    try:
        package = metadata.distribution("llama-cpp-python")
    except metadata.PackageNotFoundError:
        return Finding("llama.cpp", False, "llama-cpp-python is not installed", _REINSTALL)
    files = " ".join(file.name for file in package.files or () if file.suffix in (".so", ".dylib", ".dll"))
    backends = ", ".join(name for name in _GPU_LIBRARIES if f"ggml-{name}" in files)
    detail = f"llama-cpp-python {package.version}, built for {backends or 'the CPU only'}"
    if backends or not (maker := gpu_maker()):
        return Finding("llama.cpp", True, detail)
    build = "metal" if maker == "Apple" else "vulkan"
    cure = (
        f"While online, start packaging/run.py once with the variable MCQ_STUDIO_BUILD={build}. "
        "docs/install.md lists the other GPU builds."
    )
    return Finding("llama.cpp", False, f"{detail}, so the {maker} GPU is idle", cure)


def _memory(models: Models, smallest: ModelInfo | None) -> Finding:
    memory = psutil.virtual_memory()
    detail = f"{memory.available / GB:.1f} GB free of {memory.total / GB:.1f} GB"
    if smallest is None or memory.available >= smallest.size + _WORKING_MEMORY:
        return Finding("Memory", True, detail)
    cure = f"Close other programs. The model that suits this computer is {models.recommend('en')}."
    return Finding("Memory", False, f"{detail}, too little for {smallest.name}", cure)


def _folder(name: str, folder: Path, variable: str) -> Finding:
    move = f"set {variable} to another folder."
    existing = next(filter(os.path.exists, (folder, *folder.absolute().parents)), folder)
    try:
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        return Finding(name, False, f"cannot write in {folder}: {error.strerror}", f"Allow it, or {move}")
    free = shutil.disk_usage(existing).free
    detail = f"{folder}, {free / GB:.1f} GB free"
    if free < _LOW_DISK:
        return Finding(name, False, detail, f"Make room on the disk, or {move}")
    return Finding(name, True, detail)


def _tesseract() -> Finding:
    tesseract = ocr.Tesseract.find()
    if tesseract is None:
        return Finding("Tesseract", False, "not installed; only scanned PDFs need it", ocr.HOW_TO_GET)
    if lacking := [get_language(code).english_name for code in LANGUAGES if not tesseract.knows(code)]:
        return Finding("Tesseract", False, f"cannot read scans in {', '.join(lacking)}", ocr.HOW_TO_GET)
    return Finding("Tesseract", True, f"reads scans in {', '.join(LANGUAGES)}")


def _model_file(models: Models, model: ModelInfo) -> Finding:
    name = f"Model {model.name}"
    try:
        models.get(model.name)
    except StudioError as error:
        again = f"get {model.name}" if model.name in CATALOGUE else "add PATH"
        return Finding(name, False, str(error), f"Remove it, then run `mcq-studio models {again}`.")
    return Finding(name, True, f"{model.size / GB:.1f} GB")


def _no_model(models: Models) -> Finding:
    detail = "no language model is installed, so only rules can write questions"
    advice = models.recommend("en")
    if advice == NO_MODEL:
        return Finding("Backend", True, f"{detail}; this computer has too little memory for one")
    return Finding("Backend", False, detail, f"Run `mcq-studio models get {advice}`.")


def _backend(model: str, backend_of: Callable[[str], str]) -> Finding:
    try:
        backend = backend_of(model)
    except StudioError as error:
        return Finding("Backend", False, str(error), f"If other models fail too: {_REINSTALL}")
    detail = f"{model} runs on {backend}"
    if "safe mode" not in backend:
        return Finding("Backend", True, detail)
    cure = "This build's fast code crashes here. Start packaging/run.py once with MCQ_STUDIO_BUILD=source."
    return Finding("Backend", False, detail, cure)
