import shutil

import pytest

from pipelines.league import League
from pipelines.league.home import settle_here
from tests.dashboards.club import publish, standings
from tests.leagues import people


@pytest.fixture(scope="session")
def _one_event(tmp_path_factory):
    league = League.create(tmp_path_factory.mktemp("one-event"))
    return publish(league, standings("Spring Open", 30, 5, people(14), "North"))


@pytest.fixture
def small(_one_event, tmp_path, monkeypatch):
    """A league of one event to change at will, which commands use when given no --league."""
    league = League.open(shutil.copytree(_one_event.root, tmp_path / "league"))
    settle_here(league)
    monkeypatch.setenv("LADDER_LEAGUE", str(league.root))
    return league
