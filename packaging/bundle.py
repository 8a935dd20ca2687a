"""A folder that installs the studio, with its models, on a computer that has no network."""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import llama_wheel
from installing import install
from workspace import CONSTRAINTS, ROOT, SetupError, is_bundle, pip, program, say


def make_bundle(arguments: list[str]) -> None:
    options = _parse(arguments)
    target = options.folder.resolve()
    if is_bundle():
        raise SetupError("this is a bundle already; copy its folder.")
    if target.exists():
        raise SetupError(f"{target} exists already; name a new folder.")
    install()
    models = [_model_file(name) for name in options.model]
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".bundle-") as scratch:
        bundle = Path(scratch, "bundle")
        _copy_files(bundle, models)
        _collect_wheels(bundle / "wheels", options.build, options.same_hardware)
        bundle.rename(target)
    say(f"The bundle is in {target}. Copy it to the other computer, and start it from packaging/ there.")


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="run.py bundle", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist" / "mcq-studio-offline")
    parser.add_argument("--model", action="append", default=[], help="a name or a GGUF file; may be repeated")
    parser.add_argument("--build", default="", help="a prebuilt llama.cpp, such as vulkan, metal or cu124")
    parser.add_argument("--same-hardware", action="store_true", help="take the best build for this computer")
    return parser.parse_args(arguments)


def _model_file(name: str) -> Path:
    command = [str(program("mcq-studio")), "models", "get", name]
    with_utf8 = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    result = subprocess.run(command, stdout=subprocess.PIPE, env=with_utf8, encoding="utf-8", check=False)
    if result.returncode:
        raise SetupError(f"the model {name} is not to be had, for the reason above.")
    return Path(result.stdout.splitlines()[-1])


def _copy_files(bundle: Path, models: list[Path]) -> None:
    for name in ("packaging", "docs"):
        shutil.copytree(ROOT / name, bundle / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("README.md", "LICENSE"):
        shutil.copy(ROOT / name, bundle)
    (bundle / "models").mkdir()
    for model in models:
        say(f"Copying {model.name}")
        shutil.copyfile(model, bundle / "models" / model.name)


def _collect_wheels(folder: Path, build: str, same_hardware: bool) -> None:
    llama = next(llama_wheel.candidates(build, for_another_computer=not same_hardware), None)
    if llama is None:
        raise SetupError("no build of llama.cpp could be had; see the messages above.")
    pip("wheel", "-c", CONSTRAINTS, "--wheel-dir", folder, llama, ROOT)
