"""A split quotes results by their event's name and date, and follows an edit of either."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

import polars as pl

from ladder.identity.decisions import Decision, Split, from_json
from ladder.identity.keys import plain_key
from pipelines.warehouse.store import Warehouse

Title = tuple[str, date]  # an event's name and date


def decisions_in(warehouse: Warehouse) -> list[Decision]:
    """The decisions in force, oldest first, quoting events as they are called today."""
    logged = [(change, from_json(text)) for change, text in warehouse.decisions()]
    if not any(isinstance(decision, Split) for _, decision in logged):
        return [decision for _, decision in logged]
    versions, events = warehouse.versions(), warehouse.events()
    return [
        _following(decision, _moves(versions.filter(pl.col("change") < change), events))
        if isinstance(decision, Split)
        else decision
        for change, decision in logged
    ]


def following_edits(
    decisions: Sequence[Decision], before: pl.DataFrame, after: pl.DataFrame
) -> list[Decision]:
    """Decisions about the standings `before`, for the standings `after`."""
    if not any(isinstance(decision, Split) for decision in decisions):
        return list(decisions)
    moves = _moves(*(rows.unique("event_id", maintain_order=True) for rows in (before, after)))
    return [_following(each, moves) if isinstance(each, Split) else each for each in decisions]


def _moves(then: pl.DataFrame, now: pl.DataFrame) -> dict[Title, Title]:
    """From the key and date that an event had, to the name and date that it has."""
    now = now.select("event_id", new_event="event", new_date="date")
    both = then.join(now, on="event_id", maintain_order="left")
    # Of the events that have had one title, the latest is meant.
    both = both.with_columns(key=plain_key(both["event"])).unique(["key", "date"], keep="last")
    moved = both.filter(
        (pl.col("event") != pl.col("new_event")) | (pl.col("date") != pl.col("new_date"))
    )
    titles = moved.select("key", "date", "new_event", "new_date").rows()
    return {(key, day): (name, new_day) for key, day, name, new_day in titles}


def _following(split: Split, moves: Mapping[Title, Title]) -> Split:
    keys = plain_key(pl.Series([result.event for result in split.results], dtype=pl.String))
    results = []
    for key, result in zip(keys, split.results, strict=True):
        event, day = moves.get((key, result.date), (result.event, result.date))
        results.append(replace(result, event=event, date=day))
    return replace(split, results=tuple(results))
