"""The flows that publish the ladder."""

from pathlib import Path
from typing import Any

from prefect import flow, get_run_logger, task
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE
from prefect.states import State

from ladder.errors import Refusal
from ladder.messages import Message
from pipelines.league import League
from pipelines.league.failed_runs import explain, reporting_failure
from pipelines.steps.backup import nightly_backup
from pipelines.steps.check import refuse_damage
from pipelines.steps.report import Report
from pipelines.steps.run_kind import INBOX_RUNS, NIGHTLY
from pipelines.steps.site import following_the_study
from pipelines.steps.update import Step, Update

RETRY_DELAYS = [1.0, 5.0]


def _may_pass(_task: object, _run: object, state: State[Any]) -> bool:
    """A refusal would only come again. A busy disk or a locked file may not."""
    return not isinstance(state.data, Refusal)


# Results are never cached or kept: a step's real input is the league's folder.
@task(cache_policy=NO_CACHE, persist_result=False, retry_condition_fn=_may_pass)
def _step(step: Step) -> None:
    step()


def as_task(step: Step) -> None:
    name = step.__name__.replace("_", " ")
    retrying = _step.with_options(
        name=name, task_run_name=name, retries=len(RETRY_DELAYS), retry_delay_seconds=RETRY_DELAYS
    )
    retrying(step)


@flow(name="ladder-run", persist_result=False)
def run_flow(league_dir: str, kind: str = "run") -> Report:
    """From the inbox to the published ladder, then by night its upkeep, and the study."""
    # A folder that has lost its ladder.toml can still hold the news of that.
    league = League(Path(league_dir)) if Path(league_dir).is_dir() else League.open(league_dir)
    with reporting_failure(league, kind):
        report = Update(league, INBOX_RUNS[kind]).perform(as_task)
        try:
            if INBOX_RUNS[kind].backs_up:
                _look_after(league, report)
        finally:
            _study(league_dir, report, by_night=kind == NIGHTLY.name)
    return _summarised(report)


def _study(league_dir: str, report: Report, *, by_night: bool) -> None:
    try:
        from pipelines.flows.study import study_flow

        with following_the_study(League.open(league_dir), report.afterwards):
            report.afterwards.append(study_flow(league_dir, by_night=by_night))
    except Exception as error:  # The ladder is out already, and matters more.
        report.afterwards.append(Message("The format study was not published: ", explain(error)))


def _look_after(league: League, report: Report) -> None:
    """The check comes last, so that it reports only what this run could not mend."""

    def back_up() -> None:
        report.afterwards += nightly_backup(league)

    def check() -> None:
        refuse_damage(league)

    for kind, step in (("backup", back_up), ("check", check)):
        with reporting_failure(league, kind):
            as_task(step)


def ingest_flow(update: Update) -> Report:
    """Load some files and publish. They are no parameter, as the server keeps a copy of those."""

    @flow(name="ladder-ingest", persist_result=False)
    def ingest(league_dir: str) -> Report:
        return _summarised(update.perform(as_task))

    return ingest(str(update.league.root))


def _summarised(report: Report) -> Report:
    lines = "\n".join(report.lines()).splitlines()
    get_run_logger().info("%s", report.published or "Nothing new to publish.")
    # An indented block, so that users' text is not read as Markdown.
    create_markdown_artifact("\n".join(f"    {line}" for line in lines), key="ladder-summary")
    return report
