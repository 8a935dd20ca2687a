import runpy
import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import installing
import llama_wheel
from machine import Machine
from workspace import CONSTRAINTS, ROOT, SetupError

LAPTOP = Machine("Linux", "x86_64 avx2", compiler="gcc")
NVIDIA = replace(LAPTOP, gpu="NVIDIA", cuda_driver=(12, 8), cuda_libraries=(12,))
# Stands in for pip: notes the flags that it was given, and leaves a wheel.
FAKE_PIP = """
import os, pathlib, sys
print("[1/2] Building"); print("error: no luck")
if "CUDA" in os.environ.get("CMAKE_ARGS", ""): sys.exit(1)
made = "compiled" if sys.argv[1] == "wheel" else sys.argv[-4].rpartition("/")[2]
pathlib.Path(sys.argv[-2], made + ".whl").write_text(os.environ.get("CXXFLAGS", ""))
"""


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    for variable in ("CMAKE_ARGS", "CXXFLAGS", "MCQ_STUDIO_BUILD"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(llama_wheel, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(llama_wheel, "PIP", (sys.executable, "-c", FAKE_PIP))
    monkeypatch.setattr(llama_wheel, "succeeds", lambda *command: subprocess.call(command) == 0)


@pytest.fixture
def wheels(monkeypatch):
    def on(machine, online, *arguments):
        monkeypatch.setattr(llama_wheel, "this_machine", lambda: machine)
        monkeypatch.setattr(llama_wheel, "_answers", lambda url: online)
        return llama_wheel.candidates(*arguments)

    return on


@pytest.mark.parametrize(
    ("machine", "order"),
    [
        (LAPTOP, "cpu compiled"),
        (NVIDIA, "cu125 vulkan cpu compiled"),
        (replace(NVIDIA, cuda_driver=(12, 2)), "cu122 vulkan cpu compiled"),
        (replace(NVIDIA, cuda_driver=(13, 1), cuda_libraries=(12, 13)), "cu130 vulkan cpu compiled"),
        (replace(NVIDIA, cuda_libraries=()), "vulkan cpu compiled"),
        (replace(LAPTOP, gpu="AMD"), "vulkan cpu compiled"),
        (Machine("Darwin", "arm64", gpu="Apple", compiler="other"), "metal cpu compiled"),
    ],
)
def test_the_gpu_comes_first_and_the_compiler_last(wheels, machine, order):
    assert [wheel.stem for wheel in wheels(machine, True)] == order.split()


def test_offline_it_compiles_with_the_amx_cure_and_only_once(wheels, capsys):
    wheel = next(wheels(LAPTOP, False))
    assert wheel.read_text() == "-fno-tree-dse -fno-dse"
    assert "step 1/2" in capsys.readouterr().err
    assert next(wheels(LAPTOP, True)) == wheel
    assert capsys.readouterr().err == ""


def test_other_compilers_get_no_gcc_flags(wheels):
    assert next(wheels(replace(LAPTOP, compiler="other"), False)).read_text() == ""


def test_a_build_is_not_reused_for_other_flags_or_processors(wheels, monkeypatch):
    built = {next(wheels(LAPTOP, False)), next(wheels(replace(LAPTOP, processor="x86_64 amx"), False))}
    built.add(next(wheels(LAPTOP, False, "", True)))
    monkeypatch.setenv("CMAKE_ARGS", "-DGGML_BLAS=on")
    assert len(built | {next(wheels(LAPTOP, False))}) == 4


def test_a_failed_cuda_build_is_shown_and_the_cpu_build_follows(wheels, capsys):
    assert next(wheels(replace(NVIDIA, cuda_compiler=True), False)).stem == "compiled"
    assert "error: no luck" in capsys.readouterr().err


def test_a_bundle_runs_on_any_processor(wheels):
    assert next(wheels(NVIDIA, True, "", True)).stem == "cpu"
    assert [flags["CMAKE_ARGS"] for flags in llama_wheel.source_builds(NVIDIA, True)] == ["-DGGML_NATIVE=off"]


def test_a_build_that_was_asked_for_is_not_swapped_for_another(wheels):
    assert [wheel.stem for wheel in wheels(LAPTOP, True, "rocm72")] == ["rocm72"]
    assert [wheel.stem for wheel in wheels(NVIDIA, True, "source")] == ["compiled"]
    with pytest.raises(SetupError, match="vulkan"):
        next(wheels(LAPTOP, False, "vulkan"))


def test_with_no_wheel_and_no_compiler_it_says_what_to_install(wheels):
    with pytest.raises(SetupError, match="Visual Studio Build Tools"):
        next(wheels(Machine("Windows", "AMD64"), False))


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What `install` runs. The wheel called `bad` installs but does not start."""
    ran = []

    def succeeds(*command):
        ran.append(" ".join(map(str, command)))
        return "import llama_cpp" not in ran[-1] or "bad" not in ran[-3]

    monkeypatch.setattr(installing, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(installing, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(installing, "CONSTRAINTS", Path(shutil.copy(CONSTRAINTS, tmp_path)))
    monkeypatch.setattr(installing, "succeeds", succeeds)
    monkeypatch.setattr(installing, "pip", succeeds)
    monkeypatch.setattr(llama_wheel, "candidates", lambda wanted: ["bad", wanted or "good", "spare"])
    installing.install()
    return ran


def test_a_wheel_that_does_not_start_gives_way_to_the_next(commands):
    assert [command.split()[-1] for command in commands if "--no-deps" in command] == ["bad", "good"]


def test_a_later_start_runs_nothing(commands):
    commands.clear()
    installing.install()
    assert commands == []


def test_the_tests_and_new_pins_install_only_libraries(commands):
    commands.clear()
    installing.install(with_tests=True)
    installing.install(with_tests=True)
    installing.install()
    installing.CONSTRAINTS.write_text("numpy==2")
    installing.install()
    assert [command.rpartition("--editable ")[2] for command in commands] == [f"{ROOT}[test]", str(ROOT)]


def test_a_chosen_build_is_installed_once_and_stays(commands, monkeypatch):
    monkeypatch.setenv("MCQ_STUDIO_BUILD", "vulkan")
    installing.install()
    assert commands[-3].endswith("vulkan")
    commands.clear()
    monkeypatch.delenv("MCQ_STUDIO_BUILD")
    installing.install()
    assert commands == []


def test_an_old_python_gets_a_message(monkeypatch):
    main = runpy.run_path(str(ROOT / "packaging" / "run.py"))["main"]
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        main()


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = dict(line.split("==") for line in CONSTRAINTS.read_text("utf-8").splitlines() if "==" in line)
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["test"]):
        assert pins[wanted.name] in wanted.specifier


@pytest.mark.skipif(sys.platform == "win32", reason="shell scripts")
@pytest.mark.parametrize("launcher", ["start-linux.sh", "start-macos.command"])
def test_a_launcher_passes_arguments_and_status_from_any_folder(tmp_path, launcher):
    folder = shutil.copytree(ROOT / "packaging", tmp_path / "Mis exámenes (ż)")
    (folder / "run.py").write_text("import sys; print(sys.argv[1:]); sys.exit(3)")
    result = subprocess.run([folder / launcher, "read", "unit 3.pdf"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (3, "['read', 'unit 3.pdf']\n")
