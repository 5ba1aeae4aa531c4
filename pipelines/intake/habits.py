"""What a league has settled about reading files."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ladder.rules.league import LeagueRules
from pipelines.league import League
from pipelines.readers import ReadOptions
from pipelines.warehouse import open_warehouse

LAYOUTS = "layouts"  # the topic of the records, each of which is a confirmed `layout_key`


@dataclass(frozen=True)
class Habits:
    rules: LeagueRules
    columns: Mapping[str, Mapping[str, str]]  # earlier choices, by header key
    layouts: frozenset[str]  # the guesses that a person has confirmed
    names: frozenset[str]  # of its players

    @classmethod
    def of(cls, league: League, *, with_names: bool = True) -> "Habits":
        rules = league.rules().league
        with open_warehouse(league) as warehouse:
            layouts = frozenset(map(json.loads, warehouse.records().get(LAYOUTS, ())))
            names = frozenset(warehouse.arrivals()["name"] if with_names else ())
            return cls(rules, warehouse.column_choices(), layouts, names)

    def behind(self, options: ReadOptions) -> ReadOptions:
        """The options, with these for whatever they leave open."""
        order = self.rules.date_order if options.date_order == "ask" else options.date_order
        return replace(
            options,
            date_order=order,
            remembered=self.columns,
            known_names=self.names,
            time_zone=self.rules.time_zone,
        )
