"""What came off a name in brackets. "Ilse Marr ~Derby" was typed as "Ilse Marr (Derby)"."""

import pytest

from ladder.identity.decisions import Distinct, Hide, Mention
from ladder.identity.splits import split_in_two
from tests.ladder.identity.leagues import (
    apart,
    asked,
    directory,
    identify,
    merge,
    people,
    questions,
    standings,
)

DERBY, TRURO = "Ilse Marr ~Derby", "Ilse Marr ~Truro"


def test_two_towns_raise_a_question_whose_answer_holds_for_later_files():
    rows = apart(DERBY, TRURO, DERBY)
    assert people(rows) == "aaa"
    assert asked(rows) == [("Ilse Marr", "Ilse Marr", "two clubs")]
    assert "Truro" in str(questions(rows).row(0))
    players = directory(rows)
    answer = split_in_two(players, players.find("Ilse Marr")).decisions
    later = apart(DERBY, TRURO, DERBY, TRURO, DERBY)
    assert people(later, *answer) == "ababa"
    assert asked(later, *answer) == []


@pytest.mark.parametrize("pair", [("1500", "1520"), ("Derby", "derby, 1520"), ("Derby", "dropped")])
def test_a_number_or_a_mark_raises_no_question(pair):
    assert asked(apart(*(f"Ilse Marr ~{bracket}" for bracket in pair))) == []


def test_armies_raise_no_question_and_part_nobody_on_one_date():
    names = ["Ann Ash", "Bo Birch", "Cy Cole", "Di Dunn", "Ed Elm", "Flo Fir"]
    events = ([f"{name} ~{army}" for name in names] for army in ("Orks", "Elves"))
    rows = standings(*events, dates=[0, 0])
    assert people(rows) == "abcdefabcdef"
    assert asked(rows) == []


def test_a_decision_that_quotes_no_brackets_holds_as_it_did():
    rows = apart("Al O'Neil ~Derby", "Al ONeil ~Derby", "Al O'Neil ~Truro")
    assert people(rows, Distinct(Mention("Al O'Neil"), Mention("Al ONeil"))) == "aba"


def test_a_name_stored_with_its_brackets_keeps_its_later_results_and_its_link():
    stored = ["Ilse Marr (Derby)", "Ilse Marr (Truro)", "Ilse Marr"]
    before, rows = identify(apart(*stored)), apart(*stored, TRURO, DERBY, "Ilse Marr ~Leeds")
    assert people(rows) == "abcbac"
    assert set(identify(rows).players["player_id"]) == set(before.players["player_id"])
    assert people(rows, merge(*stored[:2])) == "aabaab"


def test_a_hidden_name_with_brackets_stays_hidden_without_them():
    hide = Hide((Mention("Ilse Marr (Derby)"),))
    assert identify(apart("Ilse Marr (Derby)", DERBY), hide).players["hidden"].to_list() == [True]


def test_namesakes_who_met_each_get_their_own_later_results():
    rows = standings(["Ilse Marr (Derby)", "Ilse Marr (Truro)"], [TRURO], [DERBY])
    assert people(rows) == "abba"


def test_a_player_who_had_the_bare_name_first_is_not_parted():
    assert people(apart(DERBY, "Ilse Marr", "Ilse Marr (Derby)")) == "aab"


def test_brackets_choose_between_namesakes_of_two_clubs():
    rows = standings(["Ilse Marr @Derby", "Ilse Marr @Truro"], [TRURO], [DERBY])
    assert people(rows) == "abba"
