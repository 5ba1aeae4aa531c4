"""The last runs and how they ended.

It is a file of its own, so that it can be read while a run holds the database, and written when
the database is what failed.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from ladder.wording import count, listing
from pipelines.league.files import write_atomically
from pipelines.league.folder import League
from pipelines.league.stored_messages import from_stored, to_stored

RUN_LOG_VERSION = 1
_KEPT = 200


@dataclass(frozen=True)
class Checks:
    """What Great Expectations found in the standings that a run brought. It holds no names."""

    results: int
    expectations: int
    unmet: Mapping[str, int]  # how many results have each flaw

    def __str__(self) -> str:
        found = listing(f"{flaw} ({count(n, 'result')})" for flaw, n in self.unmet.items())
        checked = f"Checked {count(self.results, 'result')} against {self.expectations} rules"
        return f"{checked}, and found that {found}." if found else f"{checked}, and found no fault."


@dataclass(frozen=True)
class Run:
    kind: str  # "nightly", "run", "ingest", or the kind of a correction
    started: datetime
    outcome: Literal["running", "ok", "failed"]
    summary: str = ""
    questions: int | None = None
    checks: Checks | None = None

    @classmethod
    def starting(cls, kind: str) -> "Run":
        return cls(kind, datetime.now(UTC), "running")


def read_runs(league: League) -> list[Run]:
    """Oldest first. A log that cannot be read counts as empty: it must not stop a run."""
    try:
        entries = json.loads(league.run_log.read_bytes())["runs"]
        return [_run(entry) for entry in entries]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def record_run(league: League, run: Run) -> None:
    """Add a run, or update the one that started at the same moment. Hold the league's lock."""
    runs = [*(old for old in read_runs(league) if old.started != run.started), run]
    entries = [_entry(each) for each in runs[-_KEPT:]]
    with suppress(OSError):  # On a full disk, the error that matters is the run's own.
        text = json.dumps({"format_version": RUN_LOG_VERSION, "runs": entries}, indent=1)
        write_atomically(league.run_log, text)


def _entry(run: Run) -> dict[str, Any]:
    entry = vars(run) | {
        "started": run.started.isoformat(),
        "checks": run.checks and vars(run.checks),
    }
    parts = to_stored(run.summary)
    has_remedy = not all(isinstance(part, str) for part in parts)
    return entry | {"message": parts} if has_remedy else entry


def _run(entry: dict[str, Any]) -> Run:
    if "message" in entry:
        entry["summary"] = from_stored(entry.pop("message"))
    entry["started"] = datetime.fromisoformat(entry["started"])
    entry["checks"] = entry.get("checks") and Checks(**entry["checks"])
    return Run(**entry)
