"""Players whose own results suggest that they are two people."""

import polars as pl

from ladder.identity.arrays import repeated
from ladder.identity.identities import Identities
from ladder.identity.spellings import label_numbers

TWO_PLACES = "two regions on one date"
TWO_CLUBS = "two clubs"
# The odds on two people. Most players with two clubs have simply moved, and few go back.
_TWO_PLACES_ODDS = 3.0
_WENT_BACK_ODDS = 0.5
_MOVED_ODDS = 0.05
_FEW_CHANGES, _USUAL_SHARE_OF_MOVERS = 5, 1 / 3


def double_bookings(identities: Identities) -> pl.DataFrame:
    """(player_no, row, date, region_no): results in different regions on one date."""
    rows = identities.roster.rows
    suspects = repeated(identities.player_no.to_numpy(), rows["date"].to_physical().to_numpy())
    found = rows[suspects].select(
        "date",
        row=pl.Series(suspects, dtype=pl.UInt32),
        player_no=identities.player_no.gather(suspects),
        region_no=label_numbers(rows["region"].gather(suspects)),
    )
    region = pl.col("region_no")
    return found.drop_nulls().filter((region.min() != region.max()).over("player_no", "date"))


def club_changes(identities: Identities) -> pl.DataFrame:
    """(player_no, returned) for players of several clubs, and whether they went back to one."""
    entries = identities.entries.filter(pl.col("results") > 0).drop_nulls("club_no")
    if _brackets_keep_changing(entries):
        entries = entries.drop_nulls("stated_club_no")
    club = pl.col("club_no")
    movers = entries.filter((club.min() != club.max()).over("player_no"))
    rows = identities.roster.rows.join(movers.select("entry_no", "player_no", club), on="entry_no")
    return (
        rows.sort("date", "club_no")
        .group_by("player_no")
        .agg(returned=(club != club.shift()).sum() >= club.n_unique())
    )


def _brackets_keep_changing(entries: pl.DataFrame) -> bool:
    """Then they hold something that players choose anew each time, such as an army."""
    bracketed = entries.filter(pl.col("stated_club_no").is_null())
    players = bracketed.group_by("player_no").agg(pl.sum("results"), pl.n_unique("club_no"))
    changed = players.filter(pl.col("results") > 1)["club_no"] > 1
    return changed.sum() > max(_FEW_CHANGES, len(changed) * _USUAL_SHARE_OF_MOVERS)


def suspects(identities: Identities) -> pl.DataFrame:
    """(a, b, reason, odds), where a and b are the same player and the odds are on a split."""
    booked = double_bookings(identities).select("player_no").unique()
    club_odds = pl.when("returned").then(_WENT_BACK_ODDS).otherwise(_MOVED_ODDS)
    found = pl.concat(
        [
            booked.with_columns(reason=pl.lit(TWO_PLACES), odds=_TWO_PLACES_ODDS),
            club_changes(identities).select("player_no", reason=pl.lit(TWO_CLUBS), odds=club_odds),
        ]
    )
    open_to_doubt = identities.entries.filter(~pl.col("lasting"), pl.col("results") > 0)
    found = found.join(open_to_doubt, on="player_no", how="semi")
    return found.select(a="player_no", b="player_no", reason="reason", odds="odds")
