"""Schedules that no formula gives: a few stored tables, and the symmetry that develops them.

`python -m ladder.whist.starter_search` finds these tables again.
"""

from dataclasses import dataclass

import numpy as np

from ladder.whist.seats import Seats


@dataclass(frozen=True)
class Symmetry:
    """Player `residue * layers + layer`, with residues taken modulo `modulus`.

    Adding to the residues gives another round, and so does adding to the layers if they turn.
    Pivots are the last players, who never move. In a frame the layers of one residue form a group,
    and multiplying the residues by a square gives more tables for the same round.
    """

    modulus: int
    layers: int = 1
    pivots: int = 0
    frame: bool = False
    layers_turn: bool = False

    @property
    def players(self) -> int:
        return self.modulus * self.layers + self.pivots

    def images(self) -> Seats:
        """[residue added, layer added, multiplier, player]: where each player goes."""
        squares = sorted({x * x % self.modulus for x in range(1, self.modulus)})
        multipliers = np.array(squares if self.frame else [1])[:, None]
        shifts = np.arange(self.modulus)[:, None, None, None]
        turns = np.arange(self.layers if self.layers_turn else 1)[:, None, None]
        players = np.arange(self.players)
        residue, layer = np.divmod(players, self.layers)
        moved = (multipliers * residue + shifts) % self.modulus * self.layers
        return np.where(residue < self.modulus, moved + (layer + turns) % self.layers, players)


@dataclass(frozen=True)
class Starter:
    symmetry: Symmetry
    tables: str  # Rounds are separated by "|" and tables by ",".

    def developed(self) -> Seats:
        """The whole schedule, or the whole frame."""
        symmetry = self.symmetry
        rounds = [[table.split() for table in text.split(",")] for text in self.tables.split("|")]
        tables = symmetry.images()[..., np.array(rounds, dtype=np.int64)].swapaxes(2, 3)
        if symmetry.frame:
            return tables.reshape(symmetry.modulus, symmetry.layers, -1, 4)
        return tables.reshape(symmetry.modulus, -1, 4)


# By the size of the perfect schedule. A frame is one player short of it.
PERFECT = {
    8: Starter(Symmetry(7, pivots=1), "4 1 2 0, 3 5 6 7"),
    12: Starter(Symmetry(11, pivots=1), "10 7 2 9, 11 8 6 1, 5 3 0 4"),
    24: Starter(
        Symmetry(23, pivots=1),
        "21 15 17 9, 23 22 4 2, 10 13 20 11, 16 12 5 19, 6 14 1 0, 3 7 18 8",
    ),
    33: Starter(
        Symmetry(33),
        "28 24 25 1, 29 18 31 6, 3 15 8 2, 17 5 10 13, "
        "23 4 9 20, 11 27 7 26, 14 16 32 22, 30 21 19 12",
    ),
    57: Starter(
        Symmetry(7, layers=8, frame=True, layers_turn=True),
        "55 13 20 29, 25 43 48 9, 35 10 22 46, 39 50 16 44",
    ),
    77: Starter(
        Symmetry(19, layers=4, frame=True),
        "5 57 15 27, 32 46 50 4 | 23 4 40 11, 21 9 38 62 | "
        "19 9 34 52, 18 37 43 68 | 69 60 9 16, 34 47 66 59",
    ),
    93: Starter(
        Symmetry(23, layers=4, frame=True),
        "42 76 8 66, 67 63 41 33 | 35 56 91 8, 26 41 90 73 | "
        "18 59 41 76, 25 19 58 48 | 6 15 71 86, 89 64 20 25",
    ),
}

# Short evenings in which nobody meets anyone twice, and which annealing does not find.
STRANGERS = {
    24: Starter(
        Symmetry(7, layers=3, pivots=3),
        "3 4 12 9, 1 2 13 19, 22 0 7 14, 17 15 11 20, 10 5 6 23, 8 16 21 18",
    ),
}
