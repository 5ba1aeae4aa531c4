"""Writing files so that a crash leaves the old one or the new one, and one writer at a time."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

PARTIAL_SUFFIX = ".partial"
PATIENCE_SECONDS = 300
_PAUSES_SECONDS = (0.02, 0.1, 0.3, 0.6)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, and move it into place if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{secrets.token_hex(6)}{PARTIAL_SUFFIX}")
    try:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        _move_into_place(scratch, path)
    finally:
        for leftover in (scratch, scratch.with_name(f"{scratch.name}.wal")):  # DuckDB's journal
            leftover.unlink(missing_ok=True)


def _move_into_place(scratch: Path, path: Path) -> None:
    """Windows cannot replace a file while a reader, a virus scanner or a sync tool has it open."""
    for pause in _PAUSES_SECONDS:
        with suppress(PermissionError):
            scratch.replace(path)
            return
        time.sleep(pause)
    scratch.replace(path)


def write_atomically(path: Path, content: bytes | str) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)


def sweep_partial_files(*folders: Path, spare_seconds: float = 600) -> None:
    """Delete the scratch files that a crash left behind."""
    for folder in folders:
        for path in folder.glob(f".*{PARTIAL_SUFFIX}*"):
            # A recent one may belong to a writer that needs no lock.
            with suppress(OSError):
                if spare_seconds and time.time() - path.stat().st_mtime <= spare_seconds:
                    continue
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def is_read_only(folder: Path) -> bool:
    return folder.is_dir() and not os.access(folder, os.W_OK)


def is_locked(folder: Path) -> bool:
    if is_read_only(folder):
        return False
    try:
        with _lock(folder).acquire(timeout=0):
            return False
    except Timeout:
        return True


def _lock(folder: Path) -> BaseFileLock:
    return FileLock(folder.resolve() / ".lock", is_singleton=True)


@contextmanager
def locked(folder: Path, if_long: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold the folder's lock, which the system frees if we die. A thread may take it twice.

    `if_long` is called once if the wait for it is long.
    """
    if is_read_only(folder):  # No lock can be made in it, and we can change nothing.
        yield
        return
    lock = _lock(folder)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        print(f"Waiting for another change to {folder} to finish...", file=sys.stderr, flush=True)
        try:
            lock.acquire(timeout=PATIENCE_SECONDS)
        except Timeout:
            if_long()
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
