"""How long tuning takes, and what it gains on real histories, beside Elo-MMR tuned likewise.

python -m tests.benchmarks.tuning [FOLDER] [--no-times]

The folder of histories defaults to LADDER_HISTORIES. Each system is tuned on the earlier half of a
history's events, and scored on the later half.
"""

import argparse
import os
import time
from datetime import date
from itertools import product
from pathlib import Path
from statistics import fmean

import polars as pl

from ladder.rating.backtest import accuracy, event_scores
from ladder.rating.loop import replay
from ladder.rating.tuning import tune
from ladder.rules import Rules
from tests.benchmarks import peers
from tests.benchmarks.accuracy import mean_gain, print_row
from tests.benchmarks.history import generate, numbered, read_history
from tests.benchmarks.table import at_most, header

MOST_SECONDS = {100_000: 5, 1_000_000: 60}
# 27 mixes, as for the skill model. The first of each is Elo-MMR's default.
PEER_SETTINGS = {
    "weight_limit": (0.2, 0.07, 0.6),
    "sig_limit": (80.0, 45.0, 140.0),
    "drift_per_day": (0.0, 10.0, 50.0),
}
SHIPPED = "Elo-MMR as shipped"


def elo_mmr(history, mix):
    ratings = peers.elo_mmr_ratings(history, **dict(zip(PEER_SETTINGS, mix, strict=True)))
    cautious = pl.col("mu") - 2 * pl.col("sigma")
    return history.join(ratings, ["date", "player"]).with_columns(rating_before=cautious)


def later_half_scores(history):
    check = tune(history, Rules()).check
    if check is None or check.events < 2:
        return None

    def earlier_accuracy(rated):
        earlier = rated.filter(pl.col("date") < check.since)
        return accuracy(event_scores(earlier, date.min)).mean or 0

    history = history.join(replay(history, Rules()), "event_no", how="semi")
    peer = [elo_mmr(history, mix) for mix in product(*PEER_SETTINGS.values())]
    replays = {
        "skill, with no floor": replay(history, Rules(), "skill"),
        "skill, as a new league has it": replay(history, Rules().for_new_league(), "skill"),
        "skill, tuned": replay(history, Rules(skill=check.settings), "skill"),
        SHIPPED: peer[0],
        "Elo-MMR, tuned": max(peer, key=earlier_accuracy),
    }
    return {name: event_scores(rated, check.since) for name, rated in replays.items()}


def print_accuracy(paths):
    scores = {path.stem: own for path in paths if (own := later_half_scores(read_history(path)))}
    if not scores:
        return
    print_row("Pair accuracy, %", *scores, "mean", f"against {SHIPPED}")
    print_row(*["---"] * (len(scores) + 3))
    for system in next(iter(scores.values())):
        figures = [100 * accuracy(own[system]).mean for own in scores.values()]
        gain = "{:+.2f} ± {:.2f}".format(*mean_gain(scores, system, SHIPPED))
        cells = (f"{figure:.2f}" for figure in (*figures, fmean(figures)))
        print_row(system, *cells, "" if system == SHIPPED else gain)


def print_times():
    header()
    for size, limit in MOST_SECONDS.items():
        history = numbered(generate(size))
        started = time.perf_counter()
        tune(history, Rules())
        seconds = time.perf_counter() - started
        at_most(f"Tuning, {size:,} results", f"{seconds:.1f} s", seconds, limit, "s")
    print()


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", nargs="?", default=os.environ.get("LADDER_HISTORIES"))
    parser.add_argument("--no-times", action="store_true")
    options = parser.parse_args()
    if not options.no_times:
        print_times()
    print_accuracy(sorted(Path(options.folder).glob("*.csv")) if options.folder else [])


if __name__ == "__main__":
    main()
