"""The studio's own copies of the bank: their names, and which of them are kept."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from mcq_studio.files import write_whole

INTERVAL = timedelta(minutes=15)
KEEP_LATEST = 5
KEEP_DAYS = 10

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})-([a-z-]+)\.db")


@dataclass(frozen=True)
class Backup:
    name: str
    made_at: float  # Seconds since 1970.
    reason: str  # automatic, manual, before-migration, before-restore or damaged.
    size: int


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def all(self) -> list[Backup]:
        """Newest first."""
        matches = (_NAME.fullmatch(path.name) for path in sorted(self.path.glob("*.db"), reverse=True))
        return [
            Backup(
                name=match[0],
                made_at=datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC).timestamp(),
                reason=match[2],
                size=(self.path / match[0]).stat().st_size,
            )
            for match in matches
            if match
        ]

    def is_due(self) -> bool:
        now = datetime.now(UTC)
        stamps = (path.name.removesuffix("-automatic.db") for path in self.path.glob("*-automatic.db"))
        return not any(f"{now - INTERVAL:{_STAMP}}" < stamp <= f"{now:{_STAMP}}" for stamp in stamps)

    def keep(self, content: bytes, reason: str) -> Path:
        self.path.mkdir(mode=0o700, exist_ok=True)
        path = self.path / f"{datetime.now(UTC):{_STAMP}}-{reason}.db"
        write_whole(path, content)
        self._rotate()
        return path

    def _rotate(self) -> None:
        """Keep the latest few and the last of each recent working day. Only automatic backups are removed."""
        names = [backup.name for backup in self.all() if backup.reason == "automatic"]
        last_of_each_day = {name[:8]: name for name in reversed(names)}
        kept = {*names[:KEEP_LATEST], *sorted(last_of_each_day.values())[-KEEP_DAYS:]}
        for name in set(names) - kept:
            (self.path / name).unlink(missing_ok=True)
