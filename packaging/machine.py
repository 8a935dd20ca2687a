"""What set-up needs to know about this computer to choose a build of llama.cpp."""

import ctypes
import os
import platform
import re
import runpy
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from workspace import ROOT

_CUDA_MAJORS = (11, 12, 13)


@dataclass(frozen=True)
class Machine:
    system: str  # Linux, Darwin or Windows.
    processor: str  # Changes with the instructions that it has.
    gpu: str = ""  # Apple, NVIDIA or AMD.
    cuda_driver: tuple[int, ...] = ()  # The newest CUDA version that the driver runs.
    cuda_libraries: tuple[int, ...] = ()  # The major versions of cuBLAS that are installed.
    cuda_compiler: bool = False
    compiler: str = ""  # gcc or other.


def this_machine() -> Machine:
    gpu = runpy.run_path(str(ROOT / "mcq_studio" / "engine" / "graphics_card.py"))["gpu_maker"]()
    driver = re.search(r"CUDA[\w ]* Version: *(\d+)\.(\d+)", _output_of("nvidia-smi"))
    return Machine(
        system=platform.system(),
        processor=f"{platform.machine()} {_instruction_sets()}",
        gpu=gpu,
        cuda_driver=tuple(map(int, driver.groups())) if driver else (),
        cuda_libraries=tuple(major for major in _CUDA_MAJORS if driver and _has_cublas(major)),
        cuda_compiler=bool(shutil.which("nvcc")),
        compiler=_compiler(),
    )


def _instruction_sets() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    listed = cpuinfo.exists() and re.search(r"^(?:flags|Features)\s*:(.*)", cpuinfo.read_text(), re.MULTILINE)
    return listed[1] if listed else platform.processor()


def _compiler() -> str:
    if platform.system() == "Windows":  # Visual Studio's compiler is not on the PATH; CMake finds it.
        studio = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio")
        if studio.exists():
            return "other"
    version = _output_of(*os.environ.get("CXX", "c++").split(), "--version")
    return "gcc" if "Free Software Foundation" in version else "other" if version else ""


def _has_cublas(major: int) -> bool:
    if platform.system() == "Windows":
        return Path(os.environ.get("CUDA_PATH", ""), "bin", f"cublas64_{major}.dll").exists()
    try:
        ctypes.CDLL(f"libcublas.so.{major}")
    except OSError:
        return False
    return True


def _output_of(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, check=True, timeout=30).stdout.decode("latin-1")
    except (OSError, subprocess.SubprocessError):
        return ""
