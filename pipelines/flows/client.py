"""Pointing Prefect at a server."""

from collections.abc import Iterator
from contextlib import contextmanager

from prefect.events.worker import EventsWorker
from prefect.logging.handlers import APILogWorker
from prefect.settings import PREFECT_API_URL, temporary_settings


@contextmanager
def using(api_url: str) -> Iterator[None]:
    """Flows called inside the block report to this server."""
    with temporary_settings({PREFECT_API_URL: api_url}):
        yield


def finish_reporting() -> None:
    """Send what is queued now. At exit, Prefect would keep trying a server that has gone."""
    APILogWorker.drain_all(timeout=10)
    EventsWorker.drain_all(timeout=10)
