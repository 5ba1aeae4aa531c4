"""Standings that can be read and still must not be rated."""

import polars as pl

from ladder import remedies
from ladder.identity.keys import plain_key
from ladder.identity.placeholders import is_placeholder
from pipelines.readers import limits
from pipelines.readers.findings import Findings, quoted
from pipelines.readers.sheet import per_value


def refuse_crowds(rows: pl.DataFrame, findings: Findings) -> None:
    if rows.height <= limits.PLAYERS:
        return
    refuse_crowd(rows["event_no"].unique_counts().top_k(1).item(), findings)


def refuse_crowd(players: int, findings: Findings) -> None:
    if players > limits.PLAYERS:
        raise findings.refusal(
            f"an event has {players:,} players: the limit is {limits.PLAYERS:,}.",
            "If these are several events, add event and date columns.",
        )


def find_repeats(rows: pl.DataFrame, findings: Findings) -> None:
    """Nobody finishes twice in one event. Namesakes need different clubs or ids."""
    rows = rows.filter(~findings.at_fault("player")) if findings.flaws else rows
    entry = pl.col("event_no").cast(pl.Int64) * 2**32 + pl.col("key")
    twice = rows.clear()
    if rows.select(entry.n_unique()).item() < rows.height:
        same = rows.filter(entry.is_duplicated())
        # Each "Unknown Unknown" is somebody else.
        same = same.filter(~is_placeholder(same["player"].cast(pl.String)))
        same = same.with_columns(club=per_value(same["club"], plain_key))
        # A blank tells nobody apart from anybody.
        known = pl.col("external_id").is_not_null().any() | pl.col("club").is_not_null().all()
        apart = known & (pl.struct("club", "external_id").n_unique() == pl.len())
        twice = same.filter(~apart.over("event_no", "key"))
        findings.faults_by_cell(
            twice.select("row", cell=pl.first("player").over("event_no", "key")),
            "is listed twice.",
            "Delete the extra row. If these are two people, add a club or id column.",
        )
    if rows["external_id"].count():
        shared = rows.drop_nulls("external_id").join(twice, on="row", how="anti")
        shared = shared.filter(pl.struct("event_no", "external_id").is_duplicated())
        ids = shared.group_by("event_no", "external_id", maintain_order=True).agg("row", "player")
        for numbers, names in ids.select("row", "player").iter_rows():
            findings.fault(
                f"one id is listed twice, for {quoted(names)}.",
                [
                    "Delete the extra row or mend the id.",
                    remedies.choose_column("id", ("",), "To ignore the ids,"),
                ],
                numbers,
            )


def find_small_fields(entrants: pl.DataFrame, findings: Findings) -> None:
    """A true size is never less than what is listed."""
    if "field_size" not in entrants.columns:
        return
    events = entrants.group_by("event_no").agg(pl.len(), pl.max("field_size"))
    for event, placed, size in events.filter(pl.col("field_size") < pl.col("len")).iter_rows():
        findings.fault(
            f"its field size is {size:,}, and it places {placed:,} players or teams.",
            "Mend the field size, or leave it out.",
            [event],
            of_event=True,
        )
