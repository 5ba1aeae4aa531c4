"""Tiers, races and seasons are sometimes named after a player, and the rules quote those names."""

import re
from dataclasses import dataclass
from typing import TypeVar

from ladder.races.book import RaceSettings, Rulebook
from ladder.rules import Rules
from ladder.rules.races import RaceRules, Season, season_key, tier_key
from pipelines.publish.state import LeagueState
from pipelines.publish.text_mask import TextMask

Settings = TypeVar("Settings", Rules, RaceSettings)
_TEXT_IN_A_FORMULA = re.compile(r'"((?:[^"]|"")*)"')


def names_in_rules(state: LeagueState) -> dict[str, list[str]]:
    """Every name of a tier, a race and a season, in the events and in any season's rules."""
    closed = state.closed_seasons
    settings = [RaceSettings.of(state.rules), *(season.settings for season in closed)]
    races = [race for each in settings for race in each.races]
    seasons = [*(it for each in settings for it in each.season.dates), *(c.season for c in closed)]
    tiers = state.events["tier"].drop_nulls().unique(maintain_order=True).to_list()
    for race in races:
        tiers += [*race.tiers, *race.most_per_tier, *race.invites]
        tiers += [text.replace('""', '"') for text in _TEXT_IN_A_FORMULA.findall(race.points)]
    return {
        "tiers": tiers,
        "races": [race.name for race in races],
        "seasons": [*(it.name for it in seasons), *(it for race in races for it in race.seasons)],
        "league": [state.rules.league.name],
    }


@dataclass(frozen=True)
class RuleNames:
    """What becomes of each name that is masked. It is the same wherever that name is quoted."""

    tiers: dict[str, str]
    races: dict[str, str]
    seasons: dict[str, str]
    league: dict[str, str]

    @classmethod
    def of(cls, state: LeagueState, mask: TextMask) -> "RuleNames":
        names = names_in_rules(state)
        return cls(
            mask.renaming(names["tiers"], tier_key),
            mask.renaming(names["races"], str.casefold),
            mask.renaming(names["seasons"], season_key),
            mask.renaming(names["league"]),
        )

    def in_rules(self, rules: Rules) -> Rules:
        name = self.league.get(rules.league.name, rules.league.name)
        league = rules.league.model_copy(update={"name": name})
        return self._in_settings(rules).model_copy(update={"league": league})

    def in_rulebook(self, rulebook: Rulebook) -> Rulebook:
        closed = (
            it.model_copy(
                update={
                    "season": self._season(it.season),
                    "settings": self._in_settings(it.settings),
                }
            )
            for it in rulebook.closed
        )
        return Rulebook(settings=self._in_settings(rulebook.settings), closed=tuple(closed))

    def _in_settings(self, settings: Settings) -> Settings:
        dates = tuple(map(self._season, settings.season.dates))
        season = settings.season.model_copy(update={"dates": dates})
        races = tuple(map(self._race, settings.races))
        return settings.model_copy(update={"season": season, "races": races})

    def _season(self, season: Season) -> Season:
        return season.model_copy(update={"name": self.seasons.get(season.name, season.name)})

    def _race(self, race: RaceRules) -> RaceRules:
        def tier(name: str) -> str:
            return self.tiers.get(name, name)

        def quoted(text: re.Match[str]) -> str:
            return '"{}"'.format(tier(text[1].replace('""', '"')).replace('"', '""'))

        masked = {
            "name": self.races.get(race.name, race.name),
            "points": _TEXT_IN_A_FORMULA.sub(quoted, race.points),
            "tiers": tuple(map(tier, race.tiers)),
            "most_per_tier": {tier(name): most for name, most in race.most_per_tier.items()},
            "invites": {tier(name): places for name, places in race.invites.items()},
            "seasons": tuple(self.seasons.get(name, name) for name in race.seasons),
        }
        return race.model_copy(update=masked)
