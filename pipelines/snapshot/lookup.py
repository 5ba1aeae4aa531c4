"""Finding a published player by id, or by any spelling that is theirs alone."""

from collections.abc import Sequence

import polars as pl

from ladder.errors import Refusal
from ladder.identity.keys import folded, plain_key, search_key
from ladder.wording import listing
from pipelines.snapshot.reader import Snapshot

_MATCHES = """
    WITH asked AS (
        SELECT unnest($names::VARCHAR[]) AS name, unnest($plain::VARCHAR[]) AS plain_key,
               unnest($search::VARCHAR[]) AS search_key
    ), matches AS (
        SELECT asked.name, player_no, 1 AS step FROM asked JOIN links ON asked.name = player_id
        UNION SELECT asked.name, player_no, 2 FROM asked JOIN spellings USING (name)
        UNION SELECT asked.name, player_no, 3 FROM asked JOIN spellings USING (plain_key)
        UNION SELECT asked.name, player_no, 4 FROM asked JOIN spellings USING (search_key)
    )
    SELECT name, player_no, player_id, player FROM matches JOIN players USING (player_no)
    QUALIFY step = min(step) OVER (PARTITION BY name)
    ORDER BY name, player_no
"""


def match_players(snapshot: Snapshot, names: Sequence[str]) -> pl.DataFrame:
    """(name, player_no, player_id, player): no row for a stranger, and several for namesakes."""
    asked = pl.Series(names, dtype=pl.String).unique()
    keys = {"names": asked, "plain": plain_key(asked), "search": search_key(asked)}
    return snapshot.query(_MATCHES, {key: values.to_list() for key, values in keys.items()})


def find_player(snapshot: Snapshot, name: str) -> int:
    """The `player_no` of the one player whom this id or name means."""
    matches = match_players(snapshot, [name.strip()])
    if matches.height > 1:
        ids = listing(matches["player_id"])
        raise Refusal(f'"{name}" could be {matches.height} players. Use one of their ids: {ids}.')
    if matches.is_empty():
        raise Refusal(f'There is no player "{name}". {_suggestion(snapshot, name)}')
    return int(matches["player_no"][0])


def _suggestion(snapshot: Snapshot, name: str) -> str:
    from rapidfuzz import fuzz, process

    spellings = snapshot.query("SELECT name, folded FROM spellings")
    wanted = folded(pl.Series([name]))[0]
    close = process.extractOne(
        wanted, spellings["folded"].to_list(), scorer=fuzz.WRatio, score_cutoff=80
    )
    if close is None:
        return "`ladder show --all` lists everyone."
    return f'Did you mean "{spellings["name"][close[2]]}"?'
