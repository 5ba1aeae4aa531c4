"""Spreading a study over this machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from ladder import remedies
from ladder.errors import Refusal
from ladder.simulation.study import Study
from ladder.simulation.tally import Part, Runner, Tally, one_by_one, play_part

# A worker takes most of a second to start and about 80 MB, so each must earn its keep.
_WORK_PER_WORKER, _MOST_UNASKED = 1.5, 4
_MOST_WORK_PER_WORKER = 3600


def choose_workers(study: Study, asked: int | None = None) -> int:
    """How many processes to use. Refuses a study that would keep them busy for over an hour."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = asked or max(1, min(cores or 1, _MOST_UNASKED, int(study.work / _WORK_PER_WORKER)))
    hours = study.work / min(workers, cores or 1) / _MOST_WORK_PER_WORKER
    if hours > 1:
        raise Refusal(
            f"{study.runs:,} runs of this study would take about {hours:,.1f} hours here.\n",
            remedies.ask_for_fewer_runs(int(float(f"{study.runs / hours / 2:.1g}"))),
        )
    return workers


@contextmanager
def on_cores(workers: int) -> Iterator[Runner]:
    if workers == 1:
        yield one_by_one
        return
    # Forking a process that has threads, as Polars and progress bars do, can deadlock.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)

    def run(parts: Sequence[Part]) -> Iterable[Tally]:
        return pool.map(play_part, parts)

    try:
        yield run
    except BrokenProcessPool:
        raise Refusal(
            "A worker was stopped, perhaps for want of memory. ", remedies.USE_FEWER_WORKERS
        ) from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _follow_parent() -> None:
    """End at once on Ctrl-C, without a traceback, and never outlive a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
