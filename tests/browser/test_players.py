import csv
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlencode

import httpx
import lxml.html
import pytest
import streamlit
from playwright.sync_api import expect

from pipelines.league import League
from pipelines.snapshot import open_snapshot
from tests.browser.driving import fits_the_screen, follow, new_page, settle
from tests.dashboards.club import JOSE, awkward_names, build_awkward, player_id, publish, standings
from tests.leagues import days_ago, people


@pytest.fixture(scope="module")
def demo(demo_league, tmp_path_factory):
    """The demo league with one more event, which José won."""
    league = League.open(shutil.copytree(demo_league.root, tmp_path_factory.mktemp("site") / "a"))
    publish(league, standings("Harbour Open", 3, 5, [JOSE, *people(31)], "North"))
    return league


@pytest.fixture
def site(serve, demo):
    return demo, serve(demo)


@pytest.fixture(scope="module")
def image_host():
    """A server on loopback for awkward names to point at, and the paths that it was asked for."""
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.fixture(scope="module")
def awkward(image_host, tmp_path_factory):
    return build_awkward(tmp_path_factory.mktemp("awkward"), image_host[0])


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_player_finds_themselves_on_a_phone(site, visit):
    league, url = site
    page = visit(url)
    for title in ("#", "Player", "Rating", "Move"):
        expect(page.get_by_role("columnheader", name=title)).to_be_in_viewport(ratio=1)
    assert fits_the_screen(page)
    sizes = page.evaluate("performance.getEntriesByType('resource').map(r => r.encodedBodySize)")
    assert 100_000 < sum(sizes) < 1_000_000
    assert httpx.get(f"{url}/site/ladder.csv", trust_env=False).text.startswith("rank,player_id,")

    page.get_by_placeholder("Find a player").fill("jose mueller")
    row = page.locator("tbody tr").first
    expect(row).to_contain_text(JOSE)
    page.evaluate("window.neverReloaded = true")
    row.tap(position={"x": 340, "y": 20})
    expect(page.get_by_role("heading", name=JOSE)).to_be_visible()
    assert page.url == f"{url}/player?id={player_id(league, JOSE)}"
    assert page.evaluate("window.neverReloaded")
    expect(page).to_have_title(f"{JOSE} · Demo league")
    expect(page.locator(".stVegaLiteChart .marks")).to_be_visible()
    page.get_by_text("finished 1st, large event: +94").tap()
    expect(page.get_by_text("100 × (1.000 − 0.500) × 1.875 = +93.8")).to_be_visible()
    assert fits_the_screen(page)

    page.go_back()
    expect(page.get_by_placeholder("Find a player")).to_have_value("jose mueller")
    expect(row).to_contain_text(JOSE)


def test_streamlits_script_is_sent_compressed_and_kept(site):
    with httpx.Client(base_url=site[1], trust_env=False) as server:
        [path] = lxml.html.fromstring(server.get("").text).xpath("//script/@src")
        response = server.get(path)
    original = (Path(streamlit.__file__).with_name("static") / path).read_bytes()
    assert response.content == original
    assert response.num_bytes_downloaded < len(original) / 3
    assert "immutable" in response.headers["Cache-Control"]


def test_pages_and_filters_live_in_the_link_and_downloads_have_every_row(site, visit):
    league, url = site
    page = visit(f"{url}/?region=North&page=2")
    first_rank = page.locator("tbody td").first
    expect(first_rank).to_have_text("51")
    header, *rows = downloaded(page)
    saved = [(row[header.index("position")], row[header.index("player")]) for row in rows]
    cells = (page.locator(f"tbody {cell}").all_inner_texts() for cell in ("td:first-child", "a"))
    assert saved[50:100] == list(zip(*cells, strict=True))
    expect(page.get_by_text(f"{len(saved)} players · North")).to_be_visible()
    page.locator("tbody a").nth(30).click()
    expect(page.get_by_role("heading", name="Results")).to_be_visible()
    page.go_back()
    expect(first_rank).to_have_text("51")
    expect(page.locator("tbody a").nth(30)).to_be_in_viewport()

    page.get_by_role("link", name="Events").click()
    expect(page.get_by_placeholder("Find an event")).to_be_visible()
    page.go_back()
    expect(first_rank).to_have_text("51")
    assert page.url == f"{url}/?region=North&page=2"

    page.get_by_role("link", name="Clear").click()
    expect(first_rank).to_have_text("1")
    settle(page)
    published = json.loads((league.published / "ladder.json").read_bytes())
    assert [row[1] for row in downloaded(page)[1:]] == [row["player_id"] for row in published]

    page.get_by_text("More", exact=True).tap()
    page.get_by_role("link", name="Factions").tap()
    expect(page.get_by_role("heading", name="Factions")).to_be_visible()


