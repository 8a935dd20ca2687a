"""What run.py does with its arguments."""

import os
import subprocess
from pathlib import Path

from bundle import make_bundle
from installing import install
from workspace import BUNDLED_MODELS, PYTHON, ROOT, SetupError, is_bundle, program, say

_INTERRUPTED = 130


def start(arguments: list[str]) -> int:
    try:
        match arguments:
            case ["bundle", *options]:
                make_bundle(options)
                return 0
            case ["test", *options]:
                install(with_tests=True)
                os.chdir(ROOT)
                return _hand_over(PYTHON, ["-m", "pytest", *options])
            case _:
                install()
                if is_bundle():
                    os.environ.setdefault("MCQ_STUDIO_MODELS", str(BUNDLED_MODELS))
                return _hand_over(program("mcq-studio"), arguments)
    except (SetupError, OSError) as error:
        say(f"Set-up stopped: {error}")
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


def _hand_over(executable: Path, arguments: list[str]) -> int:
    """Become the program where the system can, so that signals reach it."""
    if os.name == "posix":
        os.execv(executable, [str(executable), *arguments])
    with subprocess.Popen([executable, *arguments]) as child:
        try:
            return child.wait()
        except KeyboardInterrupt:  # The console sent it to the child too, which needs time to close.
            return child.wait()
