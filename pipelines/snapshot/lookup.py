"""Finding a published player by id, or by any spelling that is theirs alone."""

from collections.abc import Sequence

import polars as pl

from ladder import remedies
from ladder.errors import Refusal
from ladder.identity.lookup import Lookup
from ladder.wording import listing
from pipelines.snapshot.cache import remembered
from pipelines.snapshot.reader import Snapshot
from pipelines.snapshot.search import closest_player


def match_players(snapshot: Snapshot, names: Sequence[str]) -> pl.DataFrame:
    """(name, player_no, player_id, player): no row for a stranger, and several for namesakes."""
    asked = pl.Series("name", names, pl.String).unique()
    found = _lookup(snapshot).matches(asked.to_list())
    found = found.select(asked.gather(found["asked"]), player_no="owner")
    return found.join(_players(snapshot), on="player_no").sort("name", "player_no")


def find_player(snapshot: Snapshot, name: str) -> int:
    """The `player_no` of the one player whom this id or name means."""
    matches = match_players(snapshot, [name])
    if matches.height > 1:
        ids = listing(matches["player_id"])
        raise Refusal(f'"{name}" could be {matches.height} players. Use one of their ids: {ids}.')
    if matches.is_empty():
        closest = closest_player(snapshot, name)
        hint = f'Did you mean "{closest}"?' if closest else remedies.SEE_LADDER
        raise Refusal(f'There is no player "{name}". ', hint)
    return int(matches["player_no"][0])


@remembered
def _lookup(snapshot: Snapshot) -> Lookup:
    return Lookup(
        snapshot.query("SELECT name, player_no AS owner FROM spellings"),
        snapshot.query("SELECT player_id, player_no AS owner FROM links"),
    )


@remembered
def _players(snapshot: Snapshot) -> pl.DataFrame:
    return snapshot.query("SELECT player_no, player_id, player FROM players")
