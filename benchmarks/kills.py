"""Kill a process at random moments of editing, drafting and importing, and see what the bank kept."""

import argparse
import itertools
import multiprocessing
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from mcq_studio.bank import Bank, Filter
from mcq_studio.documents import read_pasted
from mcq_studio.drafting.request import DraftRequest
from mcq_studio.question import Option, Question
from mcq_studio.runs import Runs

IMPORT_SIZE = 40
KILLS_PER_BANK = 15
LONGEST_LIFE = 0.15  # Seconds from the first confirmed change to the kill.


def make_question(label, number):
    options = (Option("The heart", correct=True), Option("The liver"), Option("The lung"))
    return Question(f"Which organ is {label} {number}?", options, language="en", tags=(label,))


def edit(bank, course_id, label, confirm):
    entry = bank.questions.get(*bank.questions.add(course_id, [make_question(label, 0)]))
    for number in itertools.count(1):
        edited = replace(entry.question, stem=make_question(label, number).stem)
        entry = bank.questions.save(entry.id, edited, entry.revision)
        confirm(number)


def draft(bank, course_id, label, confirm):
    def drafter(documents, request, **_):
        for number in range(1, request.count):
            yield make_question(label, number)
            confirm(number)

    document = bank.documents.add(course_id, read_pasted("The heart pumps the blood.", "notes", "en"))
    runs = Runs(bank, drafter)
    runs.wait(runs.start(course_id, [document.id], DraftRequest(count=10**6)).id)


def import_files(bank, course_id, label, confirm):
    for number in itertools.count(1):
        bank.questions.add(course_id, [make_question(label, n) for n in range(IMPORT_SIZE)])
        confirm(number)


def edit_is_kept(bank, rows, label, confirmed):
    # The change after the last confirmed one may have been saved too.
    stem = bank.questions.get(rows[0].id).question.stem
    return stem in [make_question(label, number).stem for number in (confirmed, confirmed + 1)]


def drafts_are_kept(bank, rows, label, confirmed):
    run = Runs(bank, draft=None).all(bank.courses.named("Anatomy").id)[0]
    return len(rows) - confirmed in (0, 1) and run.delivered == len(rows) and run.can_resume


def imports_are_whole(bank, rows, label, confirmed):
    return len(rows) - confirmed * IMPORT_SIZE in (0, IMPORT_SIZE)


JOBS = {
    "editing": (edit, edit_is_kept),
    "drafting": (draft, drafts_are_kept),
    "importing": (import_files, imports_are_whole),
}


def work(folder, job, label, pipe):
    bank = Bank(folder)
    bank.claim()  # Fails unless the last kill freed the lock.
    JOBS[job][0](bank, bank.courses.ensure("Anatomy").id, label, pipe.send)


def work_until_killed(folder, job, label, seconds):
    """Return the number of the last change that was confirmed."""
    # A fork server saves each process the imports.
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload(["mcq_studio.runs"])
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=work, args=(folder, job, label, sender))
    process.start()
    sender.close()
    confirmed = receiver.recv()
    time.sleep(seconds)
    process.kill()
    process.join()
    with suppress(EOFError):
        while True:
            confirmed = receiver.recv()
    return confirmed


def is_sound(folder):
    with closing(sqlite3.connect(folder / "bank.db")) as connection:
        connection.execute("INSERT INTO question_words (question_words) VALUES ('integrity-check')")
        return (
            connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            and not connection.execute("PRAGMA foreign_key_check").fetchall()
        )


def run_kills(scratch, kills, seed=0):
    generator = random.Random(seed)
    tally = Counter({"kills": kills, "in mid-write": 0, "lost or partial": 0, "unsound": 0})
    for number, job in zip(range(kills), itertools.cycle(JOBS)):
        folder, label = scratch / f"bank-{number // KILLS_PER_BANK}", f"kill{number}x"
        confirmed = work_until_killed(folder, job, label, generator.uniform(0, LONGEST_LIFE))
        tally["in mid-write"] += (folder / "bank.db-journal").exists()
        with Bank(folder) as bank:
            rows = bank.search.rows(Filter(text=label))
            tally["lost or partial"] += not JOBS[job][1](bank, rows, label, confirmed)
        tally["unsound"] += not is_sound(folder)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    with tempfile.TemporaryDirectory() as scratch:
        tally = run_kills(Path(scratch), parser.parse_args().kills)
    for name, count in tally.items():
        print(f"{name}: {count}")
    sys.exit(bool(tally["lost or partial"] or tally["unsound"]))


if __name__ == "__main__":
    main()
