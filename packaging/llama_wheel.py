"""Finding a wheel of llama-cpp-python, which is published for pip as source only.

Its makers keep prebuilt wheels on pages of their own. Failing those it is compiled, once for each user.
"""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterable, Iterator
from pathlib import Path

from machine import Machine, this_machine
from workspace import CONSTRAINTS, PIP, SetupError, cache_folder, say, succeeds

REQUIREMENT = next(pin for pin in CONSTRAINTS.read_text("utf-8").splitlines() if pin.startswith("llama"))
WHEEL_PAGES = "https://abetlen.github.io/llama-cpp-python/whl"
FROM_SOURCE = "source"

_CUDA_WHEELS = ((13, 2), (13, 0), (12, 5), (12, 4), (12, 3), (12, 2), (12, 1), (11, 8))
# GCC 12 drops the stores that configure AMX tiles, and the first decode then crashes.
_AMX_CURE = "-fno-tree-dse -fno-dse"
_HOW_TO_GET_A_COMPILER = {
    "Linux": "install build-essential (Debian, Ubuntu) or gcc-c++ and make (Fedora)",
    "Darwin": "run xcode-select --install",
    "Windows": 'install Visual Studio Build Tools with "Desktop development with C++"',
}
_BUILD_STEP = re.compile(r"\[(\d+/\d+| *\d+%)\] ")

Flags = dict[str, str]


def candidates(wanted: str = "", for_another_computer: bool = False) -> Iterator[Path]:
    """Wheels, best first. Each is fetched or built only when the one before it would not do."""
    machine = this_machine()
    if wanted and wanted != FROM_SOURCE:
        if not (wheel := prebuilt(wanted)):
            raise SetupError(f"cannot fetch the {wanted} build of {REQUIREMENT} from {WHEEL_PAGES}/{wanted}.")
        yield wheel
        return
    builds = source_builds(machine, for_another_computer)
    if not wanted:
        yield from filter(None, map(prebuilt, [] if for_another_computer else gpu_wheels(machine)))
        # One that was compiled for this very processor is at least as fast as the makers'.
        yield from _wheels_in(build_folder(machine, builds[0]))
        yield from filter(None, [prebuilt("cpu")])
    yield from filter(None, (compiled(machine, flags) for flags in builds))


def gpu_wheels(machine: Machine) -> list[str]:
    if machine.gpu == "Apple":
        return ["metal"]
    # The CUDA wheels leave out NVIDIA's libraries. Vulkan needs only the graphics driver.
    cuda = [v for v in _CUDA_WHEELS if v <= machine.cuda_driver and v[0] in machine.cuda_libraries]
    return [f"cu{major}{minor}" for major, minor in cuda[:1]] + (["vulkan"] if machine.gpu else [])


def source_builds(machine: Machine, for_another_computer: bool = False) -> list[Flags]:
    """The variables for each build to try. The user's own CMAKE_ARGS replace our choice of backend."""
    backends = [os.environ.get("CMAKE_ARGS", "")]
    if for_another_computer:
        backends = [f"-DGGML_NATIVE=off {backends[0]}"]
    elif machine.cuda_driver and machine.cuda_compiler and not backends[0]:
        backends.insert(0, "-DGGML_CUDA=on")
    cxx_flags = f"{_AMX_CURE if machine.compiler == 'gcc' else ''} {os.environ.get('CXXFLAGS', '')}"
    return [{"CMAKE_ARGS": backend.strip(), "CXXFLAGS": cxx_flags.strip()} for backend in backends]


def build_folder(machine: Machine, flags: Flags) -> Path:
    """pip's own cache ignores flags and processor, and would hand back a wheel that crashes."""
    key = repr((REQUIREMENT, machine.system, machine.processor, sorted(flags.items())))
    return _kept_folder(hashlib.sha256(key.encode()).hexdigest()[:16])


def prebuilt(build: str) -> Path | None:
    folder, index = _kept_folder(build), f"{WHEEL_PAGES}/{build}"
    say(f"Looking for the prebuilt llama.cpp for {build}")
    if not _wheels_in(folder) and _answers(f"{index}/llama-cpp-python/"):
        with _scratch_folder() as scratch:
            options = ("--no-deps", "--only-binary", ":all:", "--index-url", index, "--dest", scratch)
            if succeeds(*PIP, "download", *options, REQUIREMENT):
                _keep(Path(scratch), folder)
    return next(iter(_wheels_in(folder)), None)


def compiled(machine: Machine, flags: Flags) -> Path | None:
    folder = build_folder(machine, flags)
    if not _wheels_in(folder):
        if not machine.compiler:
            cure = _HOW_TO_GET_A_COMPILER.get(machine.system, "install one")
            raise SetupError(
                "no prebuilt llama.cpp could be used, and there is no C++ compiler to build it. "
                f"Connect to the internet and start again, or {cure}."
            )
        _compile(flags, folder)
    return next(iter(_wheels_in(folder)), None)


def _compile(flags: Flags, folder: Path) -> None:
    say("Compiling llama.cpp. This happens once, and takes about ten minutes on two cores.")
    log = cache_folder() / "build.log"
    with _scratch_folder() as scratch:
        options = ("--verbose", "--no-deps", "--no-cache-dir", "--wheel-dir", scratch)
        with subprocess.Popen(
            [*PIP, "wheel", *options, REQUIREMENT],
            env={"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count() or 1), **os.environ, **flags},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as build:
            _show_progress(build.stdout or (), log)
        if build.returncode == 0:
            _keep(Path(scratch), folder)
        else:
            say("\n".join(log.read_text("utf-8").splitlines()[-20:]))
            say(f"The build failed. Its whole output is in {log}")


def _show_progress(lines: Iterable[str], log: Path) -> None:
    with log.open("w", encoding="utf-8") as stream:
        for line in lines:
            stream.write(line)
            step = _BUILD_STEP.search(line)
            # Visual Studio does not number its steps.
            print(f"\r  step {step[1]} " if step else "." * (os.name == "nt"), end="", file=sys.stderr)
            sys.stderr.flush()
    say("")


def _answers(url: str) -> bool:
    """pip would retry for minutes before giving up on a host that is blocked."""
    try:
        urllib.request.urlopen(url, timeout=5).close()
    except OSError as error:
        # Python from python.org has no certificates on macOS until asked, but pip brings its own.
        return "CERTIFICATE_VERIFY_FAILED" in str(error)
    return True


def _kept_folder(build: str) -> Path:
    return cache_folder() / f"{REQUIREMENT.replace('==', '-')}-{build}"


def _scratch_folder() -> tempfile.TemporaryDirectory:
    cache_folder().mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=cache_folder())


def _keep(scratch: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for wheel in _wheels_in(scratch):
        wheel.replace(folder / wheel.name)


def _wheels_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.whl"))
