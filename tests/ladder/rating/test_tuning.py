from functools import cache

import polars as pl
import pytest

from ladder.rating.backtest import accuracy, event_scores
from ladder.rating.loop import replay
from ladder.rating.tuning import tune
from tests import reference_skill
from tests.benchmarks.history import read_history
from tests.ladder.rating.leagues import NEW, RULES, day, event, generated_league, results, rules


@cache
def league(kind):
    """A steady league's events all end in order of skill. A busy one has several on a date."""
    rows, skill = generated_league(5, players=80, events=30, changing=kind == "busy")
    if kind == "steady":
        order = sorted(skill, key=skill.get, reverse=True)
        return [{**row, "place": order.index(row["player"]) + 1} for row in rows]
    return [{**row, "event": str(row["date"]), "date": row["date"].replace(day=1)} for row in rows]


@pytest.mark.parametrize("kind", ["busy", "steady"])
def test_the_choice_is_that_of_27_plain_replays(kind):
    chosen = tune(results(league(kind)), RULES).proposed
    assert (chosen.luck, chosen.drift, chosen.practice) == reference_skill.tuned(league(kind))


@pytest.mark.parametrize("rows", [[], event(5), event(12), event(12) + event(12, on=1)])
def test_a_young_league_keeps_a_new_leagues_settings(rows):
    tuning = tune(results(rows), NEW)
    assert (tuning.changes, tuning.clearly_better) == ({}, False)


def test_settings_that_are_not_searched_stay_as_the_league_changed_them():
    own = rules(skill={"spread": 200, "floor": 2, "luck": 5})
    proposed = tune(results(event(12)), own).proposed
    assert (proposed.spread, proposed.floor, proposed.luck) == (200, 2, 170)


def test_tuning_reads_nothing_on_or_after_its_date():
    history, until = results(league("steady")), day(7 * 2)
    later = pl.col("date") >= until
    garbled = history.with_columns(
        place=pl.when(later).then(99 - pl.col("place")).otherwise("place")
    )
    cut_off = tune(history.filter(~later), RULES).proposed
    assert cut_off != tune(history, RULES).proposed
    assert tune(history, RULES, until).proposed == tune(garbled, RULES, until).proposed == cut_off


def test_the_gain_is_measured_on_the_later_half_with_settings_from_the_earlier():
    rows, since = league("steady"), day(7 * 15)
    check = tune(results(rows), RULES).check
    mix = reference_skill.tuned([row for row in rows if row["date"] < since])
    chosen = reference_skill.NEW_LEAGUE | dict(zip(("luck", "drift", "practice"), mix, strict=True))
    then, now = (
        reference_skill.pair_accuracy(reference_skill.skill_history(rows, **settings)[1], since)
        for settings in (chosen, reference_skill.NO_FLOOR)
    )
    assert (check.since, check.events) == (since, 15)
    assert check.gain.low < check.gain.mean == pytest.approx(then - now)


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("f1", (70.43, 70.76, 70.65)),
        ("netrunner", (62.58, 62.70, 62.70)),
        ("ninth_age", (67.82, 68.02, 67.55)),
        ("xwing", (61.99, 62.96, 62.96)),
    ],
)
def test_real_histories_give_the_known_figures_without_a_floor_with_one_and_tuned(
    histories, name, known
):
    history = read_history(histories / f"{name}.csv")
    check = tune(history, RULES).check
    figures = [
        100 * accuracy(event_scores(replay(history, own, "skill"), check.since)).mean
        for own in (RULES, NEW, RULES.model_copy(update={"skill": check.settings}))
    ]
    assert figures == pytest.approx(known, abs=0.05)
