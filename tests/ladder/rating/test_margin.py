import numpy as np
import pytest

from ladder.rating.margin import margins
from tests.ladder.rating.leagues import RULES, day, event, generated_league, rate, rules


def resampled_spread(own, half_life, as_of):
    """The spread of a player's rating over 2,000 careers drawn from their own finishes."""
    rng, gained, last = np.random.default_rng(0), np.zeros(2000), own["date"][0]
    for on, field, multiplier in own.select("date", "field_strength", "multiplier").rows():
        gained *= 2 ** (-(on - last).days / (half_life or np.inf))
        expected = 1 / (1 + 10 ** ((field - 1000 - gained) / 500))
        gained += 100 * multiplier * (rng.choice(own["actual"].to_numpy(), 2000) - expected)
        last = on
    return gained.std() * 2 ** (-(as_of - last).days / (half_life or np.inf))


@pytest.mark.parametrize("half_life", [0, 365])
def test_the_margin_is_what_resampling_a_regulars_finishes_gives(half_life):
    own_rules = rules(classic={"half_life_days": half_life}, ranking={"margin_events": 20})
    rated = rate(generated_league(6, players=150)[0], own_rules)
    ratios = [
        margin / resampled_spread(rated.filter(player_no=player), half_life, day(900))
        for player, margin in margins(rated, day(900), own_rules).rows()
    ]
    assert len(ratios) > 40
    assert np.median(ratios) == pytest.approx(1, abs=0.07)
    assert np.quantile(ratios, [0.05, 0.95]) == pytest.approx([1, 1], abs=0.25)


def test_a_margin_needs_five_events_by_the_date():
    rated = rate([row for on in range(5) for row in event(12, on=on)])
    assert margins(rated, day(3), RULES).is_empty()
    assert margins(rated, day(4), RULES).height == 12


def test_a_streaky_player_has_a_wider_margin_than_a_steady_one():
    steady = [f"s{n}" for n in range(11)]
    orders = [["Streaky", *steady], [*steady, "Streaky"]] * 3
    rated = rate([row for on, order in enumerate(orders) for row in event(order, on=on)])
    table = margins(rated, day(9), RULES).join(rated.unique("player_no"), "player_no")
    margin = dict(table.select("player", "margin").rows())
    assert margin["Streaky"] > 3 * margin["s5"] > 0
