"""Every setting of a league, typed, with its default."""

from pydantic import Field

from ladder.rules.announce import AnnounceRules
from ladder.rules.league import LeagueRules, ScheduleRules
from ladder.rules.names import NameRules
from ladder.rules.races import Races
from ladder.rules.rating import RatingRules
from ladder.rules.site import SiteRules
from ladder.rules.study import StudyRules


class Rules(RatingRules):
    """The whole of `ladder.toml`, one field per table."""

    league: LeagueRules = LeagueRules()
    names: NameRules = NameRules()
    study: StudyRules = StudyRules()
    site: SiteRules = SiteRules()
    announce: AnnounceRules = AnnounceRules()
    schedule: ScheduleRules = ScheduleRules()
    races: Races = Field(
        (),
        description="Races with points rules of your own go at the end, each under [[races]] with "
        "a name and a points formula. The desk has real systems to start from.",
    )
