"""Making the studio's environment, and knowing without a network that it is already made."""

import hashlib
import os
import sys
from pathlib import Path

import llama_wheel
from workspace import (
    BUNDLED_WHEELS,
    CONSTRAINTS,
    ENVIRONMENT,
    PYTHON,
    ROOT,
    SetupError,
    is_bundle,
    pip,
    say,
    succeeds,
)


def install(with_tests: bool = False) -> None:
    """Each step leaves a receipt when it ends, so an interrupted set-up goes on from there."""
    if with_tests and is_bundle():
        raise SetupError("an offline bundle has no tests; run them in the source folder.")
    _make_environment()
    if not is_bundle():
        _install_llama()
    _install_studio(with_tests)


def _make_environment() -> None:
    # An environment holds absolute paths, so a folder that was moved needs a new one.
    if PYTHON.exists() and _receipt("folder") == str(ROOT):
        return
    if not os.access(ROOT, os.W_OK):
        raise SetupError(f"{ROOT} is read-only. Copy it to a folder of your own and start it there.")
    say(f"First start: making a private Python environment in {ENVIRONMENT}")
    if not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        raise SetupError(
            "Python cannot make an environment. On Debian or Ubuntu, install python3-venv. "
            "If this folder is on a memory stick, copy it to the computer's own disk."
        )
    _write_receipt("folder", str(ROOT))


def _install_llama() -> None:
    wanted = os.environ.get("MCQ_STUDIO_BUILD", "")
    requirement, _, build = _receipt("llama").partition(" ")
    # A build that was asked for once stays, also through an upgrade.
    wanted = wanted or build
    if requirement == llama_wheel.REQUIREMENT and wanted == build:
        return
    _write_receipt("llama", "")
    for wheel in llama_wheel.candidates(wanted):
        pip("install", "--force-reinstall", "--no-deps", wheel)
        pip("install", "--quiet", "-c", CONSTRAINTS, llama_wheel.REQUIREMENT)
        if succeeds(PYTHON, "-c", "import llama_cpp; llama_cpp.llama_backend_init()"):
            _write_receipt("llama", f"{llama_wheel.REQUIREMENT} {wanted}")
            return
        say("That build of llama.cpp does not start on this computer.")
    raise SetupError("no build of llama.cpp could be installed; see the messages above and docs/install.md.")


def _install_studio(with_tests: bool) -> None:
    sources = sorted(BUNDLED_WHEELS.glob("mcq_studio-*.whl")) if is_bundle() else [ROOT / "pyproject.toml"]
    if not sources:
        raise SetupError(f"{ROOT} is incomplete. Unpack or copy the whole of MCQ Studio again.")
    version = hashlib.sha256(b"".join(path.read_bytes() for path in (CONSTRAINTS, *sources))).hexdigest()
    if _receipt("tests" if with_tests else "studio") == version:
        return
    say("Installing the studio's libraries")
    if is_bundle():
        pip("install", "--no-index", "--find-links", BUNDLED_WHEELS, *sources)
    else:
        pip("install", "-c", CONSTRAINTS, "--editable", f"{ROOT}[test]" if with_tests else ROOT)
    _write_receipt("studio", version)
    if with_tests:
        _write_receipt("tests", version)


def _receipt(step: str) -> str:
    return _receipt_path(step).read_text("utf-8") if _receipt_path(step).exists() else ""


def _write_receipt(step: str, text: str) -> None:
    _receipt_path(step).write_text(text, "utf-8")


def _receipt_path(step: str) -> Path:
    return ENVIRONMENT / f"{step}.receipt"
