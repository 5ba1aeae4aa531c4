"""A league as the public may see it.

It is masked last, and one to one: no two players, events, teams, tiers, clubs, races or seasons
become one. So whatever is worked out from the public tables is what the real ones give.
"""

from functools import cached_property
from hashlib import blake2b

import polars as pl

from ladder.races.book import Rulebook
from ladder.rules import Rules
from pipelines.publish.name_masks import for_their_teams, mask_of
from pipelines.publish.rule_names import RuleNames
from pipelines.publish.state import LeagueState
from pipelines.publish.text_mask import HIDDEN, kept_apart

PUBLIC_ID = r"^[ph][0-9a-f]{14}$"


class Mask:
    """It also covers the new names that wait for an answer about a hidden player."""

    def __init__(self, state: LeagueState) -> None:
        self._state = state
        is_hidden = pl.col("hidden") | pl.col("player_id").is_in(state.withheld.implode())
        players = state.identities.players.with_columns(hidden=is_hidden)
        hidden = players.filter("hidden")
        # A new id, so that an old link no longer leads to their results.
        new_ids = [
            "h" + blake2b(f"{state.id_key}|hidden|{old}".encode(), digest_size=7).hexdigest()
            for old in hidden["player_id"]
        ]
        masked = hidden.with_columns(
            player_id=pl.Series(new_ids, dtype=pl.String), player=pl.lit(HIDDEN)
        )
        # Player numbers follow the alphabet, so hidden players move to the end.
        public = pl.concat([players.filter(~pl.col("hidden")), masked.sort("player_id")])
        self._numbers = public["player_no"].arg_sort() if hidden.height else None
        self._hidden = hidden["player_no"].implode()
        self.players = public.drop("player_no").with_row_index("player_no")
        self.texts = mask_of(state, set(hidden["player_no"]))

    @cached_property
    def events(self) -> pl.DataFrame:
        """The state's, row for row."""
        events = self._state.events
        if self._numbers is None:
            return events
        typed = events.select(pl.col(pl.String).exclude("event_id", "tier"))
        tiers = events["tier"].replace(self._rule_names.tiers)
        return events.with_columns(*map(self._labels, typed), tiers)

    @cached_property
    def results(self) -> pl.DataFrame:
        """The state's, row for row, and not yet renumbered."""
        results = self._state.results
        if self._numbers is None:
            return results
        typed = results.select(pl.col(pl.String).exclude("team"))
        teams = results["team"].drop_nulls().unique(maintain_order=True)
        masked = dict(zip(teams, self.texts.text(teams), strict=True))
        theirs = results["team"].filter(self._in_their_teams).unique()
        masked |= zip(theirs, for_their_teams(self.texts).text(theirs), strict=True)
        teams = results["team"].replace(kept_apart(masked))
        return results.with_columns(*map(self._labels, typed), teams)

    @cached_property
    def typed_names(self) -> pl.Series:
        """Each row's name as it was typed. A pair's cell, or brackets, may name somebody else."""
        state = self._state
        typed, withheld = state.standings["typed_name"].clone(), state.identities.withheld
        if self._numbers is not None:
            wordy = state.standings["team"].is_not_null() | typed.str.contains(r"[(\[]")
            for rows, masked in (
                (wordy.arg_true(), self.texts.names),
                (self._in_their_teams.arg_true(), for_their_teams(self.texts).text),
            ):
                typed = typed.scatter(rows, masked(typed.gather(rows)))
            withheld |= state.identities.player_no.is_in(self._hidden)
        return typed.scatter(withheld.arg_true(), HIDDEN)

    def rules(self, rules: Rules) -> Rules:
        return rules if self._numbers is None else self._rule_names.in_rules(rules)

    def rulebook(self, rulebook: Rulebook) -> Rulebook:
        return rulebook if self._numbers is None else self._rule_names.in_rulebook(rulebook)

    def renumbered(self, table: pl.DataFrame) -> pl.DataFrame:
        if self._numbers is None:
            return table
        return table.with_columns(player_no=self._numbers.gather(table["player_no"]))

    def in_order(self, table: pl.DataFrame) -> pl.DataFrame:
        """Results renumbered, in an order that gives no hint of a name."""
        return self.renumbered(table).sort("event_no", "place", "player_no")

    def rated(self, table: pl.DataFrame) -> pl.DataFrame:
        """The same for a replay, which comes in that order, so a large one is not copied."""
        return table if self._numbers is None else self.in_order(table)

    def visible(self, table: pl.DataFrame) -> pl.DataFrame:
        """Only the rows about players who are not hidden."""
        return self.renumbered(table.filter(~pl.col("player_no").is_in(self._hidden)))

    def _labels(self, labels: pl.Series) -> pl.Series:
        return labels.replace(self.texts.renaming(labels.drop_nulls().unique(maintain_order=True)))

    @cached_property
    def _in_their_teams(self) -> pl.Series:
        """For each result, whether a hidden player is in its team."""
        rows = self._state.results
        if not rows["team"].count():
            return pl.repeat(False, rows.height, eager=True)
        theirs = pl.col("player_no").is_in(self._hidden).any().over("event_no", "team")
        return rows.select(theirs & pl.col("team").is_not_null()).to_series()

    @cached_property
    def _rule_names(self) -> RuleNames:
        return RuleNames.of(self._state, self.texts)
