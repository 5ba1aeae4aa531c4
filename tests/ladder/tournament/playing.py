"""Running the engine by hand, for its tests."""

import numpy as np

from ladder.tournament.arrays import draw_lots
from ladder.tournament.catalogue import FORMATS
from ladder.tournament.plan import Plan
from ladder.tournament.seating import seat
from ladder.tournament.state import meetings, start, update
from ladder.tournament.tables import Seating


def plan_of(name="swiss", size=4, rounds=4, **settings):
    return Plan(FORMATS[name].changed(**settings), size, rounds)


def fresh(plan, players, tournaments=1):
    return start(plan, draw_lots(0, 0, players, tournaments))


def after(plan, players, *rounds):
    """The state after rounds given as tables, each listed from winner to loser."""
    state = fresh(plan, players)
    for tables in rounds:
        scores = np.zeros((1, players))
        for table in tables:
            scores[0, table] = -np.arange(len(table))
        state = update(state, plan, Seating.of(tables), scores)
    return state


def next_seating(state, plan, **options):
    tournaments, players = state.points.shape
    lots = draw_lots(0, state.rounds_played + 1, players, tournaments)
    return seat(state, plan, lots, **options)


def random_rounds(plan, players, tournaments=1, **options):
    """Yields the state before each round, with that round's seating."""
    state, luck = fresh(plan, players, tournaments), np.random.default_rng(players)
    for _ in range(plan.rounds):
        seating = next_seating(state, plan, **options)
        yield state, seating
        state = update(state, plan, seating, luck.random((tournaments, players)))


def rematches(state, seating):
    """For each tournament, the earlier meetings between those who now share a table."""
    return [
        sum(int(met[np.ix_(table, table)].sum()) // 2 for table in seating.tables(number))
        for number, met in enumerate(meetings(state))
    ]
