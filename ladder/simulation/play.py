"""Playing a chunk of tournaments through the engine."""

from dataclasses import dataclass

import numpy as np

from ladder.simulation.fields import Field
from ladder.tournament.arrays import Floats, Ints, draw_lots, order_of
from ladder.tournament.plan import Plan
from ladder.tournament.ranking import rank
from ladder.tournament.seating import seat
from ladder.tournament.state import start, update
from ladder.tournament.tables import Seating


@dataclass
class Luck:
    """The random numbers of one chunk, which every format is played with.

    Each round has a stream of its own. So a format's figures do not depend on which other formats
    are played, and a longer event begins with the very games of a shorter one.
    """

    field: Field
    seed: int
    tournaments: int
    chunk: int = 0
    equal_players: bool = False

    def __post_init__(self) -> None:
        self._scores: dict[int, Floats] = {}
        self._lots: dict[int, Floats] = {}
        skills = np.array(self.field.skills) - self.field.skills[-1]
        guess = self._normals(0)
        guess *= -self.field.seed_noise
        guess -= skills
        self.seeds: Ints = order_of(guess, (skills[0] + self.field.seed_noise) * 1e-12)
        self._skills = 0.0 if self.equal_players else (skills / self.field.spread).take(self.seeds)

    def scores(self, round_no: int) -> Floats:
        """Each seed's performance in a round, in spreads."""
        if round_no not in self._scores:
            self._scores[round_no] = self._normals(round_no)
            self._scores[round_no] += self._skills
        return self._scores[round_no]

    def lots(self, round_no: int, needed: bool) -> Floats:
        """A round's lots, or zeros if the format will not look at them."""
        if not needed:
            return np.broadcast_to(0.0, self.seeds.shape)
        if round_no not in self._lots:
            self._lots[round_no] = draw_lots(
                self.seed, round_no, self.field.players, self.tournaments, self.chunk
            )
        return self._lots[round_no]

    def _normals(self, round_no: int) -> Floats:
        stream = np.random.default_rng([self.seed, self.chunk, round_no, 2])
        return stream.standard_normal((self.tournaments, self.field.players))


def search_steps(players: int) -> int:
    """The simulator's budget for removing one round's rematches, far below a live event's."""
    return max(16, players)


def play(
    plan: Plan, luck: Luck, steps: int | None = None, seatings: list[Seating] | None = None
) -> Ints:
    """The seeds in finishing order. Each round's tables are added to `seatings`, if given."""
    format = plan.format
    steps = search_steps(luck.field.players) if steps is None else steps
    state = start(plan, luck.lots(0, format.draws_lots))
    for round_no in range(1, plan.rounds + 1) if format.seating else ():
        lots = luck.lots(round_no, plan.rule(round_no) == "random")
        seating = seat(state, plan, lots, steps=steps)
        state = update(state, plan, seating, luck.scores(round_no))
        if seatings is not None:
            seatings.append(seating)
    return rank(state, plan)


@dataclass(frozen=True)
class Trace:
    """One simulated tournament in full. Players are numbered by seed, from 0."""

    seeds: list[int]  # Each one's true rank, from 0.
    seatings: list[Seating]
    scores: list[Floats]  # For each round, as [1, players].
    order: list[int]
    steps: int


def trace(plan: Plan, field: Field, seed: int, steps: int | None = None) -> Trace:
    """The first tournament that a study with this seed plays."""
    steps = search_steps(field.players) if steps is None else steps
    luck = Luck(field, seed, tournaments=1)
    seatings: list[Seating] = []
    order = play(plan, luck, steps, seatings)
    scores = [luck.scores(number + 1) for number in range(len(seatings))]
    return Trace(luck.seeds[0].tolist(), seatings, scores, order[0].tolist(), steps)
