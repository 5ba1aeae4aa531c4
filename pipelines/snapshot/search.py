"""The forgiving search, among the published players."""

import polars as pl

from ladder.identity.search import NameIndex, best_first
from pipelines.snapshot.cache import remembered
from pipelines.snapshot.reader import Snapshot

LONGEST_SEARCH = 100


def matching_players(snapshot: Snapshot, table: pl.DataFrame, typed: str) -> pl.DataFrame:
    """The rows whose player has, or once had, this id or a name like this. Best matches first."""
    by_id = snapshot.query(
        "SELECT player_no AS owner, 0 AS miss FROM links WHERE player_id = $id",
        {"id": typed.strip()},
    )
    found = by_id if by_id.height else _player_index(snapshot).search(typed)
    return best_first(table, "player_no", found)


def closest_player(snapshot: Snapshot, typed: str) -> str | None:
    """The shown name of the player to offer after "Did you mean", if any is near enough."""
    player_no = _player_index(snapshot).closest(typed)
    if player_no is None:
        return None
    sql = "SELECT player FROM players WHERE player_no = $player_no"
    return str(snapshot.query(sql, {"player_no": player_no}).item())


@remembered
def _player_index(snapshot: Snapshot) -> NameIndex:
    spellings = snapshot.query("SELECT DISTINCT player_no, folded FROM spellings")
    return NameIndex.of(spellings["player_no"], spellings["folded"])
