"""Whole histories through the whole pipeline, against the plain-Python ladder."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipelines.league import League
from pipelines.steps.commit import take_inbox
from tests.leagues import HEADER, days_ago, event_rows, people, ratings, write_csv
from tests.reference import classic_ratings, read_history


@pytest.mark.parametrize("name", ["ninth_age", "netrunner", "xwing", "f1"])
def test_every_rating_in_a_real_history_agrees_to_1e_9(cli, league, histories, name):
    path = histories / f"{name}.csv"
    loaded = cli("ingest", path)
    assert loaded.code == 0, loaded.err
    assert "about names" not in loaded.err
    assert ratings(cli) == pytest.approx(classic_ratings(read_history(path)), abs=1e-9)


@settings(max_examples=3)
@given(seed=st.integers(0, 2**32))
def test_row_order_load_order_and_another_run_change_nothing(cli, tmp_path_factory, seed):
    dice = random.Random(seed)
    spellings = [(name, name.upper(), name.replace(" ", "  ")) for name in people(30)]
    events = [
        event_rows(
            [dice.choice(forms) for forms in dice.sample(spellings, dice.randint(11, 25))],
            f"Event {number}",
            days_ago(dice.randint(1, 3)),
        )
        for number in range(5)
    ]
    folder = tmp_path_factory.mktemp("orders")
    whole, parts = League.create(folder / "whole"), League.create(folder / "parts")
    cli("ingest", write_csv(folder / "all.csv", HEADER, sum(events, [])), "--league", whole.root)  # noqa: RUF017
    files = [
        write_csv(folder / f"{number}.csv", HEADER, dice.sample(rows, len(rows)))
        for number, rows in enumerate(events)
    ]
    cli("ingest", *dice.sample(files, len(files)), "--keep-copies", "--league", parts.root)
    take_inbox(parts)
    assert ratings(cli, "--league", parts.root) == ratings(cli, "--league", whole.root) != {}
