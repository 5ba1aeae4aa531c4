"""Large schedules from smaller ones.

A frame is a schedule with holes: the players form equal groups, who meet every other group as in a
perfect schedule but never each other, and each group of h sits out h rounds. It is written
[resting group, round, table, seat], and group g is the players from g * h.
"""

from collections import Counter

import numpy as np

from ladder.whist.direct import weave
from ladder.whist.seats import Seats, side_by_side


def product(outer: Seats, groups: int, inner: Seats, size: int) -> Seats:
    """`groups` groups of `size`, who meet by the outer schedule and play the inner one at home.

    `size` is a prime power, and of the form 4n + 1 if `groups` is.
    """
    woven = weave(outer, size)
    at_home = size * np.arange(groups)[:, None, None, None] + inner
    if groups % 4:
        return _rounds(side_by_side(woven, at_home))
    away, home = _rounds(woven), side_by_side(*at_home)
    if size % 4 == 0:
        return np.concatenate([away, home])
    # Member r of every group sits out home round r. They fill it with a share of the first round.
    resting = size * outer[0] + np.arange(size)[:, None, None]
    return np.concatenate([away[1:], side_by_side(home, resting)])


def fill_holes(frame: Seats, filler: Seats, guests: int) -> Seats:
    """Add 1 or 4 guests, who play the `filler` schedule with whichever group is resting."""
    groups, size = frame.shape[:2]
    guest_numbers, spare = _guests_in(filler, guests, size)
    # [group, player of the filler]: who takes that part.
    cast = np.empty((groups, size + guests), dtype=np.int64)
    cast[:, guest_numbers] = groups * size + np.arange(guests)
    members = np.setdiff1d(np.arange(size + guests), guest_numbers)
    cast[:, members] = np.arange(groups * size).reshape(groups, size)

    rounds = _rounds(side_by_side(frame, cast[:, filler[~spare]]))
    # In the spare rounds the guests need no group, so all groups play at once.
    together = [np.unique(cast[:, tables].reshape(-1, 4), axis=0) for tables in filler[spare]]
    return np.stack([*rounds, *together])


def _guests_in(filler: Seats, guests: int, size: int) -> tuple[Seats, np.ndarray]:
    """Which of the filler's players are the guests, and the rounds in which they keep apart."""
    if guests == 1:
        return np.array([size]), ~(filler == size).any(axis=(1, 2))
    company = np.sort(filler, axis=2)
    [(regulars, _)] = Counter(map(tuple, company.reshape(-1, 4).tolist())).most_common(1)
    return np.array(regulars), (company == regulars).all(axis=2).any(axis=1)


def _rounds(blocks: Seats) -> Seats:
    return blocks.reshape(-1, *blocks.shape[-2:])
