"""Asking at a terminal whether a guessed reading is right."""

import dataclasses
from typing import Any

import typer

from ladder.errors import Refusal
from ladder.wording import count
from pipelines import launch
from pipelines.cli.output import say
from pipelines.cli.progress import progress_shown
from pipelines.intake import waiting
from pipelines.intake.arrivals import Fate
from pipelines.intake.filing import Filed
from pipelines.intake.waiting import WaitingFile
from pipelines.league import League
from pipelines.steps.report import Report
from pipelines.steps.waiting import dismiss_waiting, guess_shown


def with_guesses_answered(league: League, report: Report, choices: dict[str, Any]) -> Report:
    """The guesses wait meanwhile, so no lock is held and leaving loses nothing."""
    alike: dict[object, list[WaitingFile]] = {}
    entries = {entry.number: entry for entry in waiting.all_files(league)}
    for entry in (entries[file.waiting_no] for file in report.unanswered if file.waiting_no):
        alike.setdefault(entry.layout or entry.number, []).append(entry)
    agreed: list[WaitingFile] = []
    declined: list[WaitingFile] = []
    for first, *others in alike.values():
        say("\n".join([first.reason, *guess_shown(league, first)]).replace("\n", "\n  "))
        more = f", and {count(len(others), 'more file')} like it" if others else ""
        right = typer.confirm(f"Is that read rightly? Load {first.source}{more}?", err=True)
        (agreed if right else declined).extend([first, *others])
    files = [file for file in report.files if file.fate != Fate.WAITING]
    for entry in declined:
        dismiss_waiting(league, entry.number)
        refusal = Refusal(f"{entry.source} was not loaded. Try `ladder read` with other columns.")
        files.append(Filed(entry.source, Fate.REFUSED, refusal, (), (refusal.message,)))
    later = Report()
    if drafts := [waiting.draft_of(league, it).but(seen=True, **choices) for it in agreed]:
        with progress_shown():
            later = launch.load_drafts(league, drafts)
    return dataclasses.replace(report, files=files).followed_by(later)
