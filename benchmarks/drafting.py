"""The studio beside the baseline, on the same model, text and threads, model loading included.

    python -m benchmarks.drafting                       36 questions from passages never used for tuning
    python -m benchmarks.drafting --file F --pages 3-9  or from any course file

It writes both sets, shuffled, for blind grading: see `benchmarks.grading`.
"""

import argparse
import json
import math
import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from benchmarks.corpus import corpus_folder
from benchmarks.grading import write_for_grading
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.engine.calls import Usage
from mcq_studio.question import Question
from mcq_studio.studio import Studio


@dataclass
class Result:
    questions: list[Question] = field(default_factory=list)
    arrivals: list[float] = field(default_factory=list)
    rejected: dict[str, int] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)
    peak_bytes: int = 0

    def collect(self, questions: Iterator[Question], started: float) -> None:
        for question in questions:
            self.questions.append(question)
            self.arrivals.append(time.time() - started)

    @property
    def per_minute(self) -> float:
        return 60 * len(self.questions) / self.arrivals[-1]


def run_studio(options: argparse.Namespace, started: float) -> Result:
    result, report = Result(), DraftReport()
    request = DraftRequest(options.count, options.model, strategy=options.strategy, seed=options.seed)
    with Studio() as studio:
        document = studio.read(options.file, pages=options.pages)
        result.collect(studio.draft([document], request, report=report), started)
        if options.model != "none":
            result.usage = studio.rack.engine(options.model).usage()
    result.rejected = dict(report.rejected.most_common())
    return result


def run_baseline(options: argparse.Namespace, started: float) -> Result:
    from benchmarks.baseline import WORDS, Baseline
    from mcq_studio.documents import choose_passages

    passages = choose_passages([Studio.read(options.file, pages=options.pages)])
    words = " ".join(passage.text for passage in passages).split()
    calls = math.ceil(options.count / 3)
    starts = (call * len(words) // calls for call in range(calls))
    result, baseline = Result(), Baseline(Studio().models.get(options.model), options.seed)
    result.collect(baseline.draft([" ".join(words[start : start + WORDS]) for start in starts]), started)
    result.usage, result.rejected = baseline.usage, {"unparsed": baseline.unparsed}
    return result


def measured(side: str, options: argparse.Namespace) -> Result:
    """In a new process, so that each side pays for its own start and its own memory."""
    run = {"studio": run_studio, "baseline": run_baseline}[side]
    peak = 0
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        future = pool.submit(run, options, time.time())
        while wait([future], timeout=0.5).not_done:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in psutil.Process().children(True)))
    result = future.result()
    result.peak_bytes = peak
    return result


def describe(side: str, result: Result) -> str:
    count, seconds = len(result.questions), result.arrivals[-1]
    drafts = count + sum(result.rejected.values())
    causes = ", ".join(f"{cause} {number / drafts:.0%}" for cause, number in result.rejected.items())
    return (
        f"{side}: {count} questions in {seconds:.1f} s, {result.per_minute:.1f} a minute\n"
        f"  each {seconds / count:.2f} s and {result.usage.tokens / count:.0f} tokens; "
        f"the first after {result.arrivals[0]:.1f} s\n"
        f"  peak memory {result.peak_bytes / 1e9:.2f} GB; "
        f"inside llama_decode {result.usage.decode_seconds / seconds:.0%}\n"
        f"  rejected, of {drafts} drafts: {causes or 'none'}"
    )


def corpus_course(options: argparse.Namespace) -> Path:
    """A passage for every three questions. Every third line of the corpus is kept from tuning."""
    lines = (corpus_folder() / "passages" / f"{options.language}.jsonl").read_text("utf-8").splitlines()
    own = [json.loads(line) for number, line in enumerate(lines) if bool(number % 3) == options.tuning]
    chosen = own[options.start : options.start + (options.passages or math.ceil(options.count / 3))]
    path = options.out / "course.md"
    path.write_text("\n\n".join(f"# {each['title']}\n\n{each['text']}" for each in chosen), "utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-n", "--count", type=int, default=36)
    parser.add_argument("--model", default="starter")
    parser.add_argument("--strategy", default="staged")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--file", type=Path)
    parser.add_argument("--pages", default="")
    parser.add_argument("--language", default="en", help="of the corpus passages")
    parser.add_argument("--start", type=int, default=0, help="the first corpus passage")
    parser.add_argument("--passages", type=int, help="how many of them")
    parser.add_argument("--tuning", action="store_true", help="take the passages that tuning may use")
    parser.add_argument("--sides", nargs="+", choices=("baseline", "studio"), default=["baseline", "studio"])
    parser.add_argument("--out", type=Path, default=Path("build/drafting"))
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    options.file = options.file or corpus_course(options)
    results = {}
    for side in options.sides:
        results[side] = measured(side, options)
        print(describe(side, results[side]), flush=True)
    if len(results) == 2:
        ratio = results["studio"].per_minute / results["baseline"].per_minute
        print(f"studio / baseline: {ratio:.2f}x a minute")
    document = Studio.read(options.file, pages=options.pages)
    sets = {side: (result.questions, result.per_minute) for side, result in results.items()}
    write_for_grading(sets, document, options.out)


if __name__ == "__main__":
    main()
