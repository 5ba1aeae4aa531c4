"""Schedules that a formula gives outright."""

import numpy as np

from ladder.whist.finite_field import finite_field
from ladder.whist.seats import THREE_SEATINGS, Seats, side_by_side


def baker(players: int) -> Seats:
    """Baker's schedule, for a prime power of the form 4n + 1. Player r sits out round r.

    The first round's tables are the cosets of the fourth roots of unity.
    """
    field = finite_field(players)
    return field.plus[:, field.powers.reshape(4, -1).T]


def moore(order: int) -> Seats:
    """Moore's design: 3 * order + 1 players, of whom every two share a table exactly once.

    `order` is a prime power of the form 4n + 1. There are three copies of each field element. They
    sit with the one extra player in the round that the element sits out of Baker's schedule.
    """
    copies = (np.arange(3)[:, None] + [0, 1, 0, 1]) % 3
    spread = np.add(3 * baker(order)[:, :, None], copies).reshape(order, -1, 4)
    resting = np.insert(np.arange(3 * order).reshape(order, 3), 3, 3 * order, axis=1)
    return side_by_side(spread, resting[:, None])


def weave(schedule: Seats, size: int) -> Seats:
    """Replace each player by a group of `size`, and each round by `size` rounds.

    Two members of groups that shared a table meet exactly once, in their groups' seats. `size` is
    a prime power from 4, and player p becomes p * size onwards. Gives [round, turn, table, seat].
    """
    field = finite_field(size)
    members = field.plus[:, field.times[:, :4]].transpose(1, 0, 2)
    woven = size * schedule[:, None, :, None] + members[:, None]
    return woven.reshape(len(schedule), size, -1, 4)


def strangers(size: int) -> Seats:
    """`size` rounds for four groups of `size`, in which nobody meets anyone twice."""
    return weave(np.arange(4).reshape(1, 1, 4), size).reshape(size, size, 4)


def mixed_doubles(couples: int) -> Seats:
    """A schedule for 4 * couples players, where `couples` is a prime from 5.

    The players form four groups. For each way of pairing the groups off, each two play a
    spouse-avoiding mixed doubles round robin: in round c, the couples c ± d send one spouse to a
    table and the couples c ± 2d the other, while the four players numbered c play each other.
    """
    centres = np.arange(couples)[:, None, None]
    reach = np.arange(1, couples // 2 + 1)[:, None]
    numbers = (centres + reach * [1, 2, -1, -2]) % couples
    namesakes = centres + couples * np.arange(4)

    stages = []
    for stage, (first, *others) in enumerate([(0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2)]):
        matches = [
            numbers + couples * np.array([one, other, one, other])
            for one, other in [(first, others[0]), others[1:]]
        ]
        # Players partner within their own group in the first stage only.
        seats = [0, 1, 2, 3] if stage == 0 else [0, 2, 1, 3]
        games = side_by_side(*matches)[..., seats]
        stages.append(side_by_side(games, namesakes[..., THREE_SEATINGS[stage]]))
    # The first stage left out the partnerships between its groups; namesakes have had theirs.
    steps = np.arange(1, couples)[:, None, None] * np.arange(4)
    across = (np.arange(couples)[:, None] + steps) % couples + couples * np.arange(4)
    return np.concatenate([*stages, across[..., [0, 2, 1, 3]]])
