"""Starting a load or a run: as a Prefect flow, or directly where a flow would only add a wait."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, chdir
from importlib import import_module
from pathlib import Path

from pipelines.intake.drafts import Draft
from pipelines.intake.sources import sources_at
from pipelines.league import League
from pipelines.league.failed_runs import reporting_failure
from pipelines.processes.prefect_server import (
    refuse_wrong_login,
    running_server,
    shared_home,
    temporary_server,
)
from pipelines.readers import ReadOptions
from pipelines.steps.commit import commit, load
from pipelines.steps.plan import Plan, Runner, directly
from pipelines.steps.report import Report
from pipelines.steps.waiting import with_answered
from pipelines.warehouse import open_warehouse


def ingest(
    league: League,
    paths: Sequence[Path],
    options: ReadOptions | None = None,
    *,
    replace: bool = False,
    keep_copies: bool = False,
    yes: bool = False,
) -> Report:
    """Load files and publish. A bad file is no error: its refusal is in the report.

    A file whose reading is a guess waits for a maintainer, unless `yes` is given.
    """
    options = options or ReadOptions()
    drafts = [
        Draft(it, options, replace, keep_copies=keep_copies, seen=yes) for it in sources_at(paths)
    ]
    return load_drafts(league, drafts)


def load_drafts(league: League, drafts: Sequence[Draft]) -> Report:
    return _started(league, lambda runner: load(league, drafts, run=runner))


def commit_plan(league: League, plan: Plan) -> Report:
    return _started(league, lambda runner: commit(league, plan, runner))


def _started(league: League, work: Callable[[Runner], Report]) -> Report:
    """As a flow if a Prefect server is running, and else directly."""
    _check_league(league)
    if (api_url := _usable_server(league)) is None:
        return with_answered(league, work(directly))
    from pipelines.flows.client import using
    from pipelines.flows.tasks import with_words
    from pipelines.flows.update import ingest_flow

    with using(api_url), with_words():
        report = ingest_flow(league, work)
    return with_answered(league, report)


def run(league: League, kind: str = "run") -> Report:
    """The whole flow, on the running Prefect server or else on one that lasts for this run."""
    with reporting_failure(league, kind), ExitStack() as stack:
        _check_league(league)
        found = running_server(league)
        refuse_wrong_login()
        if not _prefect_can_start_here():
            shared_home().mkdir(parents=True, exist_ok=True)
            stack.enter_context(chdir(shared_home()))
        api_url = found or stack.enter_context(temporary_server(meanwhile=_load_libraries))
        from pipelines.flows.client import finish_reporting, prune_runs, using
        from pipelines.flows.tasks import with_words
        from pipelines.flows.update import run_flow

        stack.callback(finish_reporting)
        with using(api_url), with_words():
            report = run_flow(str(league.root), kind)
            if not found:
                prune_runs()
        return report


def warm_up(league: League) -> None:
    """Load the slow libraries now, so that the first upload need not wait for them."""
    import_module("pipelines.quality.validator")
    if _usable_server(league):
        _load_libraries()


def _usable_server(league: League) -> str | None:
    return running_server(league) if _prefect_can_start_here() else None


def _prefect_can_start_here() -> bool:
    """It reads `.env` in the current folder, and fails on the UTF-16 that PowerShell writes."""
    try:
        return not Path(".env").is_file() or "\0" not in Path(".env").read_text(encoding="utf-8")
    except (OSError, ValueError):
        return False


def _check_league(league: League) -> None:
    """Refuse bad settings or a newer format before the wait for any server or library."""
    league.rules()
    with open_warehouse(league):
        pass


def _load_libraries() -> None:
    import_module("pipelines.flows.update")
