"""How long the flaw rules take on 2,500 questions, and how the search for repeats grows."""

import json
import random
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice

from benchmarks.corpus import corpus_folder
from mcq_studio.quality.flaws import flag_questions
from mcq_studio.quality.repeats import RepeatIndex
from mcq_studio.question import Question
from mcq_studio.question_json import question_from_dict

COUNT = 2_500


def authors_questions(code: str) -> list[Question]:
    path = corpus_folder() / "questions" / f"{code}-openstax.json"
    return [replace(question_from_dict(each), language=code) for each in json.loads(path.read_text("utf-8"))]


def varied(questions: list[Question], count: int) -> list[Question]:
    """The corpus is smaller than `count`, so each copy of a question gets three words of the others."""
    chooser = random.Random(0)
    words = sorted({word for question in questions for word in question.stem.split() if word.isalpha()})
    return [
        replace(question, stem=" ".join([*chooser.sample(words, 3), question.stem]))
        for question in islice(cycle(questions), count)
    ]


def seconds_to_index(questions: list[Question]) -> float:
    start = time.perf_counter()
    index: RepeatIndex[int] = RepeatIndex()
    for number, question in enumerate(questions):
        index.find(question)
        index.add(question, number)
    return time.perf_counter() - start


def main() -> None:
    corpus = {code: authors_questions(code) for code in ("en", "pl")}
    everything = [question for questions in corpus.values() for question in questions]
    questions = varied(everything, COUNT)
    start = time.perf_counter()
    flag_questions(questions)
    print(f"Rules and repeats, {COUNT:,} questions, from cold: {time.perf_counter() - start:.2f} s")
    for count in (COUNT, 10 * COUNT):
        print(f"Repeats alone, {count:,} questions: {seconds_to_index(varied(everything, count)):.2f} s")
    for code, questions in corpus.items():
        hits = Counter(
            rule for each in flag_questions(questions) for rule in {flag.rule for flag in each.flags}
        )
        print(
            f"Flagged, of {len(questions)} in {code}:", ", ".join(f"{r} {n}" for r, n in hits.most_common())
        )


if __name__ == "__main__":
    main()
