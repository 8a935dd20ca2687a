"""Adding, searching and saving with 25,000 questions: the corpus's own, in copies that differ by a word."""

import itertools
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.corpus import corpus_folder
from mcq_studio.bank import Bank, Filter
from mcq_studio.formats import read_questions

SIZE = 25_000
SEARCHES = ("blood", "the", "a", "muscles contracting", "pamieci", "which of the following", "zzzz")


def many_questions(count=SIZE):
    originals = [
        replace(question, language=language)
        for language in ("en", "pl")
        for question in read_questions(corpus_folder() / "questions" / f"{language}-openstax.json").questions
    ]
    return [
        replace(question, stem=f"{question.stem} v{number}", tags=(f"unit-{number % 20}",))
        for number, question in zip(range(count), itertools.cycle(originals))
    ]


def measure(label, action, times=7):
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    print(f"{label:<56}{statistics.median(seconds) * 1000:>9.1f} ms")


def measure_bank(bank):
    questions = many_questions()
    course_id = bank.courses.ensure("Large").id
    bank.questions.add(course_id, questions[:2500])
    for start in range(2500, SIZE, 7500):
        batch = questions[start : start + 7500]
        measure(
            f"add 7,500 questions to a bank of {start:,}",
            lambda batch=batch: bank.questions.add(course_id, batch),
            times=1,
        )

    def search(**fields):
        wanted = Filter(course_id, **fields)
        return bank.search.rows(wanted, limit=100), bank.search.count(wanted)

    def save():
        entry = bank.questions.get(SIZE // 2)
        bank.questions.save(entry.id, replace(entry.question, stem=entry.question.stem + "s"), entry.revision)

    for text in SEARCHES:
        measure(f"search '{text}': 100 rows and the total", lambda text=text: search(text=text))
    measure("search and filter by tag", lambda: search(text="cell", tag="unit-3"))
    measure("values of all filters", lambda: bank.search.facets(Filter(course_id)))
    measure("one question", lambda: bank.questions.get(SIZE // 2))
    measure("its near-duplicates", lambda: bank.search.similar(SIZE // 2))
    measure("save an edit", save, times=21)
    measure("read all for export", bank.search.exportable, times=1)
    measure("back up", bank.backups.make, times=1)
    bank.close()
    measure("open and check", bank.check, times=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Bank(Path(folder)) as large_bank:
        measure_bank(large_bank)
