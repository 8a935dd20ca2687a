"""ROUGE-L and time of `phrase` on Polish office-form labels. The data is model-written."""

import csv
import re
import statistics
import time
from pathlib import Path

from rapidfuzz.distance import LCSseq

from mcq_studio.languages import polish_forms
from mcq_studio.phrasing import phrase

LABELS = Path(__file__).with_name("form_labels.csv")


def labelled(split: str) -> list[dict[str, str]]:
    with LABELS.open(encoding="utf-8", newline="") as stream:
        return [row for row in csv.DictReader(stream) if row["split"] == split]


def rouge_l(question: str, expected: str) -> float:
    """F1 of the longest common subsequence of lower-cased words."""
    ours, theirs = (re.findall(r"\w+", text.lower()) for text in (question, expected))
    return 2 * LCSseq.similarity(ours, theirs) / (len(ours) + len(theirs))


def report(split: str) -> None:
    scores, milliseconds, exact = [], [], 0
    for row in labelled(split):
        start = time.perf_counter()
        question = phrase(row["keywords"], row["kind"], "pl")
        milliseconds.append((time.perf_counter() - start) * 1000)
        scores.append(rouge_l(question, row["expected"]))
        exact += question == row["expected"]
    print(
        f"{split}: ROUGE-L {statistics.mean(scores):.3f}, {exact} of {len(scores)} exact, "
        f"{statistics.mean(milliseconds):.2f} ms a label (slowest {max(milliseconds):.2f})"
    )


def main() -> None:
    start = time.perf_counter()
    phrase("Nazwa", "text", "pl")
    print(f"Loaded in {time.perf_counter() - start:.2f} s; Morfeusz installed: {polish_forms.available()}")
    report("aside")
    report("tuning")


if __name__ == "__main__":
    main()
