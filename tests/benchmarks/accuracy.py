"""Pair accuracy of both models and their peers, on any folder of histories.

python -m tests.benchmarks.accuracy [FOLDER]

A history is a CSV of event,date,rounds,place,player and perhaps faction. The folder defaults to
LADDER_HISTORIES. The skill model has a new league's settings.
"""

import argparse
import math
import os
from datetime import date
from pathlib import Path
from statistics import fmean

import polars as pl

from ladder.rating.backtest import accuracy, event_scores, paired_gain, scoring_starts
from ladder.rating.loop import replay
from ladder.rating.margin import margins
from ladder.rules import Rules
from tests.benchmarks import peers
from tests.benchmarks.history import read_history

BEST_PEER = "Elo-MMR, by mu - 2 sigma"
VARIANTS = {
    "classic": ("classic", {}),
    "skill": ("skill", {}),
    **{
        f"classic, half-life {days} days": ("classic", {"classic": {"half_life_days": days}})
        for days in (180, 365, 730)
    },
    "classic, factions adjusted": ("classic", {"factions": {"adjust": True}}),
    "skill, factions adjusted": ("skill", {"factions": {"adjust": True}}),
}


def predictions(history):
    """Each system's start-of-day rating for every rated result."""
    replays = {}
    for name, (model, settings) in VARIANTS.items():
        replays[name] = rated = replay(
            history, Rules.model_validate(settings).for_new_league(), model
        )
        if "faction_edge" in rated.columns:
            informed = pl.col("rating_before") + pl.col("faction_edge")
            replays[f"{name} and known"] = rated.with_columns(informed)
    history = history.join(replays["classic"], "event_no", how="semi")
    elo_mmr = history.join(peers.elo_mmr_ratings(history), ["date", "player"])
    openskill = history.join(peers.openskill_ratings(history), ["date", "player"])
    return {
        "openskill Plackett-Luce, by mu": openskill.with_columns(rating_before="mu"),
        "Elo-MMR, by mu": elo_mmr.with_columns(rating_before="mu"),
        BEST_PEER: elo_mmr.with_columns(rating_before=pl.col("mu") - 2 * pl.col("sigma")),
        **replays,
    }


def score(replays):
    since = scoring_starts(replays["classic"])
    return {name: event_scores(rated, since) for name, rated in replays.items()}


def mean_gain(scores, system, baseline):
    """The mean gain over histories and the reach of its 95% interval, in points."""
    gains = [paired_gain(own[system], own[baseline]) for own in scores.values()]
    reach = math.hypot(*(gain.high - gain.mean for gain in gains)) / len(gains)
    return 100 * fmean(gain.mean for gain in gains), 100 * reach


def print_row(*cells):
    print("| " + " | ".join(cells) + " |")


def report(scores, typical_margins):
    print_row("Pair accuracy, %", *scores, "mean", "against classic")
    print_row(*["---"] * (len(scores) + 3))
    means = {}
    for system in next(iter(scores.values())):
        figures = [100 * accuracy(own[system]).mean for own in scores.values()]
        means[system] = fmean(figures)
        gain = "{:+.2f} ± {:.2f}".format(*mean_gain(scores, system, "classic"))
        cells = [f"{figure:.2f}" for figure in (*figures, means[system])]
        print_row(system, *cells, "" if system == "classic" else gain)

    gain, reach = mean_gain(scores, "skill", BEST_PEER)
    print()
    print_row("measure", "figure", "target", "met")
    print_row(*["---"] * 4)
    interval = f"{gain:+.2f} ({gain - reach:+.2f} to {gain + reach:+.2f})"
    print_row(f"skill less {BEST_PEER}", interval, "all above 0", "yes" if gain > reach else "no")
    for name, margin in typical_margins.items():
        print_row(f"{name}, median classic margin", f"{margin:.0f}" if margin else "none", "", "")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", nargs="?", default=os.environ.get("LADDER_HISTORIES"))
    options = parser.parse_args()
    paths = sorted(Path(options.folder).glob("*.csv")) if options.folder else []
    scores, typical_margins = {}, {}
    for path in paths:
        replays = predictions(read_history(path))
        own = score(replays)
        if own["classic"].height < 2:
            print(f"{path.name} is left out: too few of its players come back.\n")
            continue
        scores[path.stem] = own
        regulars = margins(replays["classic"], date.max, Rules())
        typical_margins[path.stem] = regulars["margin"].median()
    if scores:
        report(scores, typical_margins)
    else:
        print("No histories to score. Name a folder of them, or set LADDER_HISTORIES.")


if __name__ == "__main__":
    main()
