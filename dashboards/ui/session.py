"""The league that this dashboard serves."""

import os

from pipelines.league import League
from pipelines.snapshot import Snapshot, open_snapshot


def current_league() -> League:
    return League.open(os.environ.get("LADDER_LEAGUE", "."))


def current_snapshot() -> Snapshot:
    """The latest published ladder. Ask once per page, so that all its figures agree."""
    return open_snapshot(current_league())
