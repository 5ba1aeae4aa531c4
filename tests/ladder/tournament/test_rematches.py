from math import comb

import numpy as np
import pytest

from ladder.tournament.rematches import reduce_rematches
from ladder.tournament.seating import seating_order
from ladder.tournament.sections import section_tables
from ladder.tournament.state import meetings
from ladder.tournament.tables import Seating
from tests.ladder.tournament.playing import (
    after,
    fresh,
    next_seating,
    plan_of,
    random_rounds,
    rematches,
)


def test_meetings_count_shared_tables():
    met = meetings(after(plan_of(), 5, [[0, 1, 2]], [[2, 0], [3, 1]]))[0]
    assert met.tolist() == [
        [0, 1, 2, 0, 0],
        [1, 0, 1, 1, 0],
        [2, 1, 0, 0, 0],
        [0, 1, 0, 0, 0],
        [0] * 5,
    ]


@pytest.mark.parametrize(("players", "size"), [(28, 4), (26, 4), (15, 2), (512, 8)])
def test_the_search_finds_rounds_without_rematches_where_there_is_room(players, size):
    for state, seating in random_rounds(plan_of("swiss-no-rematch", size), players, 5):
        assert rematches(state, seating) == [0] * 5
        assert all(len(set(row)) == len(row) for row in seating.players)


def test_rematches_are_avoided_by_default_only_at_tables_of_two():
    assert plan_of(size=2).avoids_rematches
    assert not plan_of(size=4).avoids_rematches
    assert not plan_of(size=2, avoid_rematches=False).avoids_rematches


def test_a_rematch_is_mended_with_the_nearest_neighbour():
    plan = plan_of(size=2)
    state = after(plan, 8, [[0, 1]], [[1, 0]])
    assert next_seating(state, plan, steps=0).tables()[0] == [0, 1]
    tables = sorted(map(sorted, next_seating(state, plan).tables()))
    assert tables == [[0, 2], [1, 3], [4, 5], [6, 7]]


def test_a_larger_budget_never_does_worse():
    plan = plan_of("swiss-no-rematch", 5, 5)
    *_, (state, _) = random_rounds(plan, 23, 20, steps=0)
    found = [rematches(state, next_seating(state, plan, steps=steps)) for steps in (0, 3, 20, 90)]
    assert (np.diff(found, axis=0) <= 0).all()
    assert sum(found[-1]) < sum(found[1]) < sum(found[0])


def test_a_tournament_is_seated_the_same_alone_as_in_a_chunk():
    *_, (state, dealt) = random_rounds(plan_of(), 18, 6)
    met, standing = meetings(state), np.tile(np.arange(18), (6, 1))
    together = reduce_rematches(dealt, met, 40, standing)
    for number in range(6):
        alone = reduce_rematches(Seating.of(dealt.tables(number)), met[[number]], 40, standing[:1])
        assert alone.tables() == together.tables(number)


def test_diplomacy_board_j_takes_the_jth_of_each_band_and_the_rest_sit_out():
    plan = plan_of("diplomacy", 7)
    seating = next_seating(fresh(plan, 23), plan)
    assert seating.tables() == [[band * 3 + j for band in range(7)] for j in range(3)]
    assert seating.byes.tolist() == [[21, 22]]


@pytest.mark.parametrize(
    ("boards", "parts", "gap_below", "sections"),
    [
        (1, 2, None, [1]),
        (8, 2, 21, [4, 4]),
        (7, 2, None, [3, 4]),
        (7, 2, 21, [3, 4]),
        (7, 2, 28, [4, 3]),
        (10, 3, None, [3, 3, 4]),
        (11, 3, None, [3, 4, 4]),
    ],
)
def test_sections_are_whole_boards_cut_at_the_larger_gap(boards, parts, gap_below, sections):
    scores = -np.arange(boards * 7.0) - 5 * (np.arange(boards * 7) >= (gap_below or 0))
    assert section_tables(scores[None], 7, parts).tolist() == [sections]


def test_98_players_need_only_swaps_within_bands():
    plan = plan_of("diplomacy", 7, 2)
    _, (state, seating) = random_rounds(plan, 98, 5)
    assert rematches(state, seating) == [0] * 5
    for number, order in enumerate(seating_order(state, plan)):
        standing = np.argsort(order)
        for board, table in enumerate(seating.tables(number)):
            assert sorted(standing[table] // 7) == [board // 7 * 7 + band for band in range(7)]


def test_49_players_cross_the_cut_to_avoid_every_rematch():
    _, (state, seating) = random_rounds(plan_of("diplomacy", 7, 2), 49, 10)
    assert rematches(state, seating) == [0] * 10


def test_strict_sections_accept_just_the_repeats_that_the_cut_forces():
    plan = plan_of("diplomacy", 7, 2, strict_sections=True)
    (_, first), (state, second) = random_rounds(plan, 42, 5, steps=400)
    for number, order in enumerate(seating_order(state, plan)):
        assert set(second.players[number, :21]) == set(order[:21])
        halves = set(order[:21]), set(order[21:])
        sent = [divmod(len(half & set(t)), 3) for t in first.tables(number) for half in halves]
        forced = sum(r * comb(q + 1, 2) + (3 - r) * comb(q, 2) for q, r in sent)
        assert rematches(state, second)[number] == forced
