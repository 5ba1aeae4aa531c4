"""New names that may be a hidden player's. They are not published until the question is answered.

A player who was on the ladder before the other was hidden stays on it: the maintainer was told.
"""

import polars as pl

from ladder.identity.identities import Identities
from ladder.identity.past import Past


def withheld_players(questions: pl.DataFrame, identities: Identities, past: Past) -> pl.Series:
    """The ids of the players whom an open question pairs with one who was hidden earlier."""
    entry_of, entries = identities.roster.entry_of, identities.entries
    hidings = pl.DataFrame(
        [(entry_of[who], change) for who, change in past.hidden_in.items() if who in entry_of],
        {"entry_no": pl.UInt32, "hidden_in": pl.Int32},
        orient="row",
    )
    pairs = pl.concat(
        questions.select(player_id=f"player_id_{one}", other=f"player_id_{other}")
        for one, other in ("ab", "ba")
    )
    players = (
        identities.players.join(pairs, on="player_id", how="semi")
        .join(entries.select("player_no", "entry_no", "name", "spared"), on="player_no")
        .join(past.arrivals, on="name", how="left")
        .join(hidings, on="entry_no", how="left")
        .group_by("player_id", "hidden")
        .agg(pl.col("spared").any(), pl.max("hidden_in"), arrived=pl.min("change"))
    )
    shown = players.filter(~pl.col("hidden"), ~pl.col("spared")).select("player_id", "arrived")
    hidden = players.filter("hidden").select("hidden_in", other="player_id")
    paired = pairs.join(shown, on="player_id").join(hidden, on="other")
    later = (pl.col("arrived") > pl.col("hidden_in")).fill_null(True)
    return paired.filter(later)["player_id"].unique().sort()
