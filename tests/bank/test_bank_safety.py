import copy
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bank_helpers import NOTES, add, edit, make_question
from benchmarks.kills import run_kills
from mcq_studio.bank import Bank, DamagedBank, Filter, backup_folder, store
from mcq_studio.bank.migrations import FORMAT_VERSION, migrations
from mcq_studio.errors import StudioError

DAMAGE = {
    "emptied": lambda content: b"",
    "another file": lambda content: b"Dear colleague, " * 100,
    "cut short": lambda content: content[: len(content) // 2],
    "garbled question": lambda content: content.replace(b'{"stem"', b"garbled"),
    "overwritten inside": lambda content: content[:20480] + b"\xff" * 8192 + content[28672:],
}


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def reasons(bank):
    return [backup.reason for backup in bank.backups.all()]


def test_kills_lose_nothing(tmp_path):
    tally = run_kills(tmp_path, kills=6)
    assert (tally["lost or partial"], tally["unsound"]) == (0, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_everything_is_for_the_owner_alone(bank, course, home, tmp_path):
    (tmp_path / "notes.md").write_text("text")
    bank.documents.add(course, NOTES, tmp_path / "notes.md")
    paths = [home, bank.backups.make(tmp_path / "copy.db"), *home.rglob("*")]
    assert [path for path in paths if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_bank_is_left_alone_and_can_be_restored(bank, course, home, damage):
    entry = add(bank, course)
    bank.close()
    damaged = DAMAGE[damage]((home / "bank.db").read_bytes())
    (home / "bank.db").write_bytes(damaged)
    for use in (bank.check, bank.backups.make, lambda: bank.courses.ensure("New")):
        with pytest.raises(DamagedBank, match="restore a backup"):
            use()
    assert (home / "bank.db").read_bytes() == damaged
    bank.backups.restore(bank.backups.all()[0].name)
    assert bank.questions.get(entry.id) == entry
    assert [path.read_bytes() for path in (home / "backups").glob("*damaged*")] == [damaged]


def test_damage_while_the_bank_is_open_stops_all_writing(bank, course, home):
    entry = add(bank, course)
    with (home / "bank.db").open("r+b") as file:
        file.seek(24)
        file.write(b"\xff" * 4)  # The change counter, so that SQLite reads the file again.
        file.seek(4096)
        file.write(b"\xff" * 60_000)
    damaged = (home / "bank.db").read_bytes()
    for _ in range(2):
        with pytest.raises(DamagedBank):
            edit(bank, entry, stem="Written into damage?")
    assert (home / "bank.db").read_bytes() == damaged


def test_a_newer_bank_is_refused_untouched(bank, course, home):
    bank.close()
    run_sql(home / "bank.db", "INSERT INTO _sqlite_migrations VALUES (99, 'mcq-studio', 'future', '')")
    content = (home / "bank.db").read_bytes()
    for use in (lambda: bank.courses.ensure("New"), lambda: bank.backups.restore(bank.backups.all()[0].name)):
        with pytest.raises(StudioError, match="newer MCQ Studio"):
            use()
    assert (home / "bank.db").read_bytes() == content


def test_a_restore_can_itself_be_taken_back(bank, course):
    backup = bank.backups.make()
    entry = add(bank, course)
    bank.backups.restore(backup.name)
    assert bank.search.count(Filter()) == 0
    assert reasons(bank)[0] == "before-restore"
    bank.backups.restore(bank.backups.all()[0].name)
    assert bank.questions.get(entry.id) == entry


def test_a_backup_opens_on_another_computer(bank, course, tmp_path):
    entry, document = add(bank, course), bank.documents.add(course, NOTES)
    with Bank(tmp_path / "elsewhere") as other:
        other.backups.restore_file(bank.backups.make(tmp_path / "copy.db"))
        assert other.search.entries(Filter(text="blood")) == [entry]
        assert other.documents.read(document.id) == NOTES


def test_bad_backups_and_bad_places_for_them_are_refused(bank, course, home, tmp_path):
    entry = add(bank, course)
    (tmp_path / "letter.db").write_text("Dear colleague")
    refusals = {
        "not a question bank": lambda: bank.backups.restore_file(tmp_path / "letter.db"),
        "no file": lambda: bank.backups.restore_file(tmp_path / "missing.db"),
        "no backup named": lambda: bank.backups.restore("../bank.db"),
        "the bank itself": lambda: bank.backups.make(home / "bank.db"),
        "Cannot write": lambda: bank.backups.make(tmp_path / "missing" / "copy.db"),
    }
    for message, use in refusals.items():
        with pytest.raises(StudioError, match=message):
            use()
    assert bank.questions.get(entry.id) == entry


def test_automatic_backups_are_made_now_and_then_and_on_closing(bank, course):
    add(bank, course)
    assert reasons(bank) == ["automatic"]
    bank.close()
    assert reasons(bank) == ["automatic"] * 2
    bank.search.exportable()
    bank.close()
    assert reasons(bank) == ["automatic"] * 2


def test_rotation_keeps_the_latest_and_one_a_day(bank, course, home):
    old = [f"200101{day:02}-{hour:02}0000-000000-automatic.db" for day in range(1, 21) for hour in (9, 17)]
    for name in [*old, "20000101-000000-000000-manual.db", "hers.db"]:
        (home / "backups" / name).touch()
    add(bank, course)
    bank.close()
    kept = {path.name for path in (home / "backups").iterdir()}
    assert kept.intersection(old) == {old[-2], *old[1::2][-(backup_folder.KEEP_DAYS - 1) :]}
    assert {"20000101-000000-000000-manual.db", "hers.db"} < kept


def test_a_migration_is_backed_up_first_and_a_failed_one_changes_nothing(bank, course, home, monkeypatch):
    bank.close()
    content = (home / "bank.db").read_bytes()
    future = copy.deepcopy(migrations)
    future(name="broken")(lambda db: db.executescript("DROP TABLE steps; DROP TABLE no_such_table;"))
    monkeypatch.setattr(store, "migrations", future)
    with pytest.raises(StudioError, match="no_such_table"):
        bank.check()
    assert (home / "bank.db").read_bytes() == content
    assert reasons(bank)[0] == "before-migration"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_bank_of_each_format_version_opens(bank, home, version):
    home.mkdir()
    run_sql(home / "bank.db", (Path(__file__).parent / f"format-{version}.sql").read_text("utf-8"))
    course = bank.courses.named("Anatomy")
    assert (course.drafts, course.accepted, course.rejected) == (1, 1, 1)
    (entry,) = bank.search.entries(Filter(text="pumping", state="accepted"))
    assert bank.exams.all(course.id)[0].question_ids == (entry.id,)
    assert len(bank.history.versions(entry.id)) == 2
    assert [section.accepted for section in bank.coverage.of(course.id)] == [1, 0, 0]
    assert bank.run_log.all(course.id)[0].request.count == 5
    assert bank.history.undo(course.id).action == "accepted"
    assert edit(bank, entry, stem="Still editable?").revision == 3


def test_a_full_disk_is_explained_and_loses_nothing(bank, course):
    entry = add(bank, course)
    bank._store.rows("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk.
    with pytest.raises(StudioError, match="is full"):
        bank.questions.add(course, [make_question()] * 500)
    assert bank.search.entries(Filter()) == [entry]
    bank._store.rows("PRAGMA max_page_count = 100000")
    assert edit(bank, entry, stem="Room again?").revision == 2


def test_a_failed_automatic_backup_does_not_fail_the_save(bank, home, caplog):
    bank.check()
    (home / "backups").write_text("a file in the folder's place")
    assert bank.courses.ensure("Anatomy") == bank.courses.named("Anatomy")
    assert "No automatic backup" in caplog.text


def test_a_second_studio_is_refused_but_commands_work(bank, course, home):
    bank.claim()
    with Bank(home) as other:
        with pytest.raises(StudioError, match="Another studio"):
            other.claim()
        entry = add(other, course)
        assert bank.questions.get(entry.id) == entry
        bank.close()
        other.claim()


def test_a_bank_that_stays_locked_is_explained(bank, course, home, monkeypatch):
    monkeypatch.setattr(store, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(home / "bank.db")) as connection, Bank(home) as other:
        connection.execute("BEGIN IMMEDIATE")
        with pytest.raises(StudioError, match="busy"):
            add(other, course)
