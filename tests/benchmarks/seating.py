"""How long seating takes, and how good it is: `python -m tests.benchmarks.seating`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ladder.live.next_round import pair_round
from ladder.whist.finite_field import finite_field
from ladder.whist.perfect import perfect_schedule
from ladder.whist.schedule import whist_schedule
from pipelines.live.folder import EventFolder
from tests.benchmarks.table import header, row
from tests.ladder.live.days import at_random, by_seed, event_of, played, rematches
from tests.ladder.whist.checker import Tally

LARGE_EVENTS = {
    "tables of 2": ("swiss-sos", 9, {"table_size": 2}),
    "tables of 4, no rematches": ("swiss-no-rematch", 6, {}),
    "tables of 8, no rematches": ("rated-swiss-no-rematch", 5, {"table_size": 8}),
    "best": ("best", 6, {}),
    "Diplomacy": ("diplomacy", 4, {}),
}
ANNEALED = {(16, 5): 0, (24, 6): 3, (28, 6): 0, (28, 8): 14}


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return result, time.process_time() - start


def slowest_round(format, rounds, options):
    """With results at random, and with the favourites winning, which crowds the top tables."""
    slowest = 0
    for play in (lambda event: at_random(event, len(event.rounds)), by_seed):
        event = event_of(512, format, rounds, **options)
        for _ in range(rounds):
            event, seconds = timed(pair_round, event)
            event, slowest = play(event), max(slowest, seconds)
    return slowest


def whole_command():
    with tempfile.TemporaryDirectory() as scratch:
        EventFolder(Path(scratch)).create(played(event_of(512, "swiss-sos", 9, table_size=2), 8))
        start = os.times()
        command = [sys.executable, "-m", "pipelines", "event", "pair", scratch]
        subprocess.run(command, check=True, capture_output=True)
        end = os.times()
    return end.children_user + end.children_system - start.children_user - start.children_system


def slowest_perfect_schedule():
    slowest = 0
    for size in (size for size in range(4, 102) if size % 4 < 2):
        perfect_schedule.cache_clear()
        finite_field.cache_clear()
        schedule, seconds = timed(whist_schedule, size)
        Tally.of_seats(schedule, size).assert_perfect()
        slowest = max(slowest, seconds)
    return slowest


def measures():
    """(measure, figure, the most that it may be, unit)"""
    for label, settings in LARGE_EVENTS.items():
        yield f"Slowest round for 512 players: {label}", slowest_round(*settings), 2, " CPU s"
    yield "`ladder event pair`, 512 players, round 9, with start-up", whole_command(), 2, " CPU s"
    yield "Slowest of the 50 perfect Whist schedules", slowest_perfect_schedule(), 1, " CPU s"
    for (players, rounds), target in ANNEALED.items():
        repeats = Tally.of_seats(whist_schedule(players, rounds), players).repeat_meetings
        yield f"Repeat meetings, {players} players over {rounds} rounds", repeats, target, ""
    for players in (49, 56, 98):
        start = event_of(players, "diplomacy")
        repeats = sum(rematches(pair_round(played(start, 1, seed))) for seed in range(300))
        yield f"Diplomacy rematches in 300 second rounds, {players} players", repeats, 0, ""


if __name__ == "__main__":
    header()
    for measure, figure, most, unit in measures():
        row(measure, f"{figure:.2g}{unit}", f"{most}{unit} or less", figure <= most)
