"""Settling the files that wait for a person."""

from dataclasses import replace

import polars as pl

from ladder import remedies
from ladder.errors import Refusal
from ladder.wording import listing
from pipelines.intake import waiting
from pipelines.intake.comparison import NeedsReplace, describe
from pipelines.intake.storage import Terms
from pipelines.intake.submission import Submission
from pipelines.intake.uploads import Upload
from pipelines.intake.waiting import Outcome, WaitingFile
from pipelines.league import League
from pipelines.league.files import locked
from pipelines.readers import ReadOptions
from pipelines.steps.checks import try_files
from pipelines.steps.report import Report
from pipelines.steps.run_kind import INGEST
from pipelines.steps.update import Update

_COLUMNS = {"number": pl.Int64, "source": pl.String, "reason": pl.String, "author": pl.String}


def waiting_table(league: League) -> pl.DataFrame:
    entries = waiting.files_that_wait(league)
    rows = [(it.number, it.source, reason_alone(it), it.author) for it in entries]
    return pl.DataFrame(rows, _COLUMNS, orient="row")


def reason_alone(entry: WaitingFile) -> str:
    """Why it waits, without the file's name in front."""
    return str(entry.reason).removeprefix(f"{entry.source}: ")


def leave_for_approval(
    league: League,
    upload: Upload,
    options: ReadOptions,
    *,
    replaces: str | None = None,
    author: str,
    sender: str | None,
) -> WaitingFile:
    """Keep what somebody sends in. The entry's reason may name hidden players: it is not theirs."""
    file = Submission(upload, replaces)
    try_files(league, [file], options, Terms())
    if (found := file.comparison) is None:
        raise file.refusal or Refusal(f"{upload.name} could not be read.")
    if found.unchanged and not (found.new or found.changed):
        raise Refusal(
            f"{describe(found.unchanged)} is on the ladder already, and nothing in it is new."
        )
    doubtful = bool(file.doubts or file.refusal)
    if doubtful or found.changed:
        reason = file.why_it_waits()
    else:
        winners = file.rows.filter(place=1)["player"]
        reason = f"It would add {describe(found.new)}. 1st: {listing(winners)}."
    about = {"options": options, "author": author, "sender": sender, "replaces": replaces}
    resembles = tuple(found.resembles)
    return waiting.hold(league, upload, reason, **about, resembles=resembles, doubtful=doubtful)


def accept_waiting(league: League, number: int) -> Report:
    """Load a file as it is, beside any event that it was said to resemble."""
    with locked(league.root):
        entry = waiting.waiting_file(league, number)
        file = _tried(league, entry, entry.replaces)
        assert file.comparison is not None
        unseen = set(file.comparison.resembles) - set(entry.resembles)
        if unseen or (file.doubts and not entry.doubtful):
            seen = (*entry.resembles, *sorted(unseen))
            entry = replace(entry, reason=file.why_it_waits(), resembles=seen, doubtful=True)
            waiting.restate(league, entry)
            raise Refusal(
                "There is more to know first.\n",
                file.why_it_waits(),
                "\n",
                remedies.settle_waiting(number),
            )
        if isinstance(file.refusal, NeedsReplace) and not file.comparison.probable:
            raise Refusal(
                f"{describe(file.comparison.changed)} is stored already, so {entry.source} "
                "can only replace it or be dismissed.\n",
                remedies.settle_waiting(number),
            )
        return _load(league, entry, file, Terms(keep_copies=True))


def replace_with_waiting(league: League, number: int) -> Report:
    """Load a file in place of the event that it differs from, resembles or overlaps."""
    with locked(league.root):
        entry = waiting.waiting_file(league, number)
        file = _tried(league, entry, entry.replaces)
        found = file.comparison
        assert found is not None
        if not (found.changed or found.unchanged):
            candidates = found.resembles or found.overlaps
            if len(set(candidates)) != 1:
                problem = "more than one stored event" if candidates else "no stored event"
                raise Refusal(
                    f"{entry.source} could be a correction of {problem}. Nothing was changed.\n",
                    remedies.settle_waiting(number),
                )
            file = _tried(league, entry, candidates[0])
        return _load(league, entry, file, Terms(replace=True))


def dismiss_waiting(league: League, number: int) -> Report:
    with locked(league.root):
        entry = waiting.waiting_file(league, number)
        waiting.settle(league, entry, Outcome.DISMISSED)
    return Report(notes=[f"Dismissed {entry.source}. A copy is kept in waiting/{number}."])


def settle_as_loaded(league: League, entry: WaitingFile, file: Submission) -> None:
    replaced = file.comparison is not None and file.comparison.changed
    waiting.settle(
        league, entry, Outcome.REPLACED if replaced else Outcome.ACCEPTED, file.event_ids
    )


def _tried(league: League, entry: WaitingFile, replaces: str | None) -> Submission:
    file = Submission(waiting.upload_of(league, entry), replaces, entry.author)
    try_files(league, [file], entry.options, Terms())
    if file.refusal and not isinstance(file.refusal, NeedsReplace):
        raise file.refusal
    return file


def _load(league: League, entry: WaitingFile, file: Submission, terms: Terms) -> Report:
    update = Update(
        league,
        INGEST,
        [file.again()],
        entry.options,
        replace=terms.replace,
        keep_copies=terms.keep_copies,
    )
    report = update.perform()
    if not report.refused:
        settle_as_loaded(league, entry, report.files[0])
    return report
