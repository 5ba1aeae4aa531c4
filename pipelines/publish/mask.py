"""A league's players as the public may see them."""

from hashlib import blake2b

import polars as pl

from ladder.identity.identities import Identities
from ladder.identity.keys import folded, name_parts
from ladder.identity.withheld import with_hidden
from pipelines.publish.state import LeagueState
from pipelines.publish.text_mask import HIDDEN, TextMask

_SHORTEST_TELLING_SURNAME = 5


class Mask(TextMask):
    """The mask for a league's hidden names, with the public ids and numbers of its players."""

    def __init__(self, identities: Identities, id_key: str) -> None:
        players = identities.players
        hidden = players.filter("hidden")
        # A new id, so that an old link no longer leads to their results.
        new_ids = [
            "h" + blake2b(f"{id_key}|hidden|{old}".encode(), digest_size=7).hexdigest()
            for old in hidden["player_id"]
        ]
        masked = hidden.with_columns(
            player_id=pl.Series(new_ids, dtype=pl.String), player=pl.lit(HIDDEN)
        )
        # Player numbers follow the alphabet, so hidden players move to the end.
        public = pl.concat([players.filter(~pl.col("hidden")), masked.sort("player_id")])
        self._numbers = public["player_no"].arg_sort() if hidden.height else None
        self._hidden = hidden["player_no"].implode()
        names = identities.spellings["name"]
        is_hidden = identities.spellings["player_no"].is_in(self._hidden)
        spellings = names.filter(is_hidden)
        super().__init__(spellings, _own_surnames(spellings, names.filter(~is_hidden)))
        self._withheld_rows = identities.withheld
        self.players = public.drop("player_no").with_row_index("player_no")

    @classmethod
    def of(cls, state: LeagueState) -> "Mask":
        """It also covers the new names that wait for an answer about a hidden player."""
        return cls(with_hidden(state.identities, state.withheld), state.id_key)

    def typed_names(self, standings: pl.DataFrame) -> pl.Series:
        """Each row's name as it was typed. In a team event that may name a partner too."""
        typed = standings["typed_name"].clone().scatter(self._withheld_rows.arg_true(), HIDDEN)
        in_teams = standings["team"].is_not_null().arg_true()
        return typed.scatter(in_teams, self.text(typed.gather(in_teams)))

    def renumbered(self, table: pl.DataFrame) -> pl.DataFrame:
        if self._numbers is None:
            return table
        return table.with_columns(player_no=self._numbers.gather(table["player_no"]))

    def results(self, table: pl.DataFrame) -> pl.DataFrame:
        """Renumbered, in an order that gives no hint of a name."""
        return self.renumbered(table).sort("event_no", "place", "player_no")

    def rated(self, table: pl.DataFrame) -> pl.DataFrame:
        """The same for a replay, which comes in that order, so a large one is not copied."""
        return table if self._numbers is None else self.results(table)

    def visible(self, table: pl.DataFrame) -> pl.DataFrame:
        """Only the rows about players who are not hidden."""
        return self.renumbered(table.filter(~pl.col("player_no").is_in(self._hidden)))


def _own_surnames(hidden: pl.Series, shown: pl.Series) -> list[str]:
    """The hidden players' last words, if no shown player has them: they point at one person."""
    if hidden.is_empty():
        return []
    last = name_parts(folded(hidden))["words"].str.extract(r" (\pL+)$").drop_nulls()
    last = last.filter(last.str.len_chars() >= _SHORTEST_TELLING_SURNAME)
    others = folded(shown).str.extract_all(r"\pL+").explode()
    return last.filter(~last.is_in(others.implode())).to_list()
