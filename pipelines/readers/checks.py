"""Standings that can be read and still must not be rated."""

import polars as pl

from ladder.identity.keys import plain_key
from pipelines.readers import limits
from pipelines.readers.columns import Columns
from pipelines.readers.exports.entrants import team_event
from pipelines.readers.report import Report, quote
from pipelines.readers.sheet import per_value


def refuse_crowds(rows: pl.DataFrame, report: Report) -> None:
    if rows.height <= limits.PLAYERS:
        return
    largest = rows["event_no"].value_counts()["count"].max()
    if isinstance(largest, int) and largest > limits.PLAYERS:
        raise report.refusal(
            f"an event has {largest:,} players: the limit is {limits.PLAYERS:,}.",
            "If these are several events, add event and date columns.",
        )


def refuse_pairs(rows: pl.DataFrame, report: Report) -> None:
    """One "Salt & Pepper" is a handle. An event of them is doubles."""
    if not rows["paired"].any():
        return
    paired = pl.col("paired")
    # "Ash, Ann Marie" has a comma and two words after it, but so few of them prove nothing.
    usual = (paired.mean() > 0.6) & (paired.sum() > 2)
    pairs = rows.filter(paired & usual.over("event_no"))
    if pairs.height:
        example = f"row {pairs['row'][0]} has {quote(pairs['typed_name'][0])}"
        raise team_event(report, f"most rows name two players ({example})")


def refuse_teams(rows: pl.DataFrame, columns: Columns, report: Report) -> None:
    """A "Team" is only a club, unless its members always share their place."""
    club = columns.get("club")
    if club is None or columns.table.kinds[club] != "team" or "club" in columns.chosen:
        return
    team = (
        pl.col("club").forward_fill() if rows["club"].count() * 2 <= rows.height else pl.col("club")
    )
    teams = rows.group_by("event_no", team).agg(pl.len(), places=pl.col("place").n_unique())
    together = (pl.col("len") > 1) & (pl.col("places") == 1)
    if (
        teams.group_by("event_no")
        .agg(is_team=(together.mean() >= 0.8) & (pl.len() > 1))["is_team"]
        .any()
    ):
        raise team_event(
            report, f"the members of each {quote(columns.label('club'))} share one place"
        )


def refuse_repeats(rows: pl.DataFrame, report: Report) -> None:
    """Nobody finishes twice in one event. Namesakes need different clubs or ids."""
    entry = pl.col("event_no").cast(pl.Int64) * 2**32 + pl.col("key")
    if rows.select(entry.n_unique()).item() < rows.height:
        same = rows.filter(entry.is_duplicated())
        same = same.with_columns(club=per_value(same["club"], plain_key))
        apart = [pl.col(c).drop_nulls().n_unique() == pl.len() for c in ("club", "external_id")]
        both = pl.struct("club", "external_id")
        apart.append((both.n_unique() == pl.len()) & pl.col("external_id").is_not_null().any())
        twice = same.filter(~pl.any_horizontal(apart).over("event_no", "key"))
        if twice.height:
            first = twice.filter(entry == entry.first())
            others = twice.select(entry.n_unique()).item() - 1
            raise report.refusal(
                f"{quote(first['player'][0])} is listed twice{_in_event(first, rows)}."
                + (
                    f" So {'is 1 other' if others == 1 else f'are {others:,} others'}."
                    if others
                    else ""
                ),
                "Delete the extra row. If these are two people, add a club or id column.",
                first["row"],
            )
    if rows["external_id"].count():
        known = rows.drop_nulls("external_id")
        twice = known.filter(pl.struct("event_no", "external_id").is_duplicated())
        if twice.height:
            first = twice.filter(
                pl.col("external_id") == twice["external_id"][0], event_no=twice["event_no"][0]
            )
            raise report.refusal(
                f"one id is listed twice{_in_event(first, rows)}, for {quote(first['player'][0])} and {quote(first['player'][1])}.",
                "Delete the extra row or mend the id. --column id= ignores the ids.",
                first["row"],
            )


def _in_event(some: pl.DataFrame, rows: pl.DataFrame) -> str:
    named = rows["event_no"].n_unique() > 1 and some["event"][0]
    return f" in {quote(some['event'][0])}" if named else ""
