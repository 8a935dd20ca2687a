"""Real Chromium on a running studio, for the screens' tests and benchmark."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from mcq_studio.paths import models_folder

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
WINDOW = {"width": 1280, "height": 720}
SERVE = [sys.executable, "-c", "from mcq_studio.cli import main; main()", "serve", "--no-browser"]


def chromium_path():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


@contextmanager
def served(home, **environment):
    """The `serve` command in a process of its own. Gives the link that it printed, and the process."""
    folders = {"MCQ_STUDIO_HOME": str(home), "MCQ_STUDIO_MODELS": str(models_folder())}
    environment = os.environ | folders | environment
    with subprocess.Popen(SERVE, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = process.stdout.readline().strip()
            if not link:
                raise RuntimeError("The studio did not start.")
            yield link, process
        finally:
            process.terminate()
