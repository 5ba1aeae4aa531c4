"""Diplomacy's rule: cut the standings into sections, and deal each one from bands."""

import numpy as np

from ladder.tournament.arrays import Floats, Ints


def section_tables(scores: Floats, table_size: int, parts: int) -> Ints:
    """The number of tables in each section, top first, as [tournaments, sections].

    `scores` holds the seated players' scores in standing order.
    """
    tournaments, tables = len(scores), scores.shape[1] // table_size
    if parts == 3 and tables >= 9:
        return np.tile([(tables + part) // 3 for part in range(3)], (tournaments, 1))
    if tables < 2:
        return np.full((tournaments, 1), tables)
    top = np.full(tournaments, tables // 2)
    if tables % 2:
        # Of the two cuts beside the middle, take the larger gap; the upper one if they are equal.
        upper = tables // 2 * table_size
        lower = upper + table_size
        gaps = [scores[:, cut - 1] - scores[:, cut] for cut in (upper, lower)]
        top += gaps[1] > gaps[0] + 1e-9
    return np.stack([top, tables - top], axis=1)


def deal_sections(sections: Ints, table_size: int) -> tuple[Ints, Ints]:
    """For each seat: the standing of the player dealt to it, and its section.

    A section of B tables is cut into bands of B, and its table j takes the j-th of each band.
    """
    ends = sections.cumsum(axis=1)
    table, seat = np.divmod(np.arange(ends[0, -1] * table_size), table_size)
    section = (table[None, :, None] >= ends[:, None, :]).sum(axis=2)
    width = np.take_along_axis(sections, section, axis=1)
    first = np.take_along_axis(ends, section, axis=1) - width
    return first * table_size + seat * width + table - first, section
