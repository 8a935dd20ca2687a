"""Making a backup, and going back to one."""

from contextlib import closing
from pathlib import Path

from mcq_studio.bank.backup_folder import Backup
from mcq_studio.bank.store import DamagedBank, Store, open_bank, sound_copy
from mcq_studio.errors import StudioError
from mcq_studio.files import write_whole


class Backups:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Backup]:
        """The backups in the studio's own folder that can be restored, newest first."""
        return [backup for backup in self._store.backups.all() if backup.reason != "damaged"]

    def make(self, path: Path | None = None) -> Path:
        """Copy the bank to `path`, or else into the studio's own folder, where it is kept for good."""
        with self._store.reading() as db:
            if path is not None and path.exists() and path.samefile(self._store.path):
                raise StudioError(f"{path} is the bank itself; choose another name for the backup.")
            content = sound_copy(db, self._store.path)
            if path is None:
                return self._store.backups.keep(content, "manual")
        write_whole(path, content)
        return path

    def restore(self, name: str) -> None:
        """Go back to one of `all`."""
        if name not in (backup.name for backup in self.all()):
            raise StudioError(f"There is no backup named {name}.")
        self.restore_file(self._store.backups.path / name)

    def restore_file(self, path: Path) -> None:
        """Replace the bank by a backup. The present bank is kept, even a damaged one."""
        if not path.is_file():
            raise StudioError(f"There is no file {path}.")
        with self._store.closed():
            with closing(open_bank(path)) as backup:
                content = backup.conn.serialize()
            if self._store.path.exists():
                self._keep_present_bank()
            self._store.replace_file(content)

    def _keep_present_bank(self) -> None:
        bank = self._store.path
        try:
            with closing(open_bank(bank)) as db:
                self._store.backups.keep(db.conn.serialize(), "before-restore")
        except DamagedBank:
            self._store.backups.keep(bank.read_bytes(), "damaged")
