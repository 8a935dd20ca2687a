"""How long `mcq-studio convert` takes, start-up included, and how that grows with the number of questions."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from mcq_studio.formats import FORMATS

COMMAND = [sys.executable, "-c", "from mcq_studio.cli import main; main()", "convert"]
FEW, SOME, MANY = 10, 2_500, 25_000
DEFAULT_FORMATS = ("gift", "moodle", "qti12", "csv")


def write_questions(path: Path, count: int) -> None:
    questions = [
        {
            "stem": f"Sample {number} is heated from 20 °C to 80 °C at a ratio of 3:1. What happens to it?",
            "options": [f"It melts after {number} s", "It stays solid", "Its mass is < 5 g", "It boils away"],
            "correct": number % 4,
            "feedback": "See the table of melting points.",
        }
        for number in range(count)
    ]
    path.write_text(json.dumps(questions, ensure_ascii=False), "utf-8")


def seconds(source: Path, target: Path, format: str, runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run([*COMMAND, source, "-o", target, "--format", format], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return median(times)


def measure(folder: Path, format: str) -> None:
    writing, reading = [], []
    for count in (FEW, SOME, MANY):
        runs = 5 if count == FEW else 1
        written = folder / f"written{FORMATS[format].suffix}"
        writing.append(seconds(folder / f"{count}.json", written, format, runs))
        if format != "html":
            reading.append(seconds(written, folder / "read.json", "json", runs))
    for label, times in ((f"json to {format}", writing), (f"{format} to json", reading)):
        if times:
            few, some, many = times
            print(f"{label:16}{few:8.2f} s{some:8.2f} s{many:8.2f} s{many / some:8.1f}", flush=True)


def main() -> None:
    """Name formats as arguments to measure others than the default ones."""
    print(f"{'questions':16}{FEW:10,}{SOME:10,}{MANY:10,}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as name:
        for count in (FEW, SOME, MANY):
            write_questions(Path(name) / f"{count}.json", count)
        for format in sys.argv[1:] or DEFAULT_FORMATS:
            measure(Path(name), format)


if __name__ == "__main__":
    main()
