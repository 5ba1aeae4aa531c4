"""The desk's reading form: the controls that a refusal or a doubt points at are there."""

import pytest

from pipelines.access.sessions import sign_in
from tests.dashboards.test_desk import PASSWORD, control, paste, use
from tests.dashboards.viewing import open_view, words
from tests.leagues import days_ago, people

DETAILS = f"Event: Cup\nDate: {days_ago(3)}\nRounds: 3\n"
PLAYERS = people(12)


@pytest.fixture
def desk(league, monkeypatch):
    monkeypatch.setenv("LADDER_PASSWORD", PASSWORD)
    app = open_view("desk")
    app.session_state["access.ticket"] = sign_in(league, PASSWORD)
    return use(app.run(), "Section", "Add results")


def test_doubles_are_read_once_the_box_is_ticked(desk):
    pairs = "\n".join(f"{n + 1},{PLAYERS[2 * n]} & {PLAYERS[2 * n + 1]}" for n in range(6))
    app = paste(desk, f"{DETAILS}Place,Players\n{pairs}")
    assert "tick “Played in teams or pairs”" in words(app)
    app = use(use(app, "Played in teams"), "Tier", "Major")
    assert f"{PLAYERS[0]} & {PLAYERS[1]}" in words(app)
    assert "looks like" not in words(app)
    assert control(app, "Tier").value == "Major"
    assert "looks like" in words(use(app, "Played in teams", False))


def test_a_top_list_asks_for_its_field_size_and_a_doubt_is_shown(desk):
    rows = "\n".join(f"{77 if n == 5 else n},{name}" for n, name in enumerate(PLAYERS, 1))
    app = paste(desk, f"{DETAILS}Players: 60\nPlace,Player\n{rows}")
    assert "type it under “Field size”" in words(app)
    app = use(app, "Field size", 60)
    assert "There is a place 77 among 60 players" in words(app)
