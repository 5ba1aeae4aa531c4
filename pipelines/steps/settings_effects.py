"""What a change of settings moves: ratings, ranks, and the tables of races."""

from dataclasses import dataclass

import polars as pl

from ladder import remedies
from ladder.messages import Message
from ladder.races.race import Race
from ladder.rating.models import MODELS
from ladder.rating.ranking import TIE, ladder_on
from ladder.rules.rating import RatingRules
from ladder.wording import count, listing
from pipelines.publish.races import LeagueRaces
from pipelines.publish.state import LeagueState

_RATING_SECTIONS = (set(RatingRules.model_fields) - {"season"}) | {"names"}
_RACES_TOLD = 4
_UNMOVED = 1e-6


@dataclass(frozen=True)
class RaceChange:
    race: Race
    qualifiers: int  # before the change
    lost: int  # those of them who qualify no longer
    gained: int
    moved: int  # players whose points or rank differ

    def __str__(self) -> str:
        parts = [f"the points or rank of {count(self.moved, 'player')}"] if self.moved else []
        if self.lost:
            parts.append(f"{self.lost:,} of {count(self.qualifiers, 'qualifier')} out")
        if self.gained:
            parts.append(f"{count(self.gained, 'new qualifier')}")
        return f"{self.race.title} ({', '.join(parts)})"


@dataclass(frozen=True)
class Effects:
    moves: pl.DataFrame
    """model, player, rating_before, rating_after, move, rank_before and rank_after, for those whose
    rating or rank differs. Biggest move first."""
    races: list[RaceChange]

    @property
    def finished_seasons(self) -> list[str]:
        """Those that are over but not closed, and would be altered."""
        races = (change.race for change in self.races)
        return list(dict.fromkeys(r.season.name for r in races if r.finished and not r.closed))

    def ratings_in_words(self) -> str:
        moved = [_moves_in_words(rows) for rows in self.moves.partition_by("model")]
        return f"This moves {listing(moved)}." if moved else "This moves no rating."

    def summary(self) -> str:
        """For the log, so it names no player."""
        races = f" It alters {listing(self.races, _RACES_TOLD)}." if self.races else ""
        return self.ratings_in_words() + races

    def warning(self) -> Message | None:
        if not (seasons := self.finished_seasons):
            return None
        which = "a finished season" if len(seasons) == 1 else f"{len(seasons)} finished seasons"
        return Message(
            f"This alters {which}: {listing(seasons)}. ", remedies.close_season(seasons[0])
        )


def effects(before: LeagueState, after: LeagueState) -> Effects:
    differing = {
        name
        for name in (*_RATING_SECTIONS, "season", "races")
        if getattr(before.rules, name) != getattr(after.rules, name)
    }
    rerated = MODELS if differing & _RATING_SECTIONS else ()
    moves = [_moves(before, after, model) for model in rerated]
    table = pl.concat(moves) if moves else pl.DataFrame(schema={"model": pl.String})
    races = _race_changes(LeagueRaces(before), LeagueRaces(after)) if differing else []
    return Effects(table, races)


def _moves(before: LeagueState, after: LeagueState, model: str) -> pl.DataFrame:
    old, new = (
        ladder_on(state.rated(model), state.as_of, state.rules, model)
        .join(state.identities.players, "player_no")
        .select("player_id", "player", **{f"rating_{when}": "rating", f"rank_{when}": "rank"})
        for state, when in ((before, "before"), (after, "after"))
    )
    both = old.join(new, "player_id", how="full", coalesce=True).select(
        pl.lit(model).alias("model"),
        pl.coalesce("player_right", "player").alias("player"),
        "rating_before",
        "rating_after",
        (pl.col("rating_after") - pl.col("rating_before")).alias("move"),
        "rank_before",
        "rank_after",
    )
    size = pl.col("move").abs()
    differs = (size > _UNMOVED).fill_null(True) | pl.col("rank_before").ne_missing(
        pl.col("rank_after")
    )
    return both.filter(differs).sort(-size, "player", nulls_last=True)


def _moves_in_words(moves: pl.DataFrame) -> str:
    model, sizes = moves["model"][0], moves["move"].abs()
    if not (rerated := int((sizes > _UNMOVED).fill_null(True).sum())):
        return count(moves.height, f"{model} rank")
    largest = moves.select(pl.col("move").abs().max()).item()
    return count(rerated, f"{model} rating") + (
        f" by up to {largest:.1f} points" if largest else ""
    )


def _race_changes(before: LeagueRaces, after: LeagueRaces) -> list[RaceChange]:
    """Finished seasons first. A race that is new alters nothing that was there."""
    later = {(race.name.casefold(), race.season.name): race for race in after.book.every_race}
    same_players = before.state.rules.names == after.state.rules.names
    same_events = before.book.events.equals(after.book.events)
    changes = []
    for race in before.book.every_race:
        then = later.get((race.name.casefold(), race.season.name))
        same_rules = then and (race, race.rules, race.worth) == (then, then.rules, then.worth)
        if same_rules and same_players and (same_events or "field_strength" not in race.uses):
            continue
        old = _table(before, race)
        change = _compared(race, old, _table(after, then) if then else old.clear())
        if change.moved or change.lost or change.gained:
            changes.append(change)
    return sorted(changes, key=lambda change: not change.race.finished)


def _table(races: LeagueRaces, race: Race) -> pl.DataFrame:
    table = races.standing(race).table.join(races.state.identities.players, "player_no")
    return table.select("player_id", "rank", "points", "qualified")


def _compared(race: Race, old: pl.DataFrame, new: pl.DataFrame) -> RaceChange:
    both = old.join(new, "player_id", how="full", suffix="_after")
    was, now = pl.col("qualified").fill_null(False), pl.col("qualified_after").fill_null(False)
    same = (pl.col("rank") == pl.col("rank_after")) & (
        (pl.col("points") - pl.col("points_after")).abs() <= TIE
    )
    counts = both.select(
        qualifiers=was.sum(),
        lost=(was & ~now).sum(),
        gained=(now & ~was).sum(),
        moved=(~same.fill_null(False)).sum(),
    )
    return RaceChange(race, **counts.row(0, named=True))
