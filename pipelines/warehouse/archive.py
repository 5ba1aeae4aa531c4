"""A backup: the zip archive of all that a league stores. It is trusted only once read in full."""

import json
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from ladder.errors import Refusal
from pipelines.league import League
from pipelines.league.file_names import readable
from pipelines.league.files import PARTIAL_SUFFIX
from pipelines.league.layout import BACKED_UP
from pipelines.league.settings import NewerFormat, refuse_newer
from pipelines.warehouse.changes import latest_change
from pipelines.warehouse.database import opened
from pipelines.warehouse.inspection import UNREADABLE, read_everything
from pipelines.warehouse.schema import stored_version

BACKUP_VERSION = 3
# What was in a folder before it was overwritten is kept as it was, damage and all.
SET_ASIDE = "before-"
_MANIFEST = "backup.json"
# Which of these `zipfile` raises depends on the byte that is wrong.
_BAD_ZIP = (
    *(zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError),
    *(KeyError, ValueError, TypeError),
)


class DamagedBackup(Refusal):
    def __init__(self, archive: Path) -> None:
        super().__init__(f"{archive} is damaged, or is not a ladder backup. Nothing was changed.")


def stored_files(league: League) -> Iterator[Path]:
    for part in league.paths(BACKED_UP):
        for path in sorted(part.rglob("*")) if part.is_dir() else [part]:
            if path.is_file() and path.name != ".lock" and path.suffix != PARTIAL_SUFFIX:
                yield path


def pack(league: League, archive: Path) -> None:
    manifest = {"format_version": BACKUP_VERSION, "made_at": datetime.now(UTC).isoformat()}
    files = list(stored_files(league))
    archive.touch(mode=0o600)  # It holds hidden names and organizers' files.
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        packed.writestr(_MANIFEST, json.dumps(manifest))
        for path in files:
            packed.write(path, "/".join(map(readable, path.relative_to(league.root).parts)))


def unpack(archive: Path, into: League) -> int:
    """Unpack a backup and read all of it. Returns the number of its last change."""
    if not archive.is_file():
        raise Refusal(f"There is no file {archive}.")
    try:
        with zipfile.ZipFile(archive) as packed:
            refuse_newer(_manifest(packed)["format_version"], archive, known=BACKUP_VERSION)
            if not _is_sound(packed):
                raise DamagedBackup(archive)
            packed.extractall(into.root)
        into.rules()
        return _last_change(into)
    except NewerFormat:
        raise
    except (Refusal, *_BAD_ZIP, *UNREADABLE):
        raise DamagedBackup(archive) from None


def is_good(archive: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            unpack(archive, League(Path(scratch)))
        except Refusal:
            return False
    return True


def made_at(archive: Path) -> str | None:
    """When a backup was made, in ISO form. None for any other file."""
    with suppress(OSError, *_BAD_ZIP), zipfile.ZipFile(archive) as packed:
        return str(_manifest(packed).get("made_at", ""))
    return None


def backups_of(league: League) -> list[Path]:
    """Those in the league's own folder, newest first."""
    found = [path for path in league.backups.glob("*.zip") if not path.name.startswith(SET_ASIDE)]
    return sorted(found, key=lambda path: (made_at(path) or "", path), reverse=True)


def newest_good_backup(league: League) -> Path | None:
    return next(filter(is_good, backups_of(league)), None)


def _manifest(packed: zipfile.ZipFile) -> dict[str, object]:
    try:
        return dict(json.loads(packed.read(_MANIFEST)))
    except OSError as error:  # A wrong offset is a seek to before the start.
        raise zipfile.BadZipFile from error


def _is_sound(packed: zipfile.ZipFile) -> bool:
    names = [PurePosixPath(name) for name in packed.namelist()]
    if any(name.is_absolute() or ".." in name.parts for name in names):
        return False
    with suppress(OSError):
        return packed.testzip() is None
    return False


def _last_change(league: League) -> int:
    revision = 0
    if league.database.exists():
        stored_version(league.database)
        with opened(league.database, read_only=True) as connection:
            read_everything(connection)
            revision = latest_change(connection)
    elif any(league.originals.glob("*")):
        raise Refusal("Files were loaded, so there should be a database.")
    return revision
