"""Opening what a league published last."""

import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from functools import lru_cache
from pathlib import Path

import duckdb

from ladder import remedies
from ladder.errors import Refusal
from ladder.rules import Rules
from pipelines.league import League
from pipelines.league.folder import today
from pipelines.league.settings import refuse_newer
from pipelines.snapshot.reader import SNAPSHOT_VERSION, Snapshot
from pipelines.warehouse.database import attach, connect

_COPY = "ladder-snapshot-"
# A younger copy may not have been opened yet.
_COPY_SECONDS = 60

_open: dict[Path, Snapshot] = {}
_opening = threading.Lock()


def open_snapshot(league: League) -> Snapshot:
    """The latest snapshot, or an empty one. Cheap to call again, and never waits for a writer."""
    path = league.snapshot
    if not path.is_file():
        rules = league.rules()
        return _unpublished(league, rules.model_dump_json(), today(rules))
    with _opening:
        status = path.stat()
        stamp = f"{path}:{status.st_ino}:{status.st_mtime_ns}"
        if path not in _open or _open[path].stamp != stamp:
            _open.clear()
            _open[path] = _attached(path, stamp)
        return _open[path]


def _attached(path: Path, stamp: str) -> Snapshot:
    connection = connect()
    try:
        with _private_copy(path) as copy:
            attach(connection, copy, "published", read_only=True)
        [(version,)] = connection.sql("SELECT format_version FROM published.meta").fetchall()
        refuse_newer(version, path, known=SNAPSHOT_VERSION)
        snapshot = Snapshot(connection, stamp)
        if version < SNAPSHOT_VERSION:
            from pipelines.snapshot.stand_ins import upgraded

            return upgraded(snapshot)
        return snapshot
    except duckdb.Error:
        raise Refusal(f"{path} cannot be read. ", remedies.RECOMPUTE) from None


@contextmanager
def _private_copy(path: Path) -> Iterator[Path]:
    """Windows cannot replace a file that is open, so readers keep only a copy open.

    Elsewhere the copy is deleted as soon as it is open. Windows allows that once it is closed, so
    there the next reader clears it away.
    """
    scratch = Path(tempfile.gettempdir())
    if sys.platform == "win32":
        for leftover in scratch.glob(f"{_COPY}*"):
            with suppress(OSError):
                if time.time() - leftover.stat().st_mtime > _COPY_SECONDS:
                    shutil.rmtree(leftover)
    with ExitStack() as stack:
        try:
            folder = tempfile.TemporaryDirectory(prefix=_COPY, ignore_cleanup_errors=True)
            copy = shutil.copyfile(path, Path(stack.enter_context(folder), path.name))
        except OSError:  # A full disk must not take the ladder off the air.
            copy = path
        yield copy


@lru_cache(maxsize=1)
def _unpublished(league: League, rules: str, as_of: date) -> Snapshot:
    from pipelines.snapshot.stand_ins import empty_snapshot  # It is slow to load, and seldom used.

    stamp = f"{league.root}:unpublished:{as_of}:{hash(rules)}"
    return empty_snapshot(Rules.model_validate_json(rules), as_of, stamp)
