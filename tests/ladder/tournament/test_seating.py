from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.errors import Refusal
from ladder.tournament.arrays import draw_lots
from ladder.tournament.catalogue import FORMATS
from ladder.tournament.ranking import rank
from ladder.tournament.state import update
from ladder.tournament.tables import Seating, table_sizes
from tests.ladder.tournament.playing import after, fresh, next_seating, plan_of, random_rounds


def table_numbers(seating):
    number = {player: n for n, table in enumerate(seating.tables(), 1) for player in table}
    return "".join(str(number[player]) for player in sorted(number))


@pytest.mark.parametrize(
    ("rule", "players", "numbers"),
    [
        ("block", 28, "1111222233334444555566667777"),
        ("stripe", 28, "1234567123456712345671234567"),
        ("blend", 28, "1212121234343434565656567777"),
        ("block", 14, "11112222333444"),
        ("stripe", 14, "12121212343434"),
        ("blend", 15, "121212123333444"),
    ],
)
def test_each_rule_deals_its_pattern_with_short_tables_at_the_foot(rule, players, numbers):
    plan = plan_of(seating=(rule,))
    assert table_numbers(next_seating(fresh(plan, players), plan)) == numbers


@pytest.mark.parametrize("size", range(2, 9))
def test_tables_are_full_or_a_seat_short_with_the_fewest_byes_and_most_full_tables(size):
    for players in range(size, 70):
        layouts = [
            (full * size + short * (size - 1), full)
            for full in range(players // size + 1)
            for short in range(size if size > 2 else 1)
        ]
        seated, full = max(layout for layout in layouts if layout[0] <= players)
        sizes = table_sizes(players, size)
        assert (sum(sizes), sizes.count(size)) == (seated, full)
        assert set(sizes) <= {size, size - 1}


def test_the_last_few_players_share_one_table_and_a_lone_one_has_a_bye():
    assert table_sizes(3, 8) == (3,)
    plan = plan_of()
    seating = next_seating(fresh(plan, 4), plan, active=np.arange(4) == 2)
    assert (seating.tables(), seating.byes.tolist()) == ([], [[2]])


def test_random_tables_still_give_short_ones_to_the_lowest_seeds_then_to_the_foot():
    plan = plan_of("random-tables")
    for state, seating in random_rounds(plan, 26, tournaments=20):
        assert (np.sort(seating.players[:, 20:]) == np.sort(rank(state, plan)[:, 20:])).all()
        assert len({tuple(row) for row in seating.players}) == 20


def test_round_one_goes_by_seed_even_when_ties_go_by_lot():
    plan = plan_of("seeded-swiss", ties="lot")
    assert table_numbers(next_seating(fresh(plan, 8), plan)) == "12121212"


def test_a_bye_goes_to_the_lowest_placed_of_those_with_the_fewest():
    plan = plan_of(rounds=9, size=8)
    for state, seating in random_rounds(plan, 11, tournaments=10):
        for order, byes, resting in zip(rank(state, plan), state.byes, seating.byes, strict=True):
            due = order[::-1][np.argsort(byes[order[::-1]], kind="stable")][:3]
            assert set(resting) == set(due)


@given(
    name=st.sampled_from([n for n, f in FORMATS.items() if f.seating and not f.final_table]),
    size=st.integers(2, 8),
    masks=st.integers(4, 40).flatmap(
        lambda n: st.lists(st.lists(st.booleans(), min_size=n, max_size=n), min_size=3, max_size=3)
    ),
)
def test_whoever_comes_and_goes_each_active_player_has_one_seat_or_a_bye(name, size, masks):
    plan, players = plan_of(name, size, 3), len(masks[0])
    state = fresh(plan, players, 2)
    for number, mask in enumerate(masks):
        seating = next_seating(state, plan, active=np.array(mask), steps=10)
        for seated, byes in zip(seating.players, seating.byes, strict=True):
            assert sorted([*seated, *byes]) == np.flatnonzero(mask).tolist()
        state = update(state, plan, seating, draw_lots(1, number, players, 2).round(1))
        assert (np.sort(rank(state, plan)) == np.arange(players)).all()


def test_the_final_seats_only_the_leaders_and_orders_them():
    plan = plan_of("winner-takes-all", rounds=2)
    state = after(plan, 8, [[7, 5, 3, 1], [6, 4, 2, 0]])
    final = next_seating(state, plan)
    assert (final.tables(), final.byes.size) == ([[6, 7, 4, 5]], 0)
    state = update(state, plan, final, np.array([[9, 9, 9, 9, 3, 4, 1, 2.0]]))
    assert rank(state, plan).tolist() == [[5, 4, 7, 6, 2, 3, 0, 1]]


@pytest.mark.parametrize(
    ("players", "size"), [(16, 4), (9, 3), (25, 5), (49, 7), (64, 8), (4, 2), (10, 2)]
)
def test_everyone_once_has_each_pair_meet_exactly_once(players, size):
    plan = plan_of("everyone-once", size, (players - 1) // (size - 1))
    plan.check(players)
    tables = [t for _, seating in random_rounds(plan, players, steps=0) for t in seating.tables()]
    pairs = sorted(pair for table in tables for pair in combinations(sorted(table), 2))
    assert pairs == list(combinations(range(players), 2))


@pytest.mark.parametrize(
    ("plan", "players", "reason"),
    [
        (plan_of("everyone-once"), 16, "everyone-once needs 5 rounds"),
        (plan_of("everyone-once"), 28, "no schedule for 28 players"),
        (plan_of("diplomacy"), 28, "diplomacy needs tables of 7"),
        (plan_of("diplomacy", 7), 6, "at least 7 players"),
        (plan_of("diplomacy", 7, seating=("stripe", "thirds")), 56, "needs 9 tables"),
        (plan_of("winner-takes-all", rounds=1), 28, "at least 2 rounds"),
        (plan_of(points=(3, 1, 0)), 28, "points for tables of 3"),
    ],
)
def test_a_format_that_cannot_be_played_is_refused_by_name(plan, players, reason):
    with pytest.raises(Refusal, match=reason):
        plan.check(players)


def test_a_seating_from_outside_cannot_hold_a_player_twice():
    with pytest.raises(ValueError, match="twice"):
        Seating.of([[0, 1], [2, 3]], byes=[1])


def test_a_late_entry_leaves_the_others_lots_alone():
    assert (draw_lots(3, 1, 12)[:, :10] == draw_lots(3, 1, 10)).all()
