"""The one replay loop: every model predicts a date before it learns from it."""

from collections import defaultdict

import polars as pl

from ladder.rating.day import days
from ladder.rating.fields import finishes
from ladder.rating.model import Columns, Model
from ladder.rating.models import model_named
from ladder.rules.rating import RatingRules

_KEPT = ("event_no", "date", "rounds", "player_no", "place", "field_size", "mid_rank", "actual")


def replay(results: pl.DataFrame, rules: RatingRules, model: str = "classic") -> pl.DataFrame:
    """One row per rated result, with its arithmetic, by event, place and player."""
    rater = model_named(model, rules)
    standings = results.select("event_no", "date", "rounds", "place", "player_no")
    entries = (
        finishes(standings, rules.classic)
        .with_columns(
            events_today=pl.len().over("player_no", "date"),
            earlier_events=pl.col("date").rank("min").over("player_no") - 1,
            idle_days=pl.col("date").diff().dt.total_days().fill_null(0).over("player_no"),
        )
        .with_columns(pl.col("idle_days").sum().over("player_no", "date"))
    )
    entries = rater.prepare(entries)
    return entries.select(*_KEPT, *rater.parts).hstack(_carry(entries, rater))


def _carry(entries: pl.DataFrame, model: Model) -> pl.DataFrame:
    count = entries.select(pl.col("player_no").max() + 1).item() or 0
    carried = {
        name: pl.repeat(value, count, dtype=pl.Float64, eager=True)
        for name, value in model.newcomer.items()
    }
    columns: dict[str, list[pl.Series]] = defaultdict(list)
    for day in days(entries):
        players = day["player_no"]
        before = model.rest({k: v[players] for k, v in carried.items()}, day["idle_days"])
        after, arithmetic = model.play(before, day, 0.0)
        for name, values in carried.items():
            values.scatter(players, after[name])
        for name, values in (
            _suffixed(before, "before") | arithmetic | _suffixed(after, "after")
        ).items():
            columns[name].append(values)
    return pl.DataFrame({name: pl.concat(parts, rechunk=True) for name, parts in columns.items()})


def _suffixed(columns: Columns, suffix: str) -> Columns:
    return {f"{name}_{suffix}": values for name, values in columns.items()}
