import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.errors import Refusal
from ladder.whist import anneal
from ladder.whist.openings import full_rounds, opening
from ladder.whist.schedule import Balance, whist_schedule
from ladder.whist.starter_search import AS_IN_WHIST, AS_STRANGERS, find_starter
from ladder.whist.starters import PERFECT, STRANGERS
from tests.ladder.whist.checker import Tally

SIZES = [size for size in range(4, 102) if size % 4 < 2]


@pytest.fixture
def brief_annealing(monkeypatch):
    """The promises about partners and byes hold on any budget."""
    monkeypatch.setattr(anneal, "_MOST_STEPS", 4000)


def test_all_fifty_sizes_partner_once_and_oppose_twice():
    assert len(SIZES) == 50
    for size in SIZES:
        Tally.of_seats(whist_schedule(size), size).assert_perfect()


@pytest.mark.parametrize("size", [104, 105, 109, 116, 117, 128])
def test_the_constructions_reach_beyond_101(size):
    Tally.of_seats(whist_schedule(size), size).assert_perfect()


@pytest.mark.parametrize(
    ("players", "rounds", "known"), [(16, 5, 0), (24, 6, 3), (28, 6, 0), (28, 8, 14)]
)
def test_short_evenings_match_the_best_figures_known_from_annealing(players, rounds, known):
    tally = Tally.of_seats(whist_schedule(players, rounds, seed=5), players)
    assert tally.repeat_meetings <= known
    assert tally.repeat_partners == 0


def test_annealing_alone_turns_a_cut_schedule_into_an_evening_of_strangers():
    cut_short = Tally.of_seats(opening(29, 6), 29)
    assert cut_short.repeat_meetings > 20
    assert Tally.of_seats(whist_schedule(29, 6), 29).repeat_meetings == 0


def test_every_count_has_a_full_length_opening_with_no_repeated_partner_and_even_byes():
    for players in [*range(4, 64), 102, 103, 108, 129]:
        tally = Tally.of_seats(opening(players, full_rounds(players)), players)
        assert tally.rounds == (players if players % 4 else players - 1)
        assert (tally.repeat_partners, tally.widest_bye_gap) == (0, players % 4 > 0), players


@given(st.integers(4, 40), st.data())
def test_no_partner_repeats_and_byes_stay_within_one(brief_annealing, players, data):
    rounds = data.draw(st.integers(1, full_rounds(players)))
    schedule = whist_schedule(players, rounds, seed=data.draw(st.integers(0, 99)))
    tally = Tally.of_seats(schedule, players)
    assert (tally.rounds, tally.repeat_partners) == (rounds, 0)
    assert tally.widest_bye_gap <= 1
    assert Balance.of(schedule, players).repeat_meetings == tally.repeat_meetings


def test_a_count_between_the_perfect_ones_spreads_its_opponents():
    tally = Tally.of_seats(whist_schedule(10), 10)
    # 80 oppositions among 45 pairs: somebody must oppose twice.
    assert max(tally.opposed.values()) <= 3
    assert len(tally.partnered + tally.opposed) == 45


def test_the_same_seed_gives_the_same_evening_and_another_seed_another(brief_annealing):
    assert np.array_equal(whist_schedule(18, 5, seed=1), whist_schedule(18, 5, seed=1))
    assert not np.array_equal(whist_schedule(18, 5, seed=1), whist_schedule(18, 5, seed=2))


@pytest.mark.parametrize(
    ("players", "rounds", "remedy"),
    [
        (3, None, "4 to 512 players"),
        (513, 2, "4 to 512"),
        (8, 8, "1 to 7 rounds"),
        (9, 0, "1 to 9"),
    ],
)
def test_an_impossible_schedule_is_refused_with_what_is_possible(players, rounds, remedy):
    with pytest.raises(Refusal, match=remedy):
        whist_schedule(players, rounds)


@pytest.mark.parametrize(
    ("starter", "goal"),
    [(PERFECT[size], AS_IN_WHIST) for size in (8, 12, 57, 77)] + [(STRANGERS[24], AS_STRANGERS)],
)
def test_the_search_finds_the_quick_starters_again(starter, goal):
    assert find_starter(starter.symmetry, goal) == starter.tables


def test_a_schedule_says_how_fair_it_is():
    assert str(Balance.of(whist_schedule(5), 5)) == (
        "5 players, 5 rounds. Everyone partners everyone once and opposes everyone twice. "
        "Each player has 1 bye."
    )
    assert "Nobody shares a table with anyone twice" in str(Balance.of(whist_schedule(16, 5), 16))
    assert "6 repeat meetings and no repeated partners" in str(Balance.of(whist_schedule(4, 2), 4))
