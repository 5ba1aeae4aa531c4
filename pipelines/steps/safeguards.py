"""What an update does so that later damage can be noticed and mended."""

import zlib
from dataclasses import replace
from datetime import date, timedelta

from ladder import remedies
from ladder.errors import Refusal
from pipelines.league import League
from pipelines.league.files import locked, write_atomically
from pipelines.league.recovery import keep_copy
from pipelines.publish.state import LeagueState
from pipelines.warehouse.damage import sound_database
from pipelines.warehouse.id_key import key_in_file
from pipelines.warehouse.seal import Seal, read_seal, write_seal
from pipelines.warehouse.store import Warehouse

_SEALED_FILES = ("ladder.csv", "ladder.json", "ladder.html")
_LONGEST_PAUSE = timedelta(days=730)  # between two publishes, if the clock is to be believed


def seal_publication(state: LeagueState) -> list[str]:
    """Record what has just been published, and mend the key file. Returns what to tell."""
    league = state.league
    with sound_database(league, write=False) as connection:
        log = Warehouse(connection).log_digest(state.revision)
    checksums = published_checksums(league)
    write_seal(league, Seal(state.revision, log, checksums, as_of=str(state.as_of)))
    keep_copy(league, league.settings, league.settings_copy)
    if key_in_file(league) == state.id_key:
        return []
    write_atomically(league.id_key, state.id_key + "\n")
    return [f"{league.id_key.name} was put back from the database, so players keep their links."]


def published_checksums(league: League) -> dict[str, int]:
    """Those of the files that can be read: one that is open in a spreadsheet may not be."""
    checksums = {}
    for name in _SEALED_FILES:
        try:
            checksums[name] = zlib.crc32((league.published / name).read_bytes())
        except OSError:
            continue
    return checksums


def refuse_wrong_clock(state: LeagueState) -> None:
    """No event is stored before its day, so one that lies ahead means that the day is wrong."""
    latest = state.events["date"].max()
    if isinstance(latest, date) and latest > state.as_of:
        raise Refusal(
            f"This computer's clock says that it is {state.as_of} in "
            f"{state.rules.league.time_zone}, but an event on {latest} is stored. "
            "The old ladder was kept.\nSet the clock, or wait for that day."
        )


def refuse_leap_ahead(state: LeagueState) -> None:
    """With a clock that is years ahead, every player would go inactive."""
    seal = read_seal(state.league)
    if seal and seal.as_of and state.as_of - date.fromisoformat(seal.as_of) > _LONGEST_PAUSE:
        raise Refusal(
            f"This computer's clock says that it is {state.as_of}, but the ladder was last "
            f"published on {seal.as_of}. The old ladder was kept.\nSet the clock. ",
            remedies.ACCEPT_DATE,
        )


def accept_date(league: League) -> None:
    """Let the next ladder have whatever date the clock gives."""
    league.rules()
    with locked(league.root):
        if seal := read_seal(league):
            write_seal(league, replace(seal, as_of=""))
