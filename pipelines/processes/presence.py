"""How other commands learn that `ladder serve` is running for a league."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ladder import remedies
from ladder.errors import Refusal
from pipelines.league import League
from pipelines.league.files import write_atomically

_FRESH_SECONDS = 60


@contextmanager
def sole_server(league: League) -> Iterator[None]:
    lock = FileLock(league.root / ".serve.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise Refusal(f"{league.root} is being served already. ", remedies.STOP_SERVING) from None
    try:
        yield
    finally:
        _note(league).unlink(missing_ok=True)
        lock.release()


def announce(league: League, api_url: str) -> None:
    """Call this every few seconds. A note that is no longer renewed is not believed."""
    with suppress(OSError):
        write_atomically(_note(league), api_url)


def served_api_url(league: League) -> str | None:
    try:
        fresh = time.time() - _note(league).stat().st_mtime < _FRESH_SECONDS
        return _note(league).read_text(encoding="utf-8") if fresh else None
    except OSError:
        return None


def _note(league: League) -> Path:
    return league.cache / "serving.txt"
