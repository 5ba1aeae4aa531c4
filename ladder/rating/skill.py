"""The skill model: a best guess and an uncertainty per player, built for prediction."""

import math
from collections.abc import Mapping
from statistics import NormalDist

import polars as pl

from ladder.rating.day import Day
from ladder.rating.model import Columns
from ladder.rules.rating import RatingRules

_DAYS_A_YEAR = 365.25
# The logistic curve of this slope stays within 0.01 of the normal one, which Polars lacks.
_LOGISTIC_SLOPE = 1.702


class Skill:
    parts: tuple[str, ...] = ()

    def __init__(self, rules: RatingRules) -> None:
        self.rules = rules.skill
        self.newcomer: Mapping[str, float] = {
            "rating": float(rules.classic.start),
            "uncertainty": float(rules.skill.spread),
        }

    def prepare(self, entries: pl.DataFrame) -> pl.DataFrame:
        """Read each place as a showing: so many points above or below the middle of the field."""
        share = (entries["field_size"] - entries["mid_rank"] + 0.5) / entries["field_size"]
        showings = NormalDist(sigma=math.hypot(self.rules.spread, self.rules.luck))
        shares = share.unique()
        points = pl.Series(list(map(showings.inv_cdf, shares.to_list())), dtype=pl.Float64)
        return entries.with_columns(showing=share.replace(shares, points))

    def rest(self, players: Columns, days: pl.Series) -> Columns:
        variance = players["uncertainty"] * players["uncertainty"]
        variance += days * (self.rules.drift**2 / _DAYS_A_YEAR)
        return {**players, "uncertainty": variance.sqrt()}

    def play(self, players: Columns, day: Day, strength: pl.Series) -> tuple[Columns, Columns]:
        luck = float(self.rules.luck**2)
        variance = players["uncertainty"] * players["uncertainty"]
        doubt = variance + luck
        surprise = day["showing"] - strength
        # Places say nothing of a field's level, so set it where the ratings fit best.
        weight = self._say_in_field_level(doubt, day)
        surprise -= day.field_mean(surprise * weight) / day.field_mean(weight)

        # Two events on one date are two looks at the same skill, so their order does not matter.
        variance_after = variance / (variance * day.events_today / luck + 1.0)
        nth_event = day.events_played + (day.events_today + 1.0) / 2.0
        delta = surprise * variance_after / luck + self.rules.practice / nth_event

        field = day.field_mean(strength)
        lead = strength - field
        against_anyone = (doubt + day.field_mean(doubt + lead * lead)).sqrt()
        expected = 1.0 / ((lead / against_anyone * -_LOGISTIC_SLOPE).exp() + 1.0)
        return (
            {
                "rating": players["rating"] + day.player_sum(delta),
                "uncertainty": variance_after.sqrt(),
            },
            {"delta": delta, "field_strength": field, "expected": expected},
        )

    def _say_in_field_level(self, doubt: pl.Series, day: Day) -> pl.Series:
        """Surer ratings say more. Newcomers may all come from one club, so they share their say."""
        new = (day.events_played == 0).cast(pl.Float64)
        together = day.field_mean(new) * day["field_size"] * float(self.rules.newcomer_groups**2)
        return 1.0 / (doubt + new * together)
