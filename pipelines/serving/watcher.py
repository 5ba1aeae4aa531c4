"""Deciding when an unattended run is due, between the scheduled ones."""

import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim

from ladder.rules import Rules
from pipelines.intake.inbox import whole_files
from pipelines.intake.sources import signature
from pipelines.league import League
from pipelines.league.run_log import Run

# Files that a failed run left in the inbox wait this long for the next try.
_RETRY_SECONDS = 900
_EARLY = timedelta(seconds=15)  # Prefect starts a scheduled run up to ten seconds early.


def missed_a_night(runs: list[Run], rules: Rules, now: datetime) -> bool:
    """Whether the schedule's latest time passed with no nightly run that ended well."""
    return not any(run.outcome == "ok" for run in nightly_runs_since_due(runs, rules, now))


def nightly_runs_since_due(runs: list[Run], rules: Rules, now: datetime) -> list[Run]:
    local = now.astimezone(ZoneInfo(rules.league.time_zone))
    due = next(CronSim(rules.schedule.cron, local, reverse=True))
    # One that lies ahead was timed by a wrong clock, and says nothing of tonight.
    return [r for r in runs if r.kind == "nightly" and due - _EARLY < r.started < now + _EARLY]


class InboxWatcher:
    """Polls, because change notices do not cross network drives or Docker volumes."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._tried: dict[object, float] = {}

    def has_news(self) -> bool:
        """True once for each whole file, and again now and then while it stays."""
        now = time.monotonic()
        ready = [(path, signature(path)) for path in whole_files(self._league, unattended=True)]
        if all(now < self._tried.get(file, now) for file in ready):
            return False
        self._tried = dict.fromkeys(ready, now + _RETRY_SECONDS)
        return True
