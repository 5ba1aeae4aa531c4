"""The one replay loop: every model predicts a date before it learns from it."""

from collections import defaultdict

import polars as pl

from ladder.rating.day import days, player_count
from ladder.rating.faction_form import FactionForm
from ladder.rating.fields import finishes
from ladder.rating.model import Columns, Model
from ladder.rating.models import model_named
from ladder.rules.rating import RatingRules

_STANDINGS = ("event_no", "date", "rounds", "player_no", "place")
_FINISH = ("field_size", "mid_rank", "actual")


def replay(results: pl.DataFrame, rules: RatingRules, model: str = "classic") -> pl.DataFrame:
    """One row per rated result, with its arithmetic, by event, place and player."""
    rater = model_named(model, rules)
    form = FactionForm(rules) if rules.factions.adjust else None
    standings = results.select(*_STANDINGS, *(["faction"] if form else []))
    entries = rater.prepare(finishes(standings, rules.classic))
    return entries.select(*_STANDINGS, *_FINISH, *rater.parts).hstack(_carry(entries, rater, form))


def _carry(entries: pl.DataFrame, model: Model, form: FactionForm | None) -> pl.DataFrame:
    carried = {
        name: pl.repeat(value, player_count(entries), dtype=pl.Float64, eager=True)
        for name, value in model.newcomer.items()
    }
    history: dict[str, list[pl.Series]] = defaultdict(list)
    for day in days(entries):
        last_seen = {name: values[day.players] for name, values in carried.items()}
        before = model.rest(last_seen, day.idle_days)
        if form:
            edges = form.edges(day)
            after, arithmetic = model.play(before, day, before["rating"] + edges)
            form.learn(day, edges, arithmetic["expected"])
            arithmetic["faction_edge"] = edges
        else:
            after, arithmetic = model.play(before, day, before["rating"])
        for name, values in carried.items():
            values.scatter(day.players, after[name])
        for name, values in (
            _named(before, "before") | arithmetic | _named(after, "after")
        ).items():
            history[name].append(values)
    return pl.DataFrame({name: pl.concat(parts, rechunk=True) for name, parts in history.items()})


def _named(columns: Columns, moment: str) -> Columns:
    return {f"{name}_{moment}": values for name, values in columns.items()}
