"""The skill model: a best guess and an uncertainty per player, built for prediction."""

from statistics import NormalDist

import polars as pl

from ladder.rating.classic import expected_percentile
from ladder.rating.day import Day
from ladder.rating.model import Columns
from ladder.rules.rating import RatingRules


class Skill:
    parts: tuple[str, ...] = ()

    def __init__(self, rules: RatingRules) -> None:
        self.rules = rules.skill
        self.classic = rules.classic
        self.newcomer = {
            "rating": float(rules.classic.start),
            "uncertainty": float(rules.skill.spread),
        }

    def prepare(self, entries: pl.DataFrame) -> pl.DataFrame:
        share = (entries["field_size"] - entries["mid_rank"] + 0.5) / entries["field_size"]
        shares = share.unique()
        scores = pl.Series(list(map(NormalDist().inv_cdf, shares.to_list())), dtype=pl.Float64)
        return entries.with_columns(score=share.replace(shares, scores))

    def rest(self, players: Columns, days: pl.Series) -> Columns:
        yearly = (self.rules.drift * self.rules.spread) ** 2
        variance = players["uncertainty"] * players["uncertainty"] + days * (yearly / 365.25)
        return {**players, "uncertainty": variance.sqrt()}

    def play(self, players: Columns, day: Day, edge: pl.Series | float) -> tuple[Columns, Columns]:
        spread = self.rules.spread
        noise = (self.rules.luck * spread) ** 2
        strength = players["rating"] + edge
        variance = players["uncertainty"] * players["uncertainty"]
        weight = 1.0 / (variance + noise)
        surprise = day["score"] * (spread**2 + noise) ** 0.5 - strength
        surprise -= day.field_mean(surprise * weight) / day.field_mean(weight)
        events = day["events_today"]
        after = 1.0 / (1.0 / variance + events / noise)
        practice = self.rules.practice * spread / (day["earlier_events"] + (events + 1) / 2)
        delta = after / noise * surprise + practice
        field = day.field_mean(strength)
        return (
            {"rating": players["rating"] + day.player_sum(delta), "uncertainty": after.sqrt()},
            {
                "delta": delta,
                "field_strength": field,
                "expected": expected_percentile(strength, field, self.classic),
            },
        )
