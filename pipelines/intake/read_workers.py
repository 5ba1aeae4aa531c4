"""Reading many files on all of this machine's cores.

A worker runs this module, so that a script which loads files is not itself run again. It only
saves time: a file that it does not read, for any reason, is left to be read in the usual way.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue

from pipelines.readers import ReadOptions, read_standings
from pipelines.readers.reading import Reading

# A worker takes half a second to start, and about 100 MB.
_FILES_PER_WORKER, _MOST_WORKERS = 25, 8
# On a few dozen rows, handing work to other threads costs Polars more than the work.
_FOR_SMALL_TABLES = {"POLARS_MAX_THREADS": "1", "POLARS_ENGINE_AFFINITY": "in-memory"}

Job = tuple[Path, str, ReadOptions]  # a file, its name, and how to read it


def read_on_all_cores(jobs: Sequence[Job]) -> Generator[Reading | None, None, None]:
    """Each file's reading, in turn. All are None if there are too few to be worth it."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, _MOST_WORKERS, len(jobs) // _FILES_PER_WORKER)
    idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def read(job: Job) -> Reading | None:
        worker = idle.get()
        try:
            return _ask(worker, job)
        finally:
            idle.put(worker)

    with ExitStack() as running:
        with suppress(OSError):
            for _ in range(workers):
                idle.put(worker := _start())
                running.callback(worker.communicate)  # It ends when its input does.
        if idle.empty():
            yield from [None] * len(jobs)
            return
        threads = ThreadPoolExecutor(idle.qsize())
        running.callback(threads.shutdown, cancel_futures=True)
        yield from threads.map(read, jobs)


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | _FOR_SMALL_TABLES,
    )


def _ask(worker: "subprocess.Popen[bytes]", job: Job) -> Reading | None:
    assert worker.stdin is not None
    assert worker.stdout is not None
    try:
        pickle.dump(job, worker.stdin)
        worker.stdin.flush()
        reading: Reading | None = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        worker.kill()  # Its next answer might be to this question.
        worker.wait()
        return None
    return reading


def _serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError):
        while True:
            path, name, options = pickle.load(sys.stdin.buffer)
            reading = None
            with suppress(Exception):
                reading = read_standings(path, options, name=name)
            pickle.dump(reading, answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
