"""Replay speed on a generated history, beside Elo-MMR's fast variant.

python -m tests.benchmarks.replay [--large]

`--large` adds ten million results, which need about 5 GB.
"""

import argparse
import time
from functools import partial

from ladder.rating.loop import replay
from ladder.rating.models import MODELS
from ladder.rules import Rules
from tests.benchmarks.history import generate, numbered
from tests.benchmarks.peers import elo_mmr_seconds
from tests.benchmarks.table import at_most, header, row
from tests.benchmarks.turns import best_in_turns

TIMES_AS_FAST = {"classic": 5, "skill": 3}
TIMES_AS_LONG = 12
ROUNDS = 3


def replay_seconds(results, model):
    started = time.perf_counter()
    replay(results, Rules(), model)
    return time.perf_counter() - started


def shuffled(history):
    columns = ("event_no", "date", "rounds", "place", "player_no")
    return numbered(history).select(columns).sample(fraction=1, shuffle=True, seed=0)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--large", action="store_true")
    large = parser.parse_args().large
    history = generate(1_000_000)
    results = shuffled(history)
    timers = [partial(replay_seconds, results, model) for model in MODELS]
    peer, *ours = best_in_turns(ROUNDS, partial(elo_mmr_seconds, history), *timers)

    header()
    row("Elo-MMR fast, 1M results", f"{peer:.2f} s")
    for model, seconds in zip(MODELS, ours, strict=True):
        times, target = peer / seconds, TIMES_AS_FAST[model]
        figure = f"{seconds:.2f} s, {times:.1f} times as fast"
        row(f"{model} replay, 1M results", figure, f"{target} times or more", times >= target)
    if large:
        results = shuffled(generate(10_000_000))
        for model, small in zip(MODELS, ours, strict=True):
            times = (seconds := replay_seconds(results, model)) / small
            figure = f"{seconds:.2f} s, {times:.1f} times as long"
            at_most(f"{model} replay, 10M results", figure, times, TIMES_AS_LONG, "times")


if __name__ == "__main__":
    main()
