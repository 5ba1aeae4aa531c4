"""Recovery copies: the last good version of a file, by which damage is noticed and mended."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pipelines.league.files import locked, replacing
from pipelines.league.git_ignore import ignore_private_files
from pipelines.league.layout import Layout, parts


@contextmanager
def changing_copies(league: Layout) -> Iterator[None]:
    """They have a lock of their own, so that revoking a link never waits for the nightly run."""
    if not league.recovery.exists():
        ignore_private_files(league.root)
        league.recovery.mkdir(exist_ok=True)
    with locked(league.recovery):
        yield


def keep_copy(league: Layout, original: Path, copy: Path) -> None:
    """The copy is as private as its original."""
    _keep(league, copy, original.read_bytes(), original.stat().st_mode & 0o066 | 0o600)


def keep_record(league: Layout, path: Path, text: str) -> None:
    """Something that must be known even when the database is lost, and is as private as that."""
    mode = league.database.stat().st_mode & 0o066 if league.database.exists() else 0
    _keep(league, path, text.encode(), mode | 0o600)


def _keep(league: Layout, path: Path, content: bytes, mode: int) -> None:
    with suppress(OSError):
        if path.read_bytes() == content:
            return
    with changing_copies(league), replacing(path) as scratch:
        scratch.touch(mode=mode)
        scratch.write_bytes(content)


def move_copies_out_of_cache(league: Layout) -> None:
    """Format 2 kept them there. In a folder that we cannot write to, they stay and still count."""
    for part in parts():
        if part.formerly and (old := league.root / part.formerly).exists():
            with suppress(OSError), changing_copies(league):
                if not (new := league.root / part.name).exists():
                    keep_copy(league, old, new)
                old.unlink()
