"""Closing a season, so that it keeps its rules."""

from collections.abc import Sequence

from ladder import remedies
from ladder.errors import Refusal
from ladder.races.book import ClosedSeason, RaceSettings, rules_for
from ladder.rules.races import Season
from ladder.wording import listing
from pipelines.league import League
from pipelines.league.files import locked
from pipelines.publish.races import LeagueRaces
from pipelines.publish.state import CLOSED_SEASONS, LeagueState
from pipelines.steps.commit import catch_up, commit, plan_of
from pipelines.steps.publishing import is_behind
from pipelines.steps.report import Report
from pipelines.steps.settings_log import applied_rules, unlogged_edit
from pipelines.warehouse.changes import NewChange

_KIND = "close-season"


def close_seasons(league: League, names: Sequence[str]) -> Report:
    """Fix the rules that they were last published with. Their results can still be corrected."""
    with locked(league.root):
        state, edited = LeagueState.load(league), unlogged_edit(league)
        book = LeagueRaces(state.supposing(rules=applied_rules(league))).book
        seasons = [book.season_named(name) for name in names]
        if unplayed := [season.name for season in seasons if season not in book.seasons]:
            raise Refusal(
                f"There is no season {listing(unplayed)} to close. "
                f"Choose from {listing(season.name for season in book.seasons)}."
            )
        called = (
            f"{'season' if len(seasons) == 1 else 'seasons'} {listing(s.name for s in seasons)}"
        )
        summary = f"Closed {called}, which later changes to the rules will not alter"
        closed = {kept.season for kept in state.closed_seasons}
        records = [_record(s, book.rulebook.settings) for s in seasons if s not in closed]
        if records:
            change = NewChange(_KIND, summary, records={CLOSED_SEASONS: records})
            report = commit(league, plan_of(change))
        elif is_behind(league):
            report = catch_up(league, _KIND, summary)
        else:
            raise Refusal(
                f"{called[0].upper()}{called[1:]} is closed already. To open it again, undo that "
                "change. ",
                remedies.SEE_LOG,
            )
    if edited:
        report.notes.append("It keeps the rules from before the latest edit of ladder.toml.")
    for season in seasons:
        if season.end >= state.as_of:
            report.notes.append(
                f"{season.name} runs until {season.end}, and new results still count."
            )
    return report


def _record(season: Season, settings: RaceSettings) -> str:
    """`settings` exclude players by id, which lasts when a name is changed or erased."""
    own = settings.model_copy(update={"races": tuple(rules_for(season, settings.races))})
    return ClosedSeason(season=season, settings=own).model_dump_json()
