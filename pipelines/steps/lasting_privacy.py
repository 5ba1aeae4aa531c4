"""Who is hidden or erased, kept outside the database so that going back to an older one keeps it.

An erased person is known only by where their results are, and never by name.
"""

from contextlib import suppress

import polars as pl
from pydantic import BaseModel

from ladder.errors import Refusal
from ladder.identity.decisions import Hide, MaskText, UnmaskText
from ladder.identity.directory import mentions_of
from ladder.identity.privacy import ERASED
from pipelines.league import League
from pipelines.league.recovery import keep_record
from pipelines.publish.state import LeagueState
from pipelines.warehouse import open_warehouse

RESULT = ("made_at", "event_id", "entry")  # the same in every copy of one league's database


class Privacy(BaseModel):
    hidden: list[Hide] = []
    masked: list[MaskText] = []
    erased: dict[str, list[tuple[str, str, int]]] = {}  # each stand-in's results


def keep_privacy(state: LeagueState) -> None:
    league = state.league
    erased = _kept(league).erased  # A database that has lost a result still owes it this.
    with open_warehouse(league) as warehouse:
        if any(change.kind == "erase" for change in warehouse.changes()):
            rows = warehouse.every_result().filter(pl.col("player").str.contains(ERASED))
            for (stand_in,), theirs in rows.group_by("player", maintain_order=True):
                erased[stand_in] = sorted({*erased.get(stand_in, ()), *theirs[RESULT].rows()})
    privacy = Privacy(hidden=hides_in(state), masked=masks_in(state), erased=erased)
    keep_record(league, league.privacy_record, privacy.model_dump_json())


def latest_privacy(league: League) -> Privacy | None:
    """With what is stored but not yet published, if the database can say. None if nothing can."""
    with suppress(Refusal):
        if league.database.exists():
            keep_privacy(LeagueState.load(league))
    with suppress(OSError, ValueError):
        return Privacy.model_validate_json(league.privacy_record.read_bytes())
    return None


def hides_in(state: LeagueState) -> list[Hide]:
    """For each hidden person, a decision that would hide all their spellings and no namesake."""
    entries = state.identities.entries
    asked = entries.filter("asked", ~pl.col("name").str.contains(ERASED))
    shown = entries.filter(pl.col("group").is_in(asked["group"].implode()), ~pl.col("hidden"))
    return [
        Hide(mentions_of(own), mentions_of(shown.join(own, on="group", how="semi")))
        for _, own in asked.group_by("person", maintain_order=True)
    ]


def masks_in(state: LeagueState) -> list[MaskText]:
    last = {
        (it.player, it.text): it for it in state.decisions if isinstance(it, MaskText | UnmaskText)
    }
    return [decision for decision in last.values() if isinstance(decision, MaskText)]


def _kept(league: League) -> Privacy:
    with suppress(OSError, ValueError):
        return Privacy.model_validate_json(league.privacy_record.read_bytes())
    return Privacy()
