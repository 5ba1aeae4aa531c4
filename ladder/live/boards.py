"""Diplomacy's second round, solved exactly.

After one round, players who have met form disjoint groups: the old boards. A group that sends n
players into a section of k boards must crowd some of them together, least of all when spread
evenly, and an even spread can always be had with one player from each band at every board (de
Werra's balanced edge colouring). So first the sections are chosen, and then each is dealt.
"""

import numpy as np

from ladder.tournament.arrays import Ints


def second_round(old_board: Ints, sections: Ints, size: int, strict: bool) -> list[list[int]]:
    """Boards of standings (from 0), given each standing's old board and the boards per section."""
    section_of = np.repeat(np.arange(len(sections)), sections * size)
    if not strict and len(sections) > 1:
        section_of = _fewest_crossings(old_board, section_of, sections)
    boards = []
    for section, width in enumerate(sections):
        bands = np.flatnonzero(section_of == section).reshape(size, width)
        boards += _spread_evenly(bands, old_board)
    return boards


def _fewest_crossings(old_board: Ints, section_of: Ints, sections: Ints) -> Ints:
    """Each player's section: the fewest repeats, then the fewest moves, then the shortest ones.

    This is a flow of players through (old board, section) to sections, so the corner at which the
    linear program stops is whole.
    """
    from scipy import optimize, sparse

    players, parts, groups = len(old_board), len(sections), old_board.max() + 1
    standing = np.arange(players)[:, None]
    ends = np.bincount(section_of).cumsum()
    outside = np.maximum(ends - np.bincount(section_of) - standing, standing + 1 - ends).clip(min=0)
    move = players * players
    travel = outside + move * abs(section_of[:, None] - np.arange(parts))
    # The n-th player from an old board shares a board with n // k of those before.
    largest = np.bincount(old_board).max()
    crowding = np.arange(largest) // sections[:, None] * (3 * players * move)

    # Variables: is this player in this section? Has this group an n-th player in this section?
    each_part = sparse.eye_array(parts)
    members = sparse.coo_array((np.ones(players), (old_board, np.arange(players))))
    counted = sparse.kron(sparse.eye_array(groups * parts), np.ones((1, largest)))
    rules = sparse.block_array(
        [
            [sparse.kron(sparse.eye_array(players), np.ones((1, parts))), None],
            [sparse.kron(np.ones((1, players)), each_part), None],
            [sparse.kron(members, each_part), -counted],
        ]
    )
    best = optimize.linprog(
        np.concatenate([travel.ravel(), np.tile(crowding.ravel(), groups)]),
        A_eq=rules,
        b_eq=np.concatenate([np.ones(players), np.bincount(section_of), np.zeros(groups * parts)]),
        bounds=(0, 1),
        method="highs-ds",
    )
    chosen: Ints = best.x[: players * parts].reshape(players, parts).argmax(axis=1)
    return chosen


def _spread_evenly(bands: Ints, old_board: Ints) -> list[list[int]]:
    """Fill one board at a time with a fair share of every group, as near the top as can be.

    What is left can then always be shared out fairly among the boards that are left.
    """
    from scipy.optimize import linear_sum_assignment

    size, width = bands.shape
    waiting = [band.tolist() for band in bands]
    must, never = size * width, (size * width + 1) * size * 2
    boards = []
    for boards_left in range(width, 0, -1):
        share, over = np.divmod(np.bincount(old_board[np.array(waiting)].ravel()), boards_left)
        places = np.repeat(np.arange(len(share)), share)
        offered = np.concatenate([places, np.flatnonzero(over)])
        # [band, band's player, place at the board]
        fits = old_board[np.array(waiting)][:, :, None] == offered
        nearest = fits.argmax(axis=1)
        cost = np.where(fits.any(axis=1), nearest, never)
        cost[:, : len(places)] -= must
        taken = zip(*linear_sum_assignment(cost), strict=True)
        boards.append([waiting[band].pop(nearest[band, place]) for band, place in taken])
    return boards
