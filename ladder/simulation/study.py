"""What to simulate, checked, with an estimate of the work."""

import math
from dataclasses import dataclass, replace

from ladder.errors import Refusal
from ladder.simulation.fields import Field
from ladder.tournament.catalogue import FORMATS
from ladder.tournament.formats import LARGEST_TABLE, SMALLEST_TABLE, Format
from ladder.tournament.plan import Plan
from ladder.tournament.tables import table_sizes

MOST_ROUNDS, FEWEST_RUNS, MOST_RUNS = 40, 2, 100_000_000
_USUAL_RUNS, _FEWEST_USUAL_RUNS = 10_000, 50


@dataclass(frozen=True)
class Study:
    field: Field
    formats: tuple[Format, ...]
    table_size: int = 4
    rounds: int = 4
    runs: int = _USUAL_RUNS
    seed: int = 0

    def __post_init__(self) -> None:
        check_event(self.field.players, self.table_size, self.rounds)
        if not FEWEST_RUNS <= self.runs <= MOST_RUNS:
            raise Refusal(
                f"Cannot make {self.runs:,} runs. Choose from {FEWEST_RUNS} to {MOST_RUNS:,} runs."
            )
        if self.seed < 0:
            raise Refusal(f"The seed cannot be {self.seed}. Use a whole number from 0 up.")
        names = [format.name for format in self.formats]
        if not names:
            raise Refusal("There is no format to simulate. Choose at least one.")
        if twice := [name for name in names if names.count(name) > 1]:
            raise Refusal(f"Two different formats are called {twice[0]}. Rename one of them.")
        for plan in self.plans:
            plan.check(self.field.players)

    @property
    def plans(self) -> tuple[Plan, ...]:
        return tuple(Plan(format, self.table_size, self.rounds) for format in self.formats)

    @property
    def work(self) -> float:
        """Roughly the seconds that one core needs. It is a formula, so it is the same anywhere."""
        players = self.field.players
        per_seat = sum(_microseconds_per_seat(plan, players) for plan in self.plans)
        return self.runs * players * self.rounds * per_seat / 1e6

    def sized_for(self, work: float) -> "Study":
        """The same study with the usual number of runs, or fewer to stay near that much work."""
        runs = min(_USUAL_RUNS, max(_FEWEST_USUAL_RUNS, self.runs * work / self.work))
        return replace(self, runs=int(float(f"{runs:.1g}")))


def formats_that_fit(players: int, table_size: int, rounds: int) -> tuple[Format, ...]:
    check_event(players, table_size, rounds)
    return tuple(f for f in FORMATS.values() if not Plan(f, table_size, rounds).misfit(players))


def sorting_bound(players: int, table_size: int) -> int:
    """The rounds that give n log2 n comparisons: what sorting would need in a game without luck."""
    per_round = sum(math.comb(size, 2) for size in table_sizes(players, table_size))
    return math.ceil(players * math.log2(players) / per_round)


def check_event(players: int, table_size: int, rounds: int) -> None:
    if not SMALLEST_TABLE <= table_size <= LARGEST_TABLE:
        raise Refusal(
            f"Cannot seat tables of {table_size}. "
            f"Choose a table size from {SMALLEST_TABLE} to {LARGEST_TABLE}."
        )
    if players < table_size - 1:
        raise Refusal(
            f"{players} players cannot fill a table of {table_size}, even with a seat empty. "
            f"Choose a table size of {players} or less."
        )
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refusal(f"Cannot play {rounds:,} rounds. Choose from 1 to {MOST_ROUNDS} rounds.")


def _microseconds_per_seat(plan: Plan, players: int) -> float:
    """Fitted to timings of one player's round, and good to a factor of about two."""
    format, size = plan.format, plan.table_size
    cost = 0.045
    if format.ranking == "rated":
        cost += format.passes * (0.02 + 0.01 * size)
    if format.ranking == "points-plus-sos" or format.tie_breaks:
        cost += 0.003 * plan.rounds
    if plan.avoids_rematches:
        # The fuller each player's list of past opponents, the longer the search goes on.
        crowding = min(1.0, 1.5 * plan.rounds * (size - 1) / players)
        cost += 0.0003 * players * plan.rounds + 0.004 * (players + 30) * size * crowding**2
    return cost
