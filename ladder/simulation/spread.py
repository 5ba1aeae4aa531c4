"""Estimating how much luck one game has, from the final standings of real events."""

from dataclasses import replace

import numpy as np

from ladder.simulation.fields import Field
from ladder.simulation.play import Luck, play
from ladder.simulation.study import MOST_ROUNDS
from ladder.tournament.arrays import Floats, Ints, inverse
from ladder.tournament.catalogue import FORMATS
from ladder.tournament.plan import Plan

_RIVALS = 4  # Each result is compared with this many others from its event.
_FEWEST_PAIRS, _LEAST_CERTAINTY = 200, 4.0
_SIMULATED_SEATS, _CORRECTIONS = 20_000, 2


def estimate_spread(
    events: Ints, ratings: Floats, places: Floats, rounds: Floats, like: Field, table_size: int
) -> float | None:
    """The spread at which Swiss events would have as many upsets as these did, if they tell.

    There is one entry for each result, with the rating that its player had beforehand. `like` is
    a typical field of these events.
    """
    seen = _apparent_spread(events, ratings, places, rounds)
    if seen is None:
        return None
    # Standings blur the games behind them, which looks like more luck. Measure that blur on
    # simulated events, whose spread we know, and take it out.
    plan = Plan(
        FORMATS["swiss"].changed(ties="lot"), table_size, min(int(np.median(rounds)), MOST_ROUNDS)
    )
    tournaments, spread = _SIMULATED_SEATS // like.players, seen
    for _ in range(_CORRECTIONS):
        luck = Luck(replace(like, spread=spread), 0, tournaments)
        simulated = _apparent_spread(
            np.repeat(np.arange(tournaments), like.players),
            np.take(like.skills, luck.seeds).ravel(),
            inverse(play(plan, luck)).ravel().astype(float),
            np.full(luck.seeds.size, float(plan.rounds)),
        )
        spread *= seen / (simulated or seen)
    return spread


def _apparent_spread(events: Ints, ratings: Floats, places: Floats, rounds: Floats) -> float | None:
    """The probit fit in which an event's order is that of each player's average game."""
    from scipy.optimize import minimize_scalar
    from scipy.special import log_ndtr

    # Sorting first makes the shuffle, and so the estimate, independent of the order of the rows.
    order = np.lexsort((ratings, places, events))
    order = order[np.lexsort((np.random.default_rng(0).random(len(order)), events[order]))]
    a = np.concatenate([order[:-shift] for shift in range(1, _RIVALS + 1)])
    b = np.concatenate([order[shift:] for shift in range(1, _RIVALS + 1)])
    # The lead in rating of whichever finished higher.
    lead = (ratings[a] - ratings[b]) * np.sign(places[b] - places[a]) * np.sqrt(rounds[a] / 2)
    lead = lead[(events[a] == events[b]) & (lead != 0)]
    if len(lead) < _FEWEST_PAIRS or lead.mean() * len(lead) ** 0.5 < _LEAST_CERTAINTY * lead.std():
        return None  # Too few results, or ratings that do not yet foretell them.
    scale = float(abs(lead).mean())
    fit = minimize_scalar(
        lambda log_spread: -log_ndtr(lead / scale / np.exp(log_spread)).sum(),
        bounds=(-2, 5),
        options={"xatol": 1e-3},
    )
    return scale * float(np.exp(fit.x))
