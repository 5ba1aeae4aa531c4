"""The memory of loading a club's history, whose events all share a name and their players.

python -m tests.benchmarks.club_nights
"""

import random
import tempfile
from pathlib import Path

from pipelines.league import League
from tests.benchmarks.pipeline import measure
from tests.benchmarks.table import at_most, header
from tests.leagues import HEADER, days_ago, event_rows, people, write_csv
from tests.processes import LADDER


def memory(folder, nights):
    dice, members = random.Random(nights), people(16)
    rows = [
        row
        for night in range(nights)
        for row in event_rows(dice.sample(members, 14), "Club night", days_ago(night + 1))
    ]
    history = write_csv(folder / f"{nights}.csv", HEADER, rows)
    league = League.create(folder / str(nights))
    return measure(*LADDER, "ingest", history, "--league", league.root)[1]


def main():
    header()
    with tempfile.TemporaryDirectory() as name:
        few, many = (memory(Path(name), nights) for nights in (600, 6000))
    figure = f"{many:.2f} GB, {many / few:.2f} times 600 ({few:.2f} GB)"
    at_most("`ingest` of 6,000 club nights, peak memory", figure, many / few, 2, "times")


if __name__ == "__main__":
    main()
