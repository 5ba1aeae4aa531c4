"""An event as its players see it, worked out once however many phones ask."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import polars as pl

from ladder.errors import Refusal
from ladder.live.event import Event
from ladder.live.standings import standings
from pipelines.league import League
from pipelines.live.folder import EventFolder
from pipelines.live.hosted import find_event
from pipelines.live.masked_events import for_the_public
from pipelines.live.whereabouts import Place, alphabetical, whereabouts

NO_VERSION = "none"
_EVENTS_KEPT = 16

Stamp = tuple[int, int, int] | None


@dataclass(frozen=True)
class PublicView:
    event: Event
    version: str  # It changes only when something on the players' page does.

    @cached_property
    def names(self) -> list[str]:
        return alphabetical(self.event.names)

    @cached_property
    def places(self) -> dict[str, Place]:
        """In the open round, by name."""
        round = self.event.open_round
        places = whereabouts(round, self.event.in_teams) if round else {}
        return {name: places[name] for name in self.names if name in places}

    @cached_property
    def standings(self) -> pl.DataFrame:
        return standings(self.event)


def public_view(league: League, folder: EventFolder) -> PublicView | None:
    """None if the event cannot be shown. While nothing changes, it opens no file."""
    # Hiding a name publishes the ladder, so the snapshot stands for the hidden names.
    return _view(league, folder, _stamp(folder.facts), _stamp(league.snapshot))


def current_version(league: League, code: str) -> str:
    folder = _folder(league, code, _stamp(league.events))
    view = public_view(league, folder) if folder else None
    return view.version if view else NO_VERSION


@lru_cache(maxsize=_EVENTS_KEPT)
def _folder(league: League, code: str, stamp: Stamp) -> EventFolder | None:
    return find_event(league, code)


@lru_cache(maxsize=_EVENTS_KEPT)
def _view(league: League, folder: EventFolder, *stamps: Stamp) -> PublicView | None:
    try:
        event = for_the_public(league, folder.load())
    except Refusal:
        return None
    if event.open_round:
        # Players do not see these, so a saved score should not redraw every phone in the hall.
        event = event.with_round(len(event.rounds), event.open_round.but(scores={}))
    return PublicView(event, hashlib.sha256(event.model_dump_json().encode()).hexdigest())


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
