import pytest

from ladder.rating.proposal import try_rules
from tests.ladder.rating.leagues import RULES, day, event, names, results, rules

HISTORY = results(event(32) + event(32, on=1) + event(names(12, "q"), on=2))


def test_a_proposal_changes_only_the_settings_that_it_names():
    league = rules(classic={"acceleration": 1})
    trial = try_rules(HISTORY, day(0), league, rules(classic={"k": 200, "scale": 500}))
    assert trial.changed == ["classic.k"]
    leader = trial.top.row(0, named=True)
    assert (leader["rating"], leader["proposed_rating"]) == pytest.approx((1062.5, 1125))


def test_the_same_rules_gain_nothing_and_move_nobody():
    trial = try_rules(HISTORY, day(2), RULES, RULES)
    assert trial.changed == []
    assert trial.backtest.summary.select("model", "compared_with", "gain").rows()[2:] == [
        ("classic (proposed)", "classic", 0),
        ("skill (proposed)", "skill", 0),
    ]
    assert trial.top["rank"].equals(trial.top["proposed_rank"])


def test_those_who_would_leave_the_top_20_are_listed_too():
    larger_only = rules(classic={"sizes": [{"players": 13, "multiplier": 1}]})
    top = try_rules(HISTORY, day(2), RULES, larger_only).top.filter(model="classic")
    assert top["proposed_rank"].drop_nulls().to_list() == list(range(1, 21))
    assert set(range(1, 21)) <= set(top["rank"])
    assert top["proposed_rank"].has_nulls()
