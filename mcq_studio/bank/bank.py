"""The one door to a bank."""

from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from mcq_studio.bank.backups import Backups
from mcq_studio.bank.courses import Courses
from mcq_studio.bank.coverage import Coverage
from mcq_studio.bank.documents import Documents
from mcq_studio.bank.edits import Edits
from mcq_studio.bank.exams import Exams
from mcq_studio.bank.history import History
from mcq_studio.bank.questions import Questions
from mcq_studio.bank.run_log import RunLog
from mcq_studio.bank.search import Search
from mcq_studio.bank.store import Store
from mcq_studio.errors import StudioError


class Bank:
    """Safe to use from several threads and processes. Once a method returns, its change is on the disk.

    The file is opened at first use, so `backups` also works when the bank is damaged.
    """

    def __init__(self, folder: Path) -> None:
        self._store = store = Store(Path(folder))
        self._studio_lock = FileLock(store.folder / "studio.lock", timeout=0, mode=0o600, thread_local=False)
        self.courses = Courses(store)
        self.documents = Documents(store)
        self.questions = Questions(store)
        self.edits = Edits(self.questions)
        self.history = History(store)
        self.search = Search(store)
        self.coverage = Coverage(store, self.documents)
        self.exams = Exams(store, self.search)
        self.run_log = RunLog(store)
        self.backups = Backups(store)

    def check(self) -> None:
        """Raise `DamagedBank`, or `StudioError` for a newer bank, unless this one can be used."""
        with self._store.reading():
            pass

    def claim(self) -> None:
        """Become the only studio on this bank until `close`. Commands need no claim, and work beside one."""
        with self._store.explained_errors():
            self._store.make_folder()
            try:
                self._studio_lock.acquire()
            except Timeout:
                raise StudioError(
                    f"Another studio is already open on the bank in {self._store.folder}. "
                    "Use its window, or close it first."
                ) from None

    def close(self) -> None:
        self._store.close()
        self._studio_lock.release(force=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
