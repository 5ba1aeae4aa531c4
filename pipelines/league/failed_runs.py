"""Making sure that somebody hears of a failed run."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ladder.errors import Refusal
from pipelines.league.files import is_locked, is_read_only, locked, write_atomically
from pipelines.league.folder import League
from pipelines.league.run_log import Run, read_runs, record_run
from pipelines.league.run_notes import abandoned_notes, discard, noted
from pipelines.league.settings import NewerFormat
from pipelines.league.webhook import tell_maintainers

STOPPED = "It was stopped before it ended."


@contextmanager
def reporting_failure(league: League, kind: str) -> Iterator[Run]:
    """If the block fails, say so in the run log and to the league's webhook, and fail on.

    If the process is killed, the next run says so. Blocks may nest: a failure is reported once.
    """
    run = Run.starting(kind)
    try:
        with noted(league, run):
            _wait_for_turn(league, run)
            report_stopped_runs(league)
            yield run
    except NewerFormat:
        raise  # Not even the run log may be touched.
    except Exception as error:
        report_unless_known(league, run, explain(error))
        raise


def report_failure(league: League, run: Run, reason: str) -> None:
    with locked(league.root):
        record_run(league, replace(run, outcome="failed", summary=reason))
    tell_maintainers(league, f"The ladder's {run.kind} run failed in {league.root.name}. {reason}")


def report_unless_known(league: League, run: Run, reason: str) -> None:
    """For the outer part of a run, whose inner part may have reported the failure already."""
    last, now = read_runs(league)[-1:], datetime.now(UTC)
    if not any(each.outcome == "failed" and run.started <= each.started <= now for each in last):
        report_failure(league, run, reason)


def stopped_run(league: League) -> Run | None:
    """The latest run that was killed and has yet to be reported."""
    return max(abandoned_notes(league).values(), key=lambda run: run.started, default=None)


def report_stopped_runs(league: League) -> None:
    if is_read_only(league.root) or not stopped_run(league):
        return
    with locked(league.root):  # Whoever gets here second finds nothing left to report.
        notes = abandoned_notes(league)
        if notes:
            report_failure(league, max(notes.values(), key=lambda run: run.started), STOPPED)
        for note in notes:
            discard(note)


def blockage(league: League) -> list[str]:
    """What a run has said that is still kept waiting."""
    with suppress(OSError, ValueError):
        said = _blockage_note(league).read_text(encoding="utf-8")
        return [said] if is_locked(league.root) else []
    return []


def _wait_for_turn(league: League, run: Run) -> None:
    """The run log is for the lock's holder to write, so the alarm has a note of its own."""

    def sound_alarm() -> None:
        alarm = (
            f"The ladder's {run.kind} run in {league.root.name} has been kept waiting since "
            f"{run.started:%Y-%m-%d %H:%M} UTC by another command, which may be suspended or "
            "waiting for an answer. Finish or stop that command, and the run goes on."
        )
        with suppress(OSError):
            write_atomically(_blockage_note(league), alarm)
        tell_maintainers(league, alarm)

    with locked(league.root, sound_alarm), suppress(OSError):
        _blockage_note(league).unlink()


def _blockage_note(league: League) -> Path:
    return league.cache / "blocked.txt"


def explain(error: BaseException) -> str:
    return error.message if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
