"""How generated standings fare in random layouts.

python -m tests.benchmarks.layouts [--files N]

Many of the layouts are unkind on purpose: no header, rows upside down, guests with no rank.
"""

import argparse

from tests.benchmarks.table import header, row
from tests.pipelines.readers.random_layouts import tally

OUTCOMES = {
    "right": "Random layouts read rightly as they came",
    "settled": "Refused, and read rightly by every choice offered",
    "refused": "Refused with no choice to offer",
    "misread": "Misread as a guess, as they came or by a choice offered",
    "misread as known": "Misread, and called known",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1000)
    files = parser.parse_args().files
    outcomes, misread = tally(range(20_000, 20_000 + files))
    header()
    for outcome, name in OUTCOMES.items():
        row(name, f"{outcomes[outcome] / files:.1%} of {files:,}")
    assert not misread, misread


if __name__ == "__main__":
    main()
