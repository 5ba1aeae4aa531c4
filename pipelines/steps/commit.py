"""The one way in which a league changes: lock, check the revision, log, store, publish, deliver."""

from collections.abc import Sequence
from dataclasses import replace

from ladder.errors import Refusal
from pipelines.intake.drafts import Draft, Origin
from pipelines.intake.inbox import ready_files
from pipelines.intake.sources import Source
from pipelines.intake.waiting import waiting_file
from pipelines.league import League
from pipelines.league.failed_runs import reporting_failure
from pipelines.league.files import locked
from pipelines.league.run_log import record_run
from pipelines.steps.delivery import deliver
from pipelines.steps.plan import Plan, Runner, directly, plan_files
from pipelines.steps.publishing import is_behind, match_names, publish, rate
from pipelines.steps.report import Report
from pipelines.steps.run_kind import INGEST, RUN, RunKind
from pipelines.steps.storing import put_files_away, store
from pipelines.warehouse import open_warehouse
from pipelines.warehouse.changes import NewChange

_INBOX = "the inbox"  # in the log, as the author of what came through it


def commit(league: League, plan: Plan, run: Runner = directly) -> Report:
    """Carry out a plan, as the league's only writer."""
    kind, checks, said = plan.kind, plan.checks, plan.notes
    with locked(league.root):
        _refuse_if_outdated(league, plan)
        with reporting_failure(league, kind.name) as started:
            league.rules()  # Bad settings and newer formats are refused before anything moves.
            goes_on = kind.takes_inbox or not _is_all_set_aside(plan)
            always = kind.takes_inbox or kind.recomputes or kind.restores
            has_news = always or bool(plan.changes or plan.loads)
            report = Report(notes=run(store)(league, plan) if goes_on else [])
            report.files = run(put_files_away)(league, plan) if plan.files else []
            del plan  # The rows of a long history take much of the memory that rating needs.
            if has_news or (goes_on and is_behind(league)):
                started = replace(started, checks=checks)
                record_run(league, started)
                rated = run(rate)(run(match_names)(league))
                outcome = run(publish)(rated)
                report.published, report.questions = outcome.summary, outcome.questions
                report.notes += outcome.notes
                done = replace(started, summary=outcome.summary, questions=outcome.questions)
                record_run(league, replace(done, outcome="ok"))
        report.afterwards += deliver(league)
    report.notes += said
    return report


def load(
    league: League, drafts: Sequence[Draft], kind: RunKind = INGEST, run: Runner = directly
) -> Report:
    """Plan and commit with no preview between. A bad file is no error: the report has it."""
    with locked(league.root), reporting_failure(league, kind.name):
        return commit(league, plan_files(league, drafts, kind, run), run)


def take_inbox(league: League, kind: RunKind = RUN, run: Runner = directly) -> Report:
    with locked(league.root), reporting_failure(league, kind.name):
        league.rules()
        ready = ready_files(league, unattended=kind.unattended)
        drafts = [Draft(Source.of_path(it), origin=Origin.INBOX, author=_INBOX) for it in ready]
        return load(league, drafts, kind, run)


def plan_of(change: NewChange) -> Plan:
    """For a change that brings no standings. It is reported in the log's words."""
    return Plan(RunKind(change.kind), changes=(change,), notes=(as_sentence(change.summary),))


def catch_up(league: League, kind: str, summary: str = "") -> Report:
    """Publish whatever is stored and not yet out, as after a crash."""
    return commit(league, Plan(RunKind(kind), notes=(as_sentence(summary),) if summary else ()))


def as_sentence(summary: str) -> str:
    return summary.removesuffix(".") + "."


def _refuse_if_outdated(league: League, plan: Plan) -> None:
    """What a preview showed holds only until the next change."""
    if plan.revision is not None:
        with open_warehouse(league) as warehouse:
            if warehouse.revision() != plan.revision:
                raise Refusal(
                    "The league changed while you were looking. Check the preview, and publish "
                    "again. Nothing was changed."
                )
    for file in plan.files:
        if file.draft.waiting_no is not None:
            waiting_file(league, file.draft.waiting_no)  # Somebody may have dismissed it.


def _is_all_set_aside(plan: Plan) -> bool:
    """Files that are all refused, or all left to wait, leave the ladder just as it is."""
    return bool(plan.files) and all(file.fate.is_set_aside for file in plan.files)
