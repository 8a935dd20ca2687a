"""The bank's file: opening it, transactions, and failures in words that a teacher can act on."""

import errno
import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlite_utils import Database

from mcq_studio.bank.backup_folder import BackupFolder
from mcq_studio.bank.migrations import FORMAT_VERSION, format_version, migrations
from mcq_studio.errors import StudioError
from mcq_studio.files import write_whole

BUSY_SECONDS = 30.0

_log = logging.getLogger(__name__)


class DamagedBank(StudioError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged or is not a question bank. It was left as it is; restore a backup."
        )


class Store:
    """One connection, which threads use in turn. SQLite's own locks keep processes apart."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "bank.db"
        self.backups = BackupFolder(folder / "backups")
        self._turn = threading.RLock()
        self._db: Database | None = None
        self._changed_since_backup = False

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with self._turn, self.explained_errors():
            if self._db is None:
                self._db = self._open()
            yield self._db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All or nothing. A block inside another is part of the outer one."""
        with self.reading() as db:
            if db.conn.in_transaction:
                yield db
                return
            # Unlike `db.atomic`, wait for other writers before reading what the write will depend on.
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.commit()
            finally:
                if self._db is db:  # Damage found on the way has already closed it.
                    db.rollback()
            self._changed_since_backup = True
            if self.backups.is_due():
                self._back_up_automatically(db)

    def rows(self, sql: str, *values: object) -> list[dict[str, Any]]:
        with self.reading() as db:
            return list(db.query(sql, values))

    def row(self, table: str, row_id: int, columns: str = "*") -> dict[str, Any]:
        rows = self.rows(f"SELECT {columns} FROM {table} WHERE id = ?", row_id)
        if not rows:
            raise StudioError(f"The bank has no {table.removesuffix('s')} {row_id}.")
        return rows[0]

    def change(self, sql: str, *values: object) -> None:
        with self.writing() as db:
            db.execute(sql, values)

    def insert(self, table: str, **values: object) -> int:
        """Return the new row's id. `Table.insert` reads the schema for every row, which is slow for many."""
        sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        with self.writing() as db:
            return db.execute(sql, list(values.values())).lastrowid or 0

    def update(self, table: str, row_id: int, **values: object) -> None:
        assignments = ", ".join(f"{column} = ?" for column in values)
        self.change(f"UPDATE {table} SET {assignments} WHERE id = ?", *values.values(), row_id)

    def make_folder(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def replace_file(self, content: bytes) -> None:
        self.make_folder()
        # SQLite would play a journal left by the old file into the new one.
        self.path.with_name(f"{self.path.name}-journal").unlink(missing_ok=True)
        write_whole(self.path, content)

    @contextmanager
    def closed(self) -> Iterator[None]:
        """Keep every thread away from the file, so that it can be replaced."""
        with self._turn, self.explained_errors():
            self._disconnect()
            yield

    def close(self) -> None:
        with self._turn:
            if self._db is not None and self._changed_since_backup:
                self._back_up_automatically(self._db)
            self._disconnect()

    @contextmanager
    def explained_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError, UnicodeEncodeError, OverflowError) as error:
            explained = _explain(error, self.path)
            if isinstance(explained, DamagedBank):
                self._disconnect()  # The next use checks the file again, and so never writes to it.
            raise explained from error

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
        self._db = None

    def _open(self) -> Database:
        self.make_folder()
        # Two programs must not both create or migrate it.
        with FileLock(self.folder / "opening.lock", mode=0o600):
            if not self.path.exists():
                self.replace_file(_empty_bank())
            db = open_bank(self.path)
            try:
                if migrations.pending(db):
                    self.backups.keep(db.conn.serialize(), "before-migration")
                    migrations.apply(db)
            except BaseException:
                db.close()
                raise
        return db

    def _back_up_automatically(self, db: Database) -> None:
        """The change itself is saved, so a backup that fails must not make it look lost."""
        try:
            self.backups.keep(sound_copy(db, self.path), "automatic")
            self._changed_since_backup = False
        except (StudioError, sqlite3.DatabaseError, OSError) as error:
            _log.warning("No automatic backup was made: %s", error)


def open_bank(path: Path) -> Database:
    """Connect to a sound bank of this format version or an older one. Any other file is left untouched."""
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False)
    try:
        db = Database(connection, execute_plugins=False)
        _require_usable(db, path)
        # A rollback journal, SQLite's default, keeps the bank in one file that is safe to copy.
        for setting in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON"):
            db.execute(f"PRAGMA {setting}")
    except sqlite3.DatabaseError as error:
        connection.close()
        raise _explain(error, path) from error
    except StudioError:
        connection.close()
        raise
    return db


def sound_copy(db: Database, path: Path) -> bytes:
    """The whole bank, checked first, so that damaged backups never crowd out good ones."""
    with db.atomic():
        _require_usable(db, path)
        return db.conn.serialize()


def _require_usable(db: Database, path: Path) -> None:
    version = format_version(db)
    if version > FORMAT_VERSION:
        raise StudioError(
            f"{path} was made by a newer MCQ Studio (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). It was left as it is; update the studio to open it."
        )
    if version == 0 or db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedBank(path)
    # SQLite checks the pages' structure, not the text in them.
    if db.execute("SELECT 1 FROM versions WHERE NOT json_valid(question)").fetchone():
        raise DamagedBank(path)


def _empty_bank() -> bytes:
    with closing(Database(memory=True, execute_plugins=False)) as db:
        migrations.apply(db)
        return db.conn.serialize()


def _explain(error: Exception, path: Path) -> StudioError:
    if isinstance(error, UnicodeEncodeError | OverflowError):
        return StudioError(
            "The bank cannot hold a broken character or a number that large; nothing was changed."
        )
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return DamagedBank(path)
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) == errno.ENOSPC:
        return StudioError(
            f"The disk that holds {path} is full, so this change was not saved. "
            "Earlier work is safe; free some space and try again."
        )
    if code == sqlite3.SQLITE_BUSY:
        return StudioError(f"Another program is keeping {path} busy; nothing was changed. Try again.")
    return StudioError(f"Cannot use the bank {path}: {getattr(error, 'strerror', None) or error}.")
