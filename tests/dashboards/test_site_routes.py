import lxml.html
import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from dashboards.delivery import delivery_middleware
from dashboards.site_routes import site_routes
from pipelines.steps import names
from tests.dashboards import club as the_club
from tests.dashboards.club import JOSE
from tests.leagues import people
from tests.sites import files, written


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return the_club.build_club(tmp_path_factory.mktemp("club"))


@pytest.fixture
def server(club, monkeypatch):
    monkeypatch.setenv("LADDER_LEAGUE", str(club.league.root))
    monkeypatch.setenv("STREAMLIT_SERVER_BASE_URL_PATH", "club")
    app = Starlette(routes=site_routes(), middleware=delivery_middleware())
    return TestClient(app, base_url="http://testserver/club/")


def preview(response):
    page = lxml.html.fromstring(response.text)
    return page.findtext(".//title"), page.xpath(
        "string(//meta[@property='og:description']/@content)"
    )


def test_the_server_gives_the_same_files_as_the_written_site(server, club, tmp_path):
    site = files(written(club.league, tmp_path))
    theirs = [path for path in site if path.startswith("player/")]
    others = [path for path in site if not path.startswith((".", "player/"))]
    for path in [*theirs[:6], f"player/{club.merged_id}/index.html", *others]:
        assert server.get(f"site/{path}").content == site[path], path
    for short in ("site", "site/", "site/events", "site/events/"):
        response = server.get(short)
        assert response.url.path == f"/club/{short.rstrip('/')}/"
        assert response.headers["Content-Type"] == "text/html; charset=utf-8"


@pytest.mark.parametrize(
    "path", ["player/p0/", "event/e0/", "page-9.html", "%2e%2e/ladder.toml", ".ladder-site"]
)
def test_anything_else_is_a_page_that_says_it_is_missing(server, path):
    response = server.get(f"site/{path}")
    assert (response.status_code, "This link leads nowhere" in response.text) == (404, True)


def test_a_players_or_events_link_previews_with_their_name(server, club):
    title, description = preview(server.get(f"site/player/{club.id_of(JOSE)}/"))
    assert title == f"{JOSE} · Riverside Club"
    assert description.startswith(f"{JOSE} is rated 1046")
    title, description = preview(server.get(f"site/event/{club.event_id('Spring Open')}/"))
    assert title.startswith("Spring Open, ")
    assert description.endswith("32 players. Won by Ada Ashgrove.")
    assert (
        preview(server.get(f"site/player/{club.hidden_id}/"))[0] == "No such page · Riverside Club"
    )
    assert preview(server.get("site/"))[0] == "Ladder · Riverside Club"


def test_search_engines_are_asked_to_keep_out_if_the_league_says_so(server, league, monkeypatch):
    monkeypatch.setenv("LADDER_LEAGUE", str(league.root))
    for wanted, asked in (("true", None), ("false", "noindex, nofollow")):
        league.settings.write_text(f"[site]\nsearch_engines = {wanted}\n")
        the_club.publish(
            league, the_club.standings(wanted, 9, 5, people(12, 9 * len(wanted)), "North")
        )
        assert server.get("site/").headers.get("X-Robots-Tag") == asked


def test_a_kept_page_is_good_until_its_player_is_hidden(server, club):
    path = f"site/player/{club.id_of('Hiro Ashgrove')}/"
    kept = {"If-None-Match": server.get(path).headers["ETag"]}
    assert server.get(path, headers=kept).status_code == 304
    names.hide(club.league, "Hiro Ashgrove")
    assert server.get(path, headers=kept).status_code == 404
