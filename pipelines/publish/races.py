"""A league's races, from its settings and its closed seasons."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import polars as pl

from ladder.identity.lookup import Lookup
from ladder.races.book import ClosedSeason, RaceBook, RaceSettings, Rulebook
from ladder.races.doubts import pointless_results, unknown_seasons
from ladder.races.finishes import FINISH, field_strengths, finishes, race_events
from ladder.races.race import Race
from ladder.races.standing import RaceStanding, race_standing
from ladder.rating.loop import replay
from ladder.rules.races import RaceRules
from ladder.wording import listing
from pipelines.publish.mask import PUBLIC_ID, Mask
from pipelines.publish.state import LeagueState


class LeagueRaces:
    """The races of a league as it is, or as it would be. Names here are real: none is masked."""

    def __init__(self, state: LeagueState) -> None:
        self.state = state

    def rulebook(self, players: pl.DataFrame | None = None, column: str = "player_id") -> Rulebook:
        """The rules, with each excluded player as a `column` of `players`, by `player_no`.

        A name that means nobody, or several people, is left out.
        """
        players = self.state.identities.players if players is None else players
        values = dict(players.select("player_no", column).iter_rows()) if self._meant else {}
        called = {name: values[found[0]] for name, found in self._meant.items() if len(found) == 1}
        closed = [
            season.model_copy(
                update={
                    "settings": _renamed(season.settings, called),
                    "field_strengths": self._own_strengths(season),
                }
            )
            for season in self.state.closed_seasons
        ]
        settings = _renamed(RaceSettings.of(self.state.rules), called)
        return Rulebook(settings=settings, closed=tuple(closed))

    def public_rulebook(self, mask: Mask) -> Rulebook:
        """With excluded players by their public ids, so that no hidden name gets out."""
        numbers = self.state.identities.players.select("player_no", real_no="player_no")
        public = mask.renumbered(numbers).join(mask.players, "player_no")
        return mask.rulebook(self.rulebook(public.select("player_id", player_no="real_no")))

    @cached_property
    def book(self) -> RaceBook:
        state = self.state
        events = race_events(state.events, state.results, state.rated("classic"))
        return RaceBook(self.rulebook(), events, state.as_of)

    def standing(self, race: Race) -> RaceStanding:
        return race_standing(race, self._finishes, self.state.identities.players)

    def doubts(self) -> list[str]:
        """What a maintainer should know about the races. None of it stops the ladder."""
        if not self._all_rules:
            return []
        lines = pointless_results(self.book, self._finishes, self.state.events)
        for race in self.state.rules.races:
            unclear = [name for name in race.excluded if len(self._meant[name]) != 1]
            if unclear:
                # By position, since these lines are stored and the name may be a hidden one.
                entries = listing(race.excluded.index(name) + 1 for name in unclear)
                lines.append(
                    f'"{race.name}" excludes nobody by entry {entries} of its excluded players: '
                    "it is not the name of exactly one player. Check the spelling, or give an id."
                )
        return lines + unknown_seasons(self.book)

    @cached_property
    def _finishes(self) -> pl.DataFrame:
        return finishes(self.state.results.select(FINISH), self.book.events)

    @cached_property
    def _all_rules(self) -> list[RaceRules]:
        kept = (race for closed in self.state.closed_seasons for race in closed.settings.races)
        return [*self.state.rules.races, *kept]

    @cached_property
    def _meant(self) -> dict[str, list[int]]:
        """The players whom each excluded name or id could mean."""
        names = sorted({name for race in self._all_rules for name in race.excluded})
        meant: dict[str, list[int]] = {name: [] for name in names}
        if names:
            identities, owner = self.state.identities, {"player_no": "owner"}
            # A league that began with an export knows its players by their ids there too.
            exported = identities.entries.select("player_no", player_id="external_id").drop_nulls()
            exported = exported.filter(pl.col("player_id").str.contains(PUBLIC_ID))
            exported = exported.join(identities.links, on="player_id", how="anti")
            ids = pl.concat([identities.links, exported], how="diagonal")
            lookup = Lookup(identities.spellings.rename(owner), ids.rename(owner))
            for asked, player_no in lookup.matches(names).iter_rows():
                meant[names[asked]].append(player_no)
        return meant

    def _own_strengths(self, closed: ClosedSeason) -> dict[int, float] | None:
        """Field strengths by the season's own classic settings, if it uses any and they differ."""
        state, kept = self.state, closed.settings
        rules = state.rules.model_copy(update={"classic": kept.classic, "factions": kept.factions})
        if rules == state.rules or not any(
            "field_strength" in r.points.lower() for r in kept.races
        ):
            return None
        results = state.supposing(rules=rules).results.filter(pl.col("date") <= closed.season.end)
        return dict(field_strengths(replay(results.filter("rated"), rules)).iter_rows())


def _renamed(settings: RaceSettings, called: Mapping[str, str]) -> RaceSettings:
    def excluded(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(sorted({called[name] for name in names if name in called}))

    races = (r.model_copy(update={"excluded": excluded(r.excluded)}) for r in settings.races)
    return settings.model_copy(update={"races": tuple(races)})
