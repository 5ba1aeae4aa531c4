from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.tournament.arrays import draw_lots, sort_order
from ladder.tournament.points import bye_points, points_table
from ladder.tournament.ranking import rank, ranking_figures, strength_of_schedule
from ladder.tournament.state import update
from ladder.tournament.tables import Seating
from tests.ladder.tournament.playing import after, fresh, plan_of


@pytest.mark.parametrize(
    ("size", "table", "bye"),
    [
        (2, (10, 1), 10),
        (3, (10, 6, 1), 17 / 3),
        (4, (10, 7, 4, 1), 5.5),
        (7, (10, 8.5, 7, 5.5, 4, 2.5, 1), 5.5),
    ],
)
def test_points_run_from_10_to_1_and_a_bye_is_their_mean_or_a_win(size, table, bye):
    assert points_table(plan_of(size=size), size) == pytest.approx(table)
    assert bye_points(plan_of(size=size)) == pytest.approx(bye)


def test_a_short_table_follows_the_full_tables_curve_unless_it_has_its_own():
    assert points_table(plan_of(points=(5, 3, 2, 0)), 3) == (5, 2.5, 0)
    assert points_table(plan_of(points=(5, 3, 2, 0), short_points=(4, 2, 1)), 3) == (4, 2, 1)
    assert points_table(plan_of(points=(10, 7, 4, 1)), 3) == (10, 6, 1)


def test_ties_share_their_points_byes_get_the_mean_and_the_absent_nothing():
    plan, seating = plan_of(), Seating.of([[0, 1, 2], [3, 4, 5, 6]], byes=[7])
    before = fresh(plan, 9)
    state = update(before, plan, seating, np.array([[2, 2, 2, 9, 5, 5, 1, 0, 99.0]]))
    assert state.points[0] == pytest.approx([17 / 3] * 3 + [10, 5.5, 5.5, 1, 5.5, 0])
    assert state.byes.tolist() == [[0] * 7 + [1, 0]]
    assert not before.points.any()
    assert not before.byes.any()


def test_entered_scores_can_stand_in_for_the_points_table():
    plan, scores = plan_of(), np.array([[34, 0, 12.5, 3, 8]])
    state = update(fresh(plan, 5), plan, Seating.of([[0, 1, 2, 3]], [4]), scores, points=scores)
    assert (state.points == scores).all()


def test_strength_of_schedule_is_the_mean_of_opponents_totals_at_each_meeting():
    state = after(plan_of(), 8, [[0, 1, 2, 3], [4, 5, 6]], [[0, 4, 1, 5]])
    assert state.points.tolist() == [[20, 11, 4, 1, 17, 7, 1, 0]]
    sos = strength_of_schedule(state)[0]
    assert sos[[0, 4, 6, 7]] == pytest.approx([(16 + 35) / 6, (8 + 38) / 5, 12, 0])


@pytest.mark.parametrize(
    ("settings", "ahead"), [({}, 0), ({"tie_breaks": ("sos",)}, 1), ({"tie_breaks": ("wins",)}, 1)]
)
def test_level_players_go_by_tie_break_and_then_by_seed(settings, ahead):
    plan = plan_of(size=3, points=(3, 2, 1), **settings)
    state = after(plan, 6, [[2, 0, 3], [1, 4, 5]], [[5, 0, 3], [4, 2, 1]])
    assert state.points[0, 0] == state.points[0, 1] == 4
    assert next(player for player in rank(state, plan)[0] if player < 2) == ahead


def test_ties_by_lot_follow_the_lots():
    plan = plan_of(ties="lot")
    lots = draw_lots(0, 0, 16)[0]
    state = after(plan, 16, np.arange(16).reshape(4, 4).tolist())
    assert rank(state, plan)[0].tolist() == sorted(range(16), key=lambda p: (p % 4, lots[p]))


def test_totals_that_differ_only_by_rounding_still_tie():
    plan = plan_of()
    state = replace(fresh(plan, 3), points=np.array([[0.3, 0.1 + 0.2, 0.2]]))
    assert rank(state, plan).tolist() == [[0, 1, 2]]


def test_the_figures_behind_a_ranking_come_in_the_order_they_count():
    plan = plan_of("by-hand", tie_breaks=("wins",))
    figures = ranking_figures(after(plan, 4, [[0, 1, 2, 3]]), plan)
    assert list(figures) == ["points_plus_sos", "wins"]
    assert figures["points_plus_sos"].tolist() == [[14, 12, 10, 8]]


@given(
    rows=st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1, max_size=40),
    scale=st.sampled_from([1, 10**6, 10**15]),
)
def test_packed_and_unpacked_keys_sort_like_python(rows, scale):
    keys = [np.array([column]) * scale for column in zip(*rows, strict=True)]
    assert sort_order(keys)[0].tolist() == sorted(range(len(rows)), key=rows.__getitem__)
