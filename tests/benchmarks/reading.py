"""Time and memory to read standings, each in a fresh process.

python -m tests.benchmarks.reading [--large]

The history is generated: events of 40 players, drawn from a tenth as many names as there are rows.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.table import at_most, header, row

FIELD = 40
READ = """
import pathlib, sys
from pipelines.readers import read_standings
assert read_standings(pathlib.Path(sys.argv[1])).rows.height == int(sys.argv[2])
"""
READ_OFTEN = """
import pathlib, sys
from pipelines.readers import read_standings
for _ in range(int(sys.argv[2])):
    read_standings(pathlib.Path(sys.argv[1]))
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


def write_unrankable(path, columns):
    """300 kB of names and numbers under unknown headers, any of which could be the places."""
    draw = random.Random(columns)
    lines = [",".join(["Player", *(f"Zeta {n}" for n in range(columns))])]
    while sum(map(len, lines)) < 300_000:
        numbers = (str(draw.randint(1, 60)) for _ in range(columns))
        lines.append(",".join([f"Hesper Underbough{len(lines)}", *numbers]))
    path.write_text("\n".join(lines))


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
    at_most(name, f"{figure:,.{digits}f} {unit}", figure, target, unit)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="add ten million rows")
    large = parser.parse_args().large
    header()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "standings.csv")
        path.write_text("Place,Player\n" + "".join(f"{n},Player {n}\n" for n in range(1, 65)))
        seconds = min(measure("-m", "pipelines", "read", path)[0] for _ in range(3))
        show("`ladder read`, 64 players", seconds, 1, "CPU s")

        once, often = (measure("-c", READ_OFTEN, path, times)[0] for times in (1, 201))
        show("Each further file of 64 players", (often - once) * 5, 10, "CPU ms")

        for columns in (3, 20, 150):
            write_unrankable(path, columns)
            seconds = measure("-m", "pipelines", "read", path, succeeds=False)[0]
            show(f"refusing a 300 kB CSV of {columns} unknown columns", seconds, 3, "CPU s")

        with path.open("r+b") as file:
            file.truncate(2**30 + 1)
        show(
            "refusing a CSV over 1 GB",
            measure("-m", "pipelines", "read", path, succeeds=False)[0],
            1,
            "CPU s",
        )

        for rows in (1_000_000, 10_000_000)[: 1 + large]:
            # In another process, because a child's peak memory starts from its parent's.
            measure("-c", f"from {__spec__.name} import *; write_history({str(path)!r}, {rows})")
            seconds, megabytes = measure("-c", READ, path, rows)
            figure = f"{seconds:.1f} CPU s, {megabytes:,.0f} MB"
            row(f"Reading a CSV of {rows:,} rows, with start-up", figure)


if __name__ == "__main__":
    main()
