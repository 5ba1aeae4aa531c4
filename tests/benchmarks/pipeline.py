"""Whole commands, from process start to exit, beside what they are measured against.

python -m tests.benchmarks.pipeline [--large]

`--large` adds ten million results.
"""

import argparse
import itertools
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from pipelines.league import League
from pipelines.snapshot import open_snapshot
from pipelines.steps.commit import take_inbox
from pipelines.steps.demo import build_demo
from tests.benchmarks.table import at_most, header, row
from tests.benchmarks.turns import best_in_turns
from tests.leagues import event_csv, people
from tests.processes import LADDER

_MEMORY_SAMPLE_SECONDS = 0.05
_TIME_OPENSKILL = """
from tests.benchmarks.history import generate
from tests.benchmarks.peers import openskill_seconds
print(openskill_seconds(generate(1_000_000)))
"""


def measure(*command):
    """Wall seconds, and peak memory in GB: that of the process and its children together."""
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([str(part) for part in command], **quiet)
    held = [0]
    watcher = threading.Thread(target=_watch_memory, args=(process, held))
    watcher.start()
    assert process.wait() == 0, command
    seconds = time.perf_counter() - began
    watcher.join()
    return seconds, max(held) / 1e9


def _watch_memory(process, held):
    while process.returncode is None:
        with suppress(psutil.Error):
            held.append(sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(_MEMORY_SAMPLE_SECONDS)


def importing(modules):
    return lambda: measure(sys.executable, "-c", f"import pipelines, {modules}")[0]


def compare(name, ours, against, theirs, limit):
    figure = f"{ours:.2f} s, {ours / theirs:.2f} times {against} ({theirs:.2f} s)"
    at_most(name, figure, ours / theirs, limit, "times")


def small_league(folder):
    demo = build_demo(folder / "demo")
    take_inbox(demo)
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
    corrections(demo)


def corrections(demo):
    snapshot = open_snapshot(demo)
    player = snapshot.ladder()["player_id"][0]
    event = snapshot.query("SELECT event_id FROM events WHERE rated")["event_id"][-1]
    commands = {
        "names rename": lambda n: ["names", "rename", player, f"Renamed Player{'s' * n}"],
        "edit": lambda n: ["edit", event, "--set", f"rounds={n + 10}"],
        "undo": lambda n: ["undo"],
    }

    def seconds(*arguments):
        return measure(*LADDER, *arguments, "--league", demo.root)[0]

    for name in ("edit", "names rename", "undo"):
        turn = itertools.count()
        ours, show = best_in_turns(
            5,
            lambda it=commands[name], turn=turn: seconds(*it(next(turn))),
            lambda: seconds("show"),
        )
        if name == "edit":  # It brings standings, so it waits for Great Expectations to load.
            row(f"`{name}` on the demo", f"{ours:.2f} s")
        else:
            compare(f"`{name}` on the demo", ours, "`show`", show, 3)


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
        compare("`ingest` of 1M results", million, "openskill's bare loop", peer, 1.3)
        at_most("`ingest` of 1M results, peak memory", f"{memory:.2f} GB", memory, 1.5, "GB")
        if large:
            seconds, memory = ingesting(folder, 10_000_000)()
            compare("`ingest` of 10M results", seconds, "1M", million, 12)
            at_most("`ingest` of 10M results, peak memory", f"{memory:.2f} GB", memory, 10, "GB")


if __name__ == "__main__":
    main()
