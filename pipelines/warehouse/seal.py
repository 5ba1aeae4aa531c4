"""`last-published.json`: where the log stood at the last publish, kept outside the database.

A database that was lost, or swapped for an older or another one, does not continue that log.
"""

import json
import zlib
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path

from pipelines.league import League
from pipelines.league.files import write_atomically
from pipelines.warehouse.changes import latest_change
from pipelines.warehouse.database import Connection, opened
from pipelines.warehouse.inspection import UNREADABLE
from pipelines.warehouse.store import Warehouse

SEAL_VERSION = 1


@dataclass(frozen=True)
class Seal:
    revision: int
    log: str  # a digest of the log up to that change
    files: dict[str, int] = field(default_factory=dict)  # a checksum of each published file
    # After a restore or an accepted loss, the snapshot is from a history that was given up.
    starts_afresh: bool = False
    as_of: str = ""  # the published ladder's date, by which a clock that leaps ahead is noticed


def read_seal(league: League) -> Seal | None:
    """None if there is none, or if it is damaged itself."""
    try:
        stored = json.loads(league.seal.read_bytes())
        return Seal(**stored["seal"]) if stored["checksum"] == _checksum(stored["seal"]) else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def write_seal(league: League, seal: Seal) -> None:
    fields = asdict(seal)
    stored = {"format_version": SEAL_VERSION, "seal": fields, "checksum": _checksum(fields)}
    write_atomically(league.seal, json.dumps(stored, indent=1))


def start_afresh(league: League) -> None:
    """Let whatever the database holds be published next."""
    write_seal(league, Seal(0, "", starts_afresh=True))


def last_published_change(league: League) -> int:
    """By the seal or by the snapshot, so that either may be lost."""
    seal = read_seal(league) or Seal(0, "")
    return seal.revision if seal.starts_afresh else max(seal.revision, snapshot_revision(league))


def break_in_log(league: League, connection: Connection) -> str | None:
    """How the database fails to continue what was last published, if it does."""
    stored, published = latest_change(connection), last_published_change(league)
    if stored < published:
        return (
            f"is older than the published ladder: its log ends at change {stored:,}, "
            f"and change {published:,} was published"
        )
    seal = read_seal(league)
    if seal and Warehouse(connection).log_digest(seal.revision) != seal.log:
        return "is not the one that the ladder was published from: its log has other changes"
    return None


def snapshot_revision(league: League) -> int:
    """0 if no snapshot can be read."""
    try:
        status = league.snapshot.stat()
    except OSError:
        return 0
    return _revision_in(league.snapshot, status.st_ino, status.st_mtime_ns)


@lru_cache(maxsize=1)
def _revision_in(snapshot: Path, *_version_of_file: int) -> int:
    try:
        with opened(snapshot, read_only=True) as connection:
            [(revision,)] = connection.execute("SELECT revision FROM meta").fetchall()
    except UNREADABLE:
        return 0
    return int(revision)


def _checksum(fields: object) -> int:
    return zlib.crc32(json.dumps(fields, sort_keys=True).encode())
