import pytest

from ladder.errors import Refusal
from ladder.live.entries import drop_player
from ladder.live.next_round import pair_round
from ladder.live.records import records
from ladder.live.rounds import end_early, set_rounds, set_top_cut
from ladder.live.scores import score_remarks
from ladder.live.standings import standings
from ladder.live.top_cut import bracket
from ladder.live.worth import worth
from tests.ladder.live.days import by_seed, event_of, names, scored


def swiss(players=16, cut=8):
    """After one round the top half have won, so the standings are in seed order."""
    return by_seed(pair_round(event_of(players, "seeded-swiss", 1, table_size=2, top_cut=cut)))


def seeds(event):
    return [tuple(int(name[1:]) for name in table) for table in event.open_round.tables]


def upsets(event):
    return scored(event, event.names.index)


def test_the_bracket_of_sixteen_is_the_usual_one():
    usual = [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]
    assert [standing + 1 for standing in bracket(16)] == usual


def test_the_cut_outranks_the_swiss_which_orders_those_who_go_out_together():
    event = pair_round(swiss())
    assert seeds(event) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    event = pair_round(upsets(event))
    assert seeds(event) == [(5, 8), (6, 7)]
    event = pair_round(upsets(event))
    assert (seeds(event), event.finished) == ([(7, 8)], False)
    event = upsets(event)
    table = standings(event)
    assert [int(name[1:]) for name in table["player"]] == [8, 7, 5, 6, 1, 2, 3, 4, *range(9, 17)]
    assert (table["points"].to_list(), event.finished) == ([10] * 8 + [1] * 8, True)
    assert records(event).rows()[6:9] == [("P007", 3, 0, 1), ("P008", 4, 0, 0), ("P009", 0, 0, 1)]


def test_a_player_who_drops_before_the_cut_passes_their_place_down():
    assert seeds(pair_round(drop_player(swiss(8, 4), "P002"))) == [(1, 5), (3, 4)]


def test_a_draw_goes_to_the_better_placed_and_a_no_show_loses():
    marks = {"P001": None, "P004": 0, "P002": 1, "P003": 1}
    event = scored(pair_round(swiss(8, 4)), marks.get)
    assert "P002 goes through" in " ".join(score_remarks(event, 2))
    assert seeds(pair_round(event)) == [(2, 4)]


def test_ending_early_keeps_the_rounds_of_the_cut_that_were_played():
    event = end_early(pair_round(upsets(pair_round(swiss(8, 4)))))
    assert event.finished
    assert standings(event)["player"].to_list()[:4] == ["P003", "P004", "P001", "P002"]
    assert standings(end_early(swiss(8, 4)))["player"].to_list() == names(8)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda: event_of(16, top_cut=4), "tables of two"),
        (lambda: swiss(cut=6), "4, 8 or 16"),
        (lambda: swiss(6), "too few for a top 8"),
        (lambda: pair_round(drop_player(swiss(8), "P001")), "too few for a top 8"),
        (lambda: set_rounds(pair_round(swiss()), 3), "settled"),
        (lambda: set_top_cut(pair_round(swiss()), 4), "settled"),
    ],
)
def test_a_cut_that_cannot_be_played_is_refused(step, message):
    with pytest.raises(Refusal, match=message):
        step()


def test_records_count_a_shared_first_as_a_draw_and_a_bye_at_tables_of_two_as_a_win():
    event = scored(pair_round(event_of(3, "seeded-swiss", table_size=2)), lambda name: 1)
    assert records(event).rows() == [("P001", 0, 1, 0), ("P002", 0, 1, 0), ("P003", 1, 0, 0)]


@pytest.mark.parametrize(
    ("event", "said"),
    [
        (event_of(8), "10 points, and the next places 7, 4 and 1. A bye is worth 5.5."),
        (event_of(8, rules={"points": (3, 0)}), "a draw 1.5 and a loss 0. A bye is worth 3."),
        (event_of(14, "diplomacy"), "that round's average score"),
    ],
)
def test_an_event_says_what_a_win_and_a_bye_are_worth(event, said):
    assert said in worth(event)
