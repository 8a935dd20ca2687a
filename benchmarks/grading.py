"""Blind grading by the rubric: the sheets for a grader, and the scores from her grades.

    python -m benchmarks.grading FOLDER...

The grader answers `questions.md`, then opens `keys.md`, and writes `grades.jsonl` with a line a question:
{"number": 1, "failed": ["plausible"], "reason": "...", "explains": false}. `failed` lists rubric aspects;
`explains` says that the question asks why, how or what differs, and not for a name.
"""

import json
import random
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

from mcq_studio.documents import Document
from mcq_studio.quality.rubric import USABLE, Grade, set_score
from mcq_studio.question import GAP, Question
from mcq_studio.question_json import question_from_dict, question_to_dict

_PASSAGE_WORDS = 300


def write_for_grading(
    sets: dict[str, tuple[list[Question], float]], document: Document, folder: Path
) -> None:
    """`sets` holds each side's questions and its questions a minute."""
    mixed = [(side, place) for side, (questions, _) in sets.items() for place in range(len(questions))]
    random.Random(0).shuffle(mixed)
    sheet, keys, origins = [], [], []
    for number, (side, place) in enumerate(mixed, 1):
        question = sets[side][0][place]
        options = "\n".join(f"{'ABCD'[at]}. {option.text}" for at, option in enumerate(question.options))
        sheet.append(f"## {number}\nSource: {_passage(question, document)}\n\n{question.stem}\n{options}\n")
        keys.append(f"{number}: {'ABCD'[question.key_indexes[0]]}")
        record = {"number": number, "side": side, "place": place, "per_minute": sets[side][1]}
        origins.append(record | {"question": question_to_dict(question)})
    (folder / "questions.md").write_text("\n".join(sheet), "utf-8")
    (folder / "keys.md").write_text("\n".join(keys), "utf-8")
    (folder / "origins.json").write_text(json.dumps(origins, ensure_ascii=False, indent=1), "utf-8")


def source_passages(folder: Path) -> dict[int, str]:
    """By the number of the question, as the grader sees them."""
    found = re.findall(
        r"^## (\d+)\nSource: (.*?)\n\n", (folder / "questions.md").read_text("utf-8"), re.M | re.S
    )
    return {int(number): passage for number, passage in found}


def _passage(question: Question, document: Document) -> str:
    """As long for one side as for the other, so that it does not give the side away."""
    quote = question.source.quote if question.source else ""
    before, _, after = "\n".join(page.text for page in document.pages).partition(quote)
    spare = max(0, _PASSAGE_WORDS - len(quote.split())) // 2
    if not after or not spare:
        return quote
    return " ".join([*before.split()[-spare:], quote, *after.split()[:spare]])


def describe(rows: list[dict]) -> str:
    grades = [Grade(tuple(row["failed"])) for row in rows]
    questions = [question_from_dict(row["question"]) for row in rows]
    usable = mean(grade.index == USABLE for grade in grades)
    longest = mean(len(each.keys[0]) > max(map(len, each.distractors)) for each in questions)
    right = mean(not {"right-key", "answerable"}.intersection(grade.failed) for grade in grades)
    per_minute = len(rows) / sum(1 / row["per_minute"] for row in rows)
    return (
        f"{len(rows)} questions: no defect {usable:.0%}, rubric score {set_score(grades):.0%}, "
        f"right key {right:.0%}, real questions {mean(GAP not in each.stem for each in questions):.0%}, "
        f"why/how/differs {mean(row['explains'] for row in rows):.0%}, longest option right {longest:.0%}, "
        f"usable a minute {usable * per_minute:.1f}\n"
        f"  failures: {dict(Counter(aspect for grade in grades for aspect in grade.failed).most_common())}"
    )


def main(folders: list[Path]) -> None:
    sides: dict[str, list[dict]] = {}
    for folder in folders:
        lines = (folder / "grades.jsonl").read_text("utf-8").splitlines()
        grades = {grade["number"]: grade for grade in map(json.loads, lines)}
        for origin in json.loads((folder / "origins.json").read_text("utf-8")):
            sides.setdefault(origin["side"], []).append(origin | grades[origin["number"]])
    for side, rows in sorted(sides.items()):
        print(f"{side}, {describe(rows)}")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
