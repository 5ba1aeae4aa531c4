"""A league with a finished season and a running one, published once and copied for each test."""

import shutil

import pytest

from pipelines.league.home import settle_here
from tests.pipelines.races.tour import build_tour


@pytest.fixture(scope="session")
def published_tour(tmp_path_factory):
    return build_tour(tmp_path_factory.mktemp("tour"))


@pytest.fixture
def tour(published_tour, league):
    shutil.copytree(published_tour.root, league.root, dirs_exist_ok=True)
    settle_here(league)
    return league
