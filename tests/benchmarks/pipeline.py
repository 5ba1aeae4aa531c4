"""Whole commands, from process start to exit, beside what they are measured against.

python -m tests.benchmarks.pipeline [--large]

`--large` adds ten million results.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pipelines.league import League
from pipelines.steps.demo import build_demo
from pipelines.steps.update import run_directly
from tests.benchmarks.table import at_most, header
from tests.benchmarks.turns import best_in_turns
from tests.leagues import event_csv, people
from tests.processes import LADDER

_TIME_OPENSKILL = """
from tests.benchmarks.history import generate
from tests.benchmarks.peers import openskill_seconds
print(openskill_seconds(generate(1_000_000)))
"""


def measure(*command):
    """Wall seconds and peak memory in GB."""
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([str(part) for part in command], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e9


def importing(modules):
    return lambda: measure(sys.executable, "-c", f"import pipelines, {modules}")[0]


def compare(name, ours, against, theirs, limit):
    figure = f"{ours:.2f} s, {ours / theirs:.2f} times {against} ({theirs:.2f} s)"
    at_most(name, figure, ours / theirs, limit, "times")


def small_league(folder):
    demo = build_demo(folder / "demo")
    run_directly(demo)
    show, imports = best_in_turns(
        7, lambda: measure(*LADDER, "show", "--league", demo.root)[0], importing("polars, duckdb")
    )
    compare("`show` on the demo", show, "importing polars and duckdb", imports, 2)
    file = event_csv(folder / "one.csv", people(32))

    def ingest():
        copy = shutil.copytree(demo.root, folder / str(time.time_ns()))
        return measure(*LADDER, "ingest", file, "--league", copy)[0]

    one, imports = best_in_turns(5, ingest, importing("great_expectations"))
    compare("`ingest` of one event into the demo", one, "importing GX", imports, 1.5)


def ingesting(folder, results):
    # In other processes, since a child's peak memory counts its parent's too.
    history = folder / f"{results}.csv"
    measure(sys.executable, "-m", "tests.benchmarks.history", history, results)

    def ingest():
        league = League.create(folder / str(time.time_ns()))
        try:
            return measure(*LADDER, "ingest", history, "--league", league.root)
        finally:
            shutil.rmtree(league.root)

    return ingest


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--large", action="store_true")
    large = parser.parse_args().large
    header()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small_league(folder)
        (million, memory), peer = best_in_turns(
            2,
            ingesting(folder, 1_000_000),
            lambda: float(subprocess.check_output([sys.executable, "-c", _TIME_OPENSKILL])),
        )
        compare("`ingest` of 1M results", million, "openskill's bare loop", peer, 1.5)
        at_most("`ingest` of 1M results, peak memory", f"{memory:.2f} GB", memory, 2, "GB")
        if large:
            seconds, memory = ingesting(folder, 10_000_000)()
            compare("`ingest` of 10M results", seconds, "1M", million, 12)
            at_most("`ingest` of 10M results, peak memory", f"{memory:.2f} GB", memory, 10, "GB")


if __name__ == "__main__":
    main()
