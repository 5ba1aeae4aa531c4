"""How a front end learns that a change was published, but something that it owes was not done."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Shortfall:
    found: bool = False


_watched: ContextVar[Shortfall | None] = ContextVar("shortfall", default=None)


@contextmanager
def watching_for_shortfall() -> Iterator[Shortfall]:
    shortfall = Shortfall()
    token = _watched.set(shortfall)
    try:
        yield shortfall
    finally:
        _watched.reset(token)


def note_shortfall(found: bool) -> None:
    """Every delivery tries all debts, so the last one has the say."""
    if shortfall := _watched.get():
        shortfall.found = found
