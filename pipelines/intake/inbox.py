"""The inbox, and which of its files are whole."""

import os
import zipfile
from contextlib import suppress
from pathlib import Path

from pipelines.intake.file_activity import in_use, seconds_untouched
from pipelines.intake.rejected import free_name
from pipelines.intake.sources import files_in
from pipelines.league import League
from pipelines.league.file_names import readable

_DOWNLOADING = (".part", ".partial", ".crdownload", ".download", ".filepart", ".tmp")
# How long a file must lie untouched before an unattended run takes it.
QUIET_SECONDS = 5
QUIET_SECONDS_IF_CUT_SHORT = 30


def inbox_files(league: League) -> list[Path]:
    """Everything in the inbox but downloads in progress."""
    return [path for path in files_in(league.inbox) if path.suffix.lower() not in _DOWNLOADING]


def ready_files(league: League, *, unattended: bool) -> list[Path]:
    """The files for a run to take. One whose name is not text is renamed."""
    whole = whole_files(league, unattended=unattended)
    return [_with_readable_name(league, path) for path in whole]


def whole_files(league: League, *, unattended: bool) -> list[Path]:
    """The inbox's files, less those that may still be being copied."""
    files = [path for path in inbox_files(league) if not unattended or _settled(path)]
    busy = in_use(files)
    return [path for path in files if path not in busy]


def _with_readable_name(league: League, path: Path) -> Path:
    """A name that is not text could go into no log, message or backup."""
    name = str(path.relative_to(league.inbox))
    if readable(name) != name:
        with suppress(OSError):
            return path.rename(free_name(league.inbox, path))
    return path


def _settled(path: Path) -> bool:
    try:
        quiet = seconds_untouched(path)
        return quiet >= (QUIET_SECONDS if _looks_whole(path) else QUIET_SECONDS_IF_CUT_SHORT)
    except OSError:
        return False


def _looks_whole(path: Path) -> bool:
    if not os.access(path, os.R_OK):
        return False  # It is taken after the longer wait, to be rejected with the reason.
    with path.open("rb") as file:
        start = file.read(4)
        file.seek(max(0, path.stat().st_size - 2))
        end = file.read().strip(b"\0")
    if start.startswith(b"PK"):
        return zipfile.is_zipfile(path)
    return end.endswith((b"\n", b"\r", b"}", b"]", b">"))
