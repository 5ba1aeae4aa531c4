"""Standings: the figures that a format ranks by, and the order that they give."""

import numpy as np

from ladder.tournament.arrays import Floats, Ints, pick, sort_order
from ladder.tournament.beliefs import Belief
from ladder.tournament.plan import Plan
from ladder.tournament.state import State, weigh

# Figures are rounded before sorting, so that sums taken in different orders still tie. The
# rounding point is off centre because real totals do land on exact halves.
_STEPS_PER_POINT, _STEPS_PER_SPREAD, _ROUNDING_POINT = 1e6, 1e9, 0.4142


def rank(state: State, plan: Plan) -> Ints:
    """Each tournament's players from first to last, whether or not they are still playing."""
    keys = [_steps(name, values) for name, values in ranking_figures(state, plan).items()]
    if state.by_lot is None:
        return sort_order(keys)
    if not keys:
        return state.by_lot
    order: Ints = pick(state.by_lot, sort_order([pick(key, state.by_lot) for key in keys]))
    return order


def ranking_figures(state: State, plan: Plan) -> dict[str, Floats]:
    """What the standings are sorted by, first things first. Higher is better in all of them."""
    format, figures = plan.format, {}
    if state.final is not None:
        # Each finalist scores one for reaching the final and one for each rival not ahead.
        figures["final"] = np.zeros(state.points.shape)
        for batch in state.final.games:
            figures["final"].ravel()[batch.players] = len(batch.players) - batch.better
    if state.belief is not None:
        passes = format.passes if state.rounds_played >= plan.rounds else 1
        figures["rating"] = _reweighed(state, state.belief, passes).mean
    elif format.ranking == "points-plus-sos":
        figures["points_plus_sos"] = state.points + strength_of_schedule(state)
    elif format.ranking == "points":
        figures["points"] = state.points
    for name in format.tie_breaks:
        figures[name] = _TIE_BREAKS[name](state)
    return figures


def strength_of_schedule(state: State) -> Floats:
    """The mean of opponents' current points, counting each meeting; 0 before a first game."""
    points = state.points.ravel()
    total = np.zeros(points.size)
    games, seats = np.zeros((2, points.size), np.int16)
    for played in state.rounds:
        at_table = [points.take(batch.players).sum(axis=0) for batch in played.games]
        total += np.concatenate([*at_table, [0]]).take(played.game_of)
        seats += played.table_size
        games += played.table_size > 0
    total -= points * games
    total /= np.maximum(seats - games, 1, dtype=np.float64)
    return total.reshape(state.points.shape)


def _wins(state: State) -> Floats:
    wins = np.zeros(state.points.shape)
    for played in state.rounds:
        for batch in played.games:
            wins.ravel()[batch.players] += batch.better == 0
    return wins


_TIE_BREAKS = {"sos": strength_of_schedule, "wins": _wins, "points": lambda state: state.points}


def _reweighed(state: State, belief: Belief, passes: int) -> Belief:
    """Take each round out and weigh it again against all the others. Play was the first pass."""
    learnt = [played.evidence for played in state.rounds if played.evidence is not None]
    for _ in range(passes - 1):
        for number, played in enumerate(state.rounds):
            belief -= learnt[number]
            learnt[number] = weigh(belief, played.games)
            belief += learnt[number]
    return belief


def _steps(name: str, values: Floats) -> Ints:
    steps = values * -(_STEPS_PER_SPREAD if name == "rating" else _STEPS_PER_POINT)
    steps += _ROUNDING_POINT
    return np.floor(steps, out=steps).astype(np.int64)
