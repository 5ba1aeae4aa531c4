"""Finding the player whom a maintainer means."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from ladder.errors import Refusal
from ladder.identity.decisions import Decision, Mention
from ladder.identity.keys import folded, name_parts, plain_key, word_orders
from ladder.identity.resolving import Identities
from ladder.identity.roster import MENTION
from ladder.wording import count


@dataclass(frozen=True)
class Player:
    number: int
    id: str
    name: str
    hidden: bool
    mention: Mention  # how a decision refers to them: by the spelling, or the id, asked for


@dataclass(frozen=True)
class Ruling:
    """Decisions to record, none if they have been already, and what they come to in words."""

    decisions: tuple[Decision, ...]
    summary: str


@dataclass(frozen=True)
class Directory:
    """A league's players as they stand."""

    standings: pl.DataFrame
    identities: Identities
    decisions: Sequence[Decision]

    def find(self, text: str) -> Player:
        """The player with this id, or the only one with this spelling."""
        return self.only(text, self.search([text])[0])

    def only(self, text: str, matches: list[Player]) -> Player:
        if len(matches) == 1:
            return matches[0]
        if matches:
            lines = "".join(f"\n  {player.id}  {self.describe(player)}" for player in matches[:20])
            raise Refusal(f'"{text}" could be any of these players. Give an id instead.{lines}')
        raise Refusal(f'No player is called "{text}".{self._suggestion(text)}')

    def search(self, texts: Sequence[str]) -> list[list[Player]]:
        """For each id or name, the players who match it most closely."""
        asked = pl.DataFrame({"text": texts}, {"text": pl.String}).with_row_index("asked")
        asked = asked.with_columns(pl.col("text").str.strip_chars())
        entries = self._own_entries()
        links = self.identities.links.with_columns(source=self.identities.link_entries)
        by_id = asked.join(links, left_on="text", right_on="player_id").join(
            entries, on="player_no"
        )
        # After a merge, each of the two ids still stands for its own side.
        by_id = by_id.with_columns(
            closeness=3 + (pl.col("source") == pl.col("entry_no")).cast(pl.Int32)
        )
        by_name = asked.join(self.groups_of(asked["text"]), on="asked").join(entries, on="group")
        same_letters = plain_key(by_name["text"]) == plain_key(by_name["name"])
        closeness = same_letters.cast(pl.Int32) + (by_name["text"] == by_name["name"])
        found = pl.concat([by_id, by_name.with_columns(closeness=closeness)], how="diagonal")
        found = (
            found.filter(pl.col("closeness") == pl.col("closeness").max().over("asked"))
            .sort(pl.col("branch").is_null(), "results", "entry_no", descending=[True, True, False])
            .unique(["asked", "player_no"], keep="first")
            .join(self.identities.players, on="player_no", suffix="_of_player")
            .sort("player_no")
        )
        matches = defaultdict(list)
        for row in found.iter_rows(named=True):
            mention = Mention(*(row[column] for column in MENTION))
            player = Player(
                row["player_no"], row["player_id"], row["player"], row["hidden"], mention
            )
            matches[row["asked"]].append(player)
        return [matches[number] for number in range(len(texts))]

    def groups_of(self, names: pl.Series) -> pl.DataFrame:
        """(asked, group): the groups of known spellings that each of these names would join."""
        spellings = self.identities.roster.spellings
        keys = word_orders(name_parts(folded(names))).select("key", asked="name_no")
        known = keys.join(spellings.orders, on="key").join(spellings.names, on="name_no")
        return known.select("asked", "group").unique()

    def entries_of(self, player: Player) -> pl.DataFrame:
        return self.identities.entries.filter(pl.col("player_no") == player.number)

    def results_of(self, player: Player) -> pl.DataFrame:
        """The player's rows of the standings in date order, with `row_no` and `entry_no`."""
        rows = (self.identities.player_no == player.number).arg_true()
        entry_no = self.identities.roster.rows["entry_no"].gather(rows)
        return self.standings[rows].with_columns(entry_no, row_no=rows).sort("date", "event")

    def describe(self, player: Player) -> str:
        """'Ann Lee: 3 events, last at Spring Open on 2026-03-14, Leeds'."""
        results = self.results_of(player)
        last = results.row(-1, named=True)
        marks = "".join(f", {last[key]}" for key in ("club", "external_id") if last[key])
        events = count(results.height, "event")
        return f"{player.name}: {events}, last at {last['event']} on {last['date']}{marks}"

    def _own_entries(self) -> pl.DataFrame:
        return self.identities.entries.filter(
            pl.col("player_no").is_not_null(), ~pl.col("borrowed")
        )

    def _suggestion(self, text: str) -> str:
        from rapidfuzz import fuzz, process, utils

        names = self.identities.players["player"].to_list()
        nearest = process.extractOne(
            text, names, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=70
        )
        return f' Did you mean "{nearest[0]}"?' if nearest else " `ladder names list` lists them."


def mentions_of(entries: pl.DataFrame) -> tuple[Mention, ...]:
    return tuple(dict.fromkeys(Mention(*row) for row in entries.select(MENTION.names()).rows()))


def refuse_meeting(first: str, second: str, shared: pl.DataFrame) -> None:
    """Refuse to make one player of two who share these results' events."""
    if shared.height:
        event, date = shared.select("event", "date").row(0)
        more = f" and {count(shared.height - 1, 'other event')}" if shared.height > 1 else ""
        raise Refusal(
            f'"{first}" and "{second}" both played in {event} on {date}{more}, so they are two '
            "people.\nIf that result is wrong, correct its file, or move it with "
            "`ladder names split`."
        )
