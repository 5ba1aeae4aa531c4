"""Spreading a large study over a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from ladder import remedies
from ladder.errors import Refusal
from ladder.simulation.tally import Part, Runner, Tally, play_part
from pipelines.flows.client import finish_reporting, using
from pipelines.processes.children import answers
from pipelines.processes.prefect_server import health_url, temporary_server
from pipelines.simulation.findings import Findings

_PATIENCE_SECONDS = 10
_EXAMPLE = "tcp://127.0.0.1:8786"


def on_cluster(address: str, job: Callable[[Runner], Findings]) -> Findings:
    """Do the job with its parts played by the workers of the scheduler at `address`."""
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError:
        raise Refusal(
            "A Dask cluster needs ladder's optional `dask` extra. ", remedies.INSTALL_DASK
        ) from None
    with ExitStack() as stack:
        cluster = stack.enter_context(_connect(address))
        _prepare(cluster, address)
        api_url = os.environ.get("PREFECT_API_URL")
        if not (api_url and answers(health_url(api_url))):
            api_url = stack.enter_context(temporary_server())
            stack.callback(finish_reporting)
            stack.callback(cluster.run, finish_reporting, on_error="ignore")
        with using(api_url):
            return sweep_flow.with_options(task_runner=DaskTaskRunner(address=address))(job)


@flow(name="format-sweep", validate_parameters=False, persist_result=False)
def sweep_flow(job: Callable[[Runner], Findings]) -> Findings:
    return job(_as_tasks)


@task(name="play-tournaments", cache_policy=NO_CACHE, persist_result=False, retries=1)
def _play(part: Part) -> Tally:
    return play_part(part)


def _as_tasks(parts: Sequence[Part]) -> Iterator[Tally]:
    waiting = deque(_play.submit(part) for part in parts)
    while waiting:
        yield waiting.popleft().result()


def _connect(address: str) -> Any:
    from distributed import Client

    if not address.strip():  # Dask would start a cluster of its own, open to the network.
        raise Refusal(remedies.give_scheduler(_EXAMPLE))
    try:
        return Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise Refusal(
            f"No Dask scheduler answers at {address}. "
            f"Check that it is running, and that the address looks like {_EXAMPLE}."
        ) from None


def _prepare(cluster: Any, address: str) -> None:
    """Make sure that the cluster can do the work: otherwise the flow would wait for ever."""
    try:
        cluster.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
    except TimeoutError:
        raise Refusal(
            f"The Dask scheduler at {address} has no workers. ", remedies.start_workers(address)
        ) from None
    try:
        # Our package turns Prefect's telemetry off, so it must be imported before any task is.
        for run in (cluster.run_on_scheduler, cluster.run):
            run(exec, "import pipelines.flows, prefect_dask")
    except ImportError:
        raise Refusal(
            f"Part of the cluster at {address} does not have this program. "
            "Install it, with the `dask` extra, on the scheduler and on every worker."
        ) from None