def test_the_filters_take_enter_and_a_tap_outside_only_closes_them(site, visit):
    _, url = site
    page, then = visit(url), days_ago(400)
    panel = page.get_by_role("dialog", name="Filters")
    page.get_by_role("button", name="Filters").tap()
    panel.get_by_role("spinbutton").first.tap()
    page.keyboard.type(f"{then:%Y%m%d}")
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"as on {then.day} {then:%b %Y}")).to_be_attached()
    settle(page)

    for opened in (panel, page.get_by_role("link", name="Factions")):
        expect(opened).to_be_visible()
        page.touchscreen.tap(30, 780)
        expect(opened).to_be_hidden()
        assert page.url == f"{url}/?date={then}"
        page.get_by_text("More", exact=True).tap()
    page.get_by_text("More", exact=True).tap()
    page.touchscreen.tap(30, 780)
    expect(page.get_by_role("heading", name="Results")).to_be_visible()


def test_an_open_page_shows_a_newly_published_ladder(site, visit):
    league, url = site
    page = visit(f"{url}/?q=Zenobia+Latecomer", dark=True)
    expect(page.get_by_text("Nobody matches")).to_be_visible()
    rows = standings("Late Cup", 2, 5, ["Zenobia Latecomer", *people(11, start=50)], "North")
    publish(league, rows, "late.csv")
    expect(page.locator("tbody tr")).to_contain_text("Zenobia Latecomer")


def test_awkward_names_appear_as_typed_and_cause_no_request(awkward, image_host, serve, visit):
    host, asked = image_host
    odd = awkward_names(host)
    ids = [player_id(awkward, name) for name in odd]
    events = dict(open_snapshot(awkward).query("SELECT event, event_id FROM events").rows())
    page = visit(serve(awkward))
    shown_on = {
        "events": odd,
        f"event?id={events[odd[0]]}": odd,
        "season": odd,
        "factions": odd,
        f"compare?id={ids[0]}": odd[:1],
        "?" + urlencode({"faction": odd[1], "q": odd[0]}): odd[:2],
        f"player?id={ids[0]}": odd,
        "forecast": [],
        "": odd,
    }

    def check(names):
        text = page.get_by_test_id("stMain").inner_text()
        assert [name for name in names if name not in text] == []
        assert page.locator(f".stApp img, a[href^='{host}']").count() == 0
        assert fits_the_screen(page)

    for address, names in shown_on.items():
        follow(page, address)
        check(names)
        if address.startswith(("event", "season", "factions", "player")) or not address:
            cells = [cell for row in downloaded(page) for cell in row]
            assert "'=1+2" in cells
            assert "=1+2" not in cells

    page.get_by_role("button", name="Filters").click()
    page.get_by_role("combobox", name="Home region").click()
    expect(page.get_by_role("option").first).to_be_visible()
    assert set(page.get_by_role("option").all_inner_texts()) <= set(odd)

    follow(page, "forecast")
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("tbody").first.locator("tr")).to_have_count(12)
    check(odd)

    follow(page, "compare?" + urlencode({"id": ids[:5]}, doseq=True))
    check(odd)
    for name, player in zip(odd[:2], ids, strict=False):
        follow(page, f"player?id={player}")
        page.locator(".mark-symbol path").last.hover(force=True)
        expect(page.locator("#vg-tooltip-element")).to_contain_text(name)
    assert asked == []


def test_the_standalone_page_is_searchable_and_needs_no_other_file(
    awkward, demo_league, image_host, browser
):
    host, asked = image_host
    page, requests = new_page(browser, []), []
    page.on("request", lambda request: requests.append(request.url))

    def show(league):
        page.set_content((league.published / "ladder.html").read_text(encoding="utf-8"))

    show(awkward)
    assert set(page.locator("bdi").all_inner_texts()) == {*awkward_names(host), *people(4)}
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto("about:blank")
    show(demo_league)
    ladder = json.loads((demo_league.published / "ladder.json").read_bytes())
    page.get_by_role("button", name="Show more").click()
    assert page.locator("bdi").all_inner_texts() == [row["player"] for row in ladder[:200]]
    jose = [row for row in ladder if row["player"].startswith("José ")][-1]
    page.get_by_role("searchbox").fill(f"{jose['player'].split()[-1]} JOSE")
    expect(page.locator("tbody tr")).to_contain_text([f"{jose['rank']}{jose['player']}"])
    page.context.close()
    assert requests == asked == []
