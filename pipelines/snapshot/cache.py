"""Answers that are worked out once for each published ladder."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache, cached, keys

from pipelines.snapshot.reader import Snapshot

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")
_ANSWERS_KEPT = 8


def remembered(
    query: Callable[Concatenate[Snapshot, _Arguments], _Answer],
) -> Callable[Concatenate[Snapshot, _Arguments], _Answer]:
    """Keep a query's latest answers. Callers share them, so must not change them."""
    # With a condition, a crowd that arrives after a publish waits for one answer.
    return cached(LRUCache(_ANSWERS_KEPT), _key, condition=Condition())(query)


def _key(snapshot: Snapshot, /, *args: Hashable, **kwargs: Hashable) -> Hashable:
    return keys.hashkey(snapshot.stamp, *args, **kwargs)
