"""The simulator's speed on one core, and its memory: `python -m tests.benchmarks.simulation`.

Each figure is for whole tournaments of the study-28 preset: seeding, four rounds and the loss.
Times are the best of a few, in CPU seconds. Needs the `bench` extra.
"""

import random
import resource
import subprocess
import sys
import time

import numpy as np
import trueskill

from ladder.simulation.fields import PRESETS
from ladder.simulation.outcomes import simulate
from ladder.simulation.study import Study
from ladder.tournament.beliefs import Belief, evidence
from ladder.tournament.catalogue import FORMATS
from tests.benchmarks.table import header, row
from tests.ladder.simulation.plain_loop import plain_run

FIELD, ROUNDS, REPEATS = PRESETS["study-28"], 4, 5
ON_POINTS = ("winner-takes-all", "random-tables", "swiss", "swiss-sos", "by-hand")
RATED = ("rated-swiss", "blended", "best")
PEER = trueskill.TrueSkill(mu=0, sigma=2, beta=1, tau=0, draw_probability=0)


def rates(*jobs):
    """Tournaments a second for each (job, runs), taking turns so that all meet the same load."""
    best = [0.0] * len(jobs)
    for _ in range(REPEATS):
        for number, (job, runs) in enumerate(jobs):
            began = time.process_time()
            job(runs)
            best[number] = max(best[number], runs / (time.process_time() - began))
    return best


def batched(format):
    return lambda runs: simulate(Study(FIELD, (format,), runs=runs), with_bias=False)


def looped(format):
    def run(runs):
        luck = random.Random(0)
        for _ in range(runs):
            plain_run(format, FIELD, ROUNDS, luck, peer_rater() if format.name in RATED else None)

    return run


def peer_rater():
    ratings = [PEER.create_rating()] * FIELD.players

    def rate(finishers):
        rated = PEER.rate([(ratings[player],) for player in finishers])
        for player, (rating,) in zip(finishers, rated, strict=True):
            ratings[player] = rating
        return [ratings[player].mu for player in finishers]

    return rate


def drawing(format):
    """Only the random numbers: the seeding's noise, each game's, and each shuffled round's lots."""
    rules = [format.seating[min(number, len(format.seating) - 1)] for number in range(ROUNDS)]

    def run(runs):
        luck, block = np.random.default_rng(0), np.empty((4000, FIELD.players))
        for _ in range(runs // len(block)):
            for _ in range(ROUNDS + 1):
                luck.standard_normal(out=block)
            for _ in range(rules.count("random")):
                luck.random(out=block)

    return run


def largest_disagreement(games=300):
    """With the peer, over random tables of 2 to 8, in spreads."""
    luck, worst = np.random.default_rng(0), 0.0
    for _ in range(games):
        seats = luck.integers(2, 9)
        means, sds = luck.normal(0, 1.5, seats), luck.uniform(0.5, 2, seats)
        before = Belief(sds[:, None] ** -2, (means / sds**2)[:, None])
        ours = before + evidence(before)
        teams = [(PEER.create_rating(mean, sd),) for mean, sd in zip(means, sds, strict=True)]
        theirs = [(rating.mu, rating.sigma) for (rating,) in PEER.rate(teams, min_delta=1e-7)]
        worst = max(worst, abs(np.hstack([ours.mean, ours.sd]) - theirs).max())
    return worst


def million_runs_megabytes():
    command = (
        "simulate --preset study-28 --runs 1000000 --workers 1 --format swiss --format blended"
    )
    subprocess.run(
        [sys.executable, "-m", "pipelines", *command.split()], check=True, capture_output=True
    )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def main():
    header()
    for format in map(FORMATS.get, ON_POINTS):
        ours, loop, draws = rates(
            (batched(format), 60_000), (looped(format), 1000), (drawing(format), 60_000)
        )
        figure = f"{ours / loop:.0f}x ({ours:,.0f} against {loop:,.0f} a second)"
        row(f"{format.name}: speed over a plain loop", figure, "35x or more", ours >= 35 * loop)
        figure = f"{draws / ours:.1f}x"
        row(f"{format.name}: cost over its random numbers", figure, "4x or less", draws <= 4 * ours)
    for format in map(FORMATS.get, RATED):
        ours, peer = rates((batched(format), 20_000), (looped(format), 20))
        # The package cannot weigh a game again, so it is charged one plain run for each pass.
        peer /= format.passes
        name = format.name + (f" ({format.passes} passes each)" if format.passes > 1 else "")
        figure = f"{ours / peer:,.0f}x ({ours:,.0f} against {peer:,.0f} a second)"
        row(f"{name}: speed over trueskill", figure, "1,000x or more", ours >= 1000 * peer)
    worst = largest_disagreement()
    row("Rating update against trueskill", f"{worst:.4f} spreads", "0.002 or less", worst <= 0.002)
    megabytes = million_runs_megabytes()
    row("Peak memory of a million runs", f"{megabytes:.0f} MB", "under 500 MB", megabytes < 500)


if __name__ == "__main__":
    main()
