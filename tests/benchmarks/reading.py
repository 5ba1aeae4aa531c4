"""Time and memory to read standings, each in a fresh process.

python -m tests.benchmarks.reading [--rows 10000000]

The history is generated: events of 40 players, drawn from a tenth as many names as there are rows.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

FIELD = 40
READ = """
import pathlib, sys
from pipelines.readers import read_standings
assert read_standings(pathlib.Path(sys.argv[1])).rows.height == int(sys.argv[2])
"""


def write_history(path, rows):
    import polars as pl

    row = pl.int_range(rows, dtype=pl.Int64)
    event, person = row // FIELD, row * 7919 % max(rows // 10, FIELD)
    given = (person % 4).replace_strict({0: "Hesper", 1: "Osric", 2: "Zoë", 3: "Tamsin"})
    pl.select(
        event=pl.format("Club Open {}", event),
        date=(event % 3000 + 16_000).cast(pl.Date),
        rounds=5,
        place=row % FIELD + 1,
        player=pl.format("{} Underbough{}", given, person),
        faction=pl.format("Faction {}", person % 24),
    ).write_csv(path)


def measure(*command, succeeds=True):
    """CPU seconds and peak megabytes of `python COMMAND`."""
    process = subprocess.Popen(
        [sys.executable, *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert (process.returncode == 0) == succeeds, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def show(name, figure, target, unit):
    digits = 0 if unit == "MB" else 1
    met = "yes" if figure <= target else "no"
    print(f"| {name} | {figure:,.{digits}f} {unit} | {target:,g} {unit} | {met} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    rows = parser.parse_args().rows
    millions = max(rows / 1e6, 1)
    print("| measure | figure | target | met |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "standings.csv")
        path.write_text("Place,Player\n" + "".join(f"{n},Player {n}\n" for n in range(1, 65)))
        seconds = min(measure("-m", "pipelines", "read", path)[0] for _ in range(3))
        show("`ladder read`, 64 players", seconds, 1, "CPU s")

        with path.open("r+b") as file:
            file.truncate(2**30 + 1)
        show(
            "refusing a CSV over 1 GB",
            measure("-m", "pipelines", "read", path, succeeds=False)[0],
            1,
            "CPU s",
        )

        # In another process, because a child's peak memory starts from its parent's.
        measure("-c", f"from {__spec__.name} import *; write_history({str(path)!r}, {rows})")
        seconds, megabytes = measure("-c", READ, path, rows)
        show(f"a history of {rows:,} rows, with start-up", seconds, 2.5 * millions, "CPU s")
        show("its peak memory", megabytes, 700 * millions, "MB")


if __name__ == "__main__":
    main()
