"""Telling whoever waits how a long piece of work is getting on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
# What is being done, how many of its items are done, and of how many. 0 of 0 if it has none.
Listener = Callable[[str, int, int], None]

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda *_: None)


@contextmanager
def progress_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tell_progress(doing: str, done: int = 0, total: int = 0) -> None:
    _listener.get()(doing, done, total)


def counting(items: Sequence[Item], doing: str) -> Iterator[Item]:
    for done, item in enumerate(items):
        tell_progress(doing, done, len(items))
        yield item
