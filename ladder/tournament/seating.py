"""Seating the next round: byes first, then the format's rule, then rematches."""

from functools import lru_cache
from itertools import groupby

import numpy as np

from ladder.tournament.arrays import Floats, Ints, Mask, in_seed_order, inverse, order_of, pick
from ladder.tournament.plan import Plan
from ladder.tournament.ranking import rank
from ladder.tournament.rematches import reduce_rematches
from ladder.tournament.round_robin import rounds_to_meet_everyone, scheduled_order
from ladder.tournament.sections import deal_sections, section_tables
from ladder.tournament.state import State, meetings
from ladder.tournament.tables import Seating, table_sizes

LIVE_STEPS = 2000
_SECTIONS = {"halves": 2, "thirds": 3}


def seat(
    state: State, plan: Plan, lots: Floats, *, active: Mask | None = None, steps: int = LIVE_STEPS
) -> Seating:
    """The next round's tables. `lots` is `draw_lots` for that round.

    `active` marks the players to seat, the same in every tournament of the chunk. `steps` is the
    budget of the search that removes rematches; 0 leaves the tables as the rule deals them.
    """
    round_no = state.rounds_played + 1
    order = seating_order(state, plan, active)
    if plan.is_final(round_no):
        finalists = order[:, : plan.table_size if order.shape[1] > 1 else 0]
        return Seating(finalists, (finalists.shape[1],) if finalists.size else (), order[:, :0])

    sizes = table_sizes(order.shape[1], plan.table_size, plan.format.short_tables)
    order, byes = _give_byes(state, order, order.shape[1] - sum(sizes))
    if not sizes:
        return Seating(order, sizes, byes)
    rule, section = plan.rule(round_no), None
    if rule in _SECTIONS:
        standing, section = _deal_in_sections(pick(state.points, order), sizes, _SECTIONS[rule])
        players = pick(order, standing)
    else:
        if rule == "random":
            order = _shuffled(order, sizes, lots)
        elif rule == "everyone-once":
            order = _scheduled(order, plan, round_no, state.points.shape[1])
        pattern = _deal(rule, sizes)
        standing = np.broadcast_to(pattern, order.shape)
        players = order.take(pattern, axis=1) if rule in ("stripe", "blend") else order
    seating = Seating(players, sizes, byes)
    if not (plan.avoids_rematches and state.rounds and steps):
        return seating

    met = meetings(state)
    if section is None:
        return reduce_rematches(seating, met, steps, standing)
    # Swap within bands first. Only what that leaves may be mended from further away.
    band = np.concatenate([np.arange(size) for size in sizes]) + section * plan.table_size
    seating = reduce_rematches(seating, met, steps // 2, standing, band)
    groups = section if plan.format.strict_sections else None
    return reduce_rematches(seating, met, steps // 2, standing + section * sum(sizes), groups)


def seating_order(state: State, plan: Plan, active: Mask | None = None) -> Ints:
    """The active players from the top down: by seed for round 1, and by standing after it."""
    tournaments, players = state.points.shape
    order = rank(state, plan) if state.rounds else in_seed_order(tournaments, players)
    return order if active is None else order[active[order]].reshape(tournaments, -1)


def _give_byes(state: State, order: Ints, byes: int) -> tuple[Ints, Ints]:
    """Take out the lowest-placed players among those with the fewest byes."""
    if not byes:
        return order, order[:, :0]
    tournaments, players = order.shape
    turn = pick(state.byes, order) * players - np.arange(players)
    resting = turn <= np.sort(turn, axis=1)[:, byes - 1, None]
    return order[~resting].reshape(tournaments, -1), order[resting].reshape(tournaments, -1)


def _runs(sizes: tuple[int, ...]) -> list[Ints]:
    """The standings that fill the full tables, then the short ones, as [tables, seats]."""
    runs, start = [], 0
    for size, run in groupby(sizes):
        seats = size * len(list(run))
        runs.append(np.arange(start, start + seats).reshape(-1, size))
        start += seats
    return runs


@lru_cache(maxsize=64)
def _deal(rule: str, sizes: tuple[int, ...]) -> Ints:
    """The standing that each seat takes. Short tables are dealt among themselves, from the foot."""
    dealt = []
    for run in _runs(sizes):
        together = {"stripe": len(run), "blend": 2}.get(rule, 1)
        for first in range(0, len(run), together):
            tables = run[first : first + together]
            dealt.append(tables.reshape(-1, len(tables)).T.ravel())
    return np.concatenate(dealt)


def _deal_in_sections(scores: Floats, sizes: tuple[int, ...], parts: int) -> tuple[Ints, Ints]:
    """The standing and section of each seat. Short tables make a last section of their own."""
    full = sizes[0] * sizes.count(sizes[0])
    standing, section = deal_sections(section_tables(scores[:, :full], sizes[0], parts), sizes[0])
    foot = np.tile(_deal("stripe", sizes)[full:], (len(scores), 1))
    return np.hstack([standing, foot]), np.hstack([section, np.full_like(foot, parts)])


def _shuffled(order: Ints, sizes: tuple[int, ...], lots: Floats) -> Ints:
    """Shuffled, but with the foot of the standings still at the short tables."""
    drawn = pick(lots, order)
    drawn[:, sizes[0] * sizes.count(sizes[0]) :] += 1
    shuffled: Ints = pick(order, order_of(drawn))
    return shuffled


def _scheduled(order: Ints, plan: Plan, round_no: int, entrants: int) -> Ints:
    """In the schedule's order. If players came or went, the rematch search mends the gaps."""
    if rounds_to_meet_everyone(entrants, plan.table_size) is None:
        return order
    turn = inverse(scheduled_order(entrants, plan.table_size, round_no)[None])[0]
    scheduled: Ints = pick(order, turn[order].argsort(axis=1))
    return scheduled
