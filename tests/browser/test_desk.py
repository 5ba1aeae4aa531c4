import shutil

import openpyxl
import pytest
from playwright.sync_api import expect

from pipelines.access.password import set_password
from pipelines.league import League
from pipelines.snapshot import open_snapshot
from tests.browser.desk_steps import enter, pick, press, sign_in, upload, wait_for
from tests.browser.driving import DESKTOP, choose, fits_the_screen, settle
from tests.browser.provider import providing
from tests.dashboards.club import awkward_names
from tests.leagues import contents, days_ago, event_csv, people

PASSWORD = "correct horse battery"
MAINTAINER = "kit@club.example"


@pytest.fixture(scope="module")
def provider():
    with providing() as running:
        yield running


@pytest.fixture(scope="module")
def site(serve, demo_league, provider, tmp_path_factory):
    """A copy of the demo league that takes a password or an account, and its address."""
    league = League.open(shutil.copytree(demo_league.root, tmp_path_factory.mktemp("desk") / "a"))
    set_password(league, PASSWORD)
    url = serve(league, group="with accounts")
    # Streamlit reads this when it first needs it, which lets it hold the server's own port.
    (league.root / "secrets.toml").write_text(provider.secrets(url, MAINTAINER))
    return league, url


def messy_workbook(path, players):
    """Two likely sheets, a title, an empty column, marks, a tie, and no date or rounds."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, field in (("Side event", people(12, start=60)), ("Main event", players)):
        sheet = book.create_sheet(title)
        sheet.append([None, "Midwinter Clash"])
        sheet.merge_cells("B1:E1")
        sheet.append([])
        sheet.append([None, "Pos.", "Name", "Army", "Pts"])
        for place, name in enumerate(field, 1):
            shown = "T5" if place in (5, 6) else place
            sheet.append([None, shown, f" {name} (dropped)" if place == 9 else name, "Orcs", 1])
    book.save(path)
    return path


def test_a_maintainer_goes_from_signing_in_and_a_messy_workbook_to_the_changed_ladder(
    site, visit, tmp_path
):
    league, url = site
    leader = open_snapshot(league).ladder("classic").row(0, named=True)
    misspelt = leader["player"][:-2] + leader["player"][:-3:-1]
    workbook = messy_workbook(tmp_path / "results FINAL v2.xlsx", [*people(31), misspelt])
    page = visit(url + "/desk")
    sign_in(page, PASSWORD)
    upload(page, workbook)

    choose(page, "Sheet", "Main event")
    wait_for(page, "Fill in the date and the number of rounds")
    expect(page.get_by_label("Event name", exact=True)).to_have_value("Midwinter Clash")
    expect(page.get_by_role("button", name="Publish")).to_have_count(0)
    page.get_by_role("spinbutton", name="year, Date").click()
    page.keyboard.type(f"{days_ago(1):%Y%m%d}")
    page.keyboard.press("Escape")
    enter(page, "Rounds", "5")

    wait_for(page, "32 new players")
    pick(page, "Same person")
    wait_for(page, "31 new players")
    fall = page.get_by_role("row").filter(has_text=leader["player"]).get_by_role("cell")
    assert int(fall.nth(1).inner_text()) == round(leader["rating"])
    promised = fall.nth(2).inner_text()
    assert int(promised) < leader["rating"]
    assert fits_the_screen(page)
    press(page, "Publish")
    expect(page.get_by_text("Published the ladder")).to_be_in_viewport()

    page.reload()
    wait_for(page, "Sign out")
    page.get_by_role("link", name="Ladder", exact=True).click()
    expect(page.get_by_role("row").filter(has_text=leader["player"])).to_contain_text(promised)
    assert (league.originals / workbook.name).read_bytes() == workbook.read_bytes()


def test_a_visitor_without_the_password_can_change_nothing(site, visit):
    league, url = site
    stored = contents(league)
    page = visit(url + "/desk?section=Changes")
    sign_in(page, "a wrong guess")
    wait_for(page, "That is not the password.")
    expect(page.locator("input[type=file], textarea")).to_have_count(0)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)

    sign_in(page, PASSWORD)
    press(page, "Undo")
    wait_for(page, "Undo and publish")
    cookies = page.context.cookies()
    other_tab = page.context.new_page()
    other_tab.goto(url + "/desk")
    press(other_tab, "Sign out")
    wait_for(other_tab, "Maintainers' password")
    # Neither the page left open nor a copy of its cookie is any use now.
    page.context.add_cookies(cookies)
    press(page, "Undo and publish")
    wait_for(page, "You have been signed out")
    page.reload()
    wait_for(page, "Maintainers' password")
    assert contents(league) == stored


def test_awkward_names_appear_as_typed_and_fetch_nothing(site, visit, provider, tmp_path):
    image, tag, *others = odd = awkward_names(provider.url)
    page = visit(url := site[1] + "/desk", width=DESKTOP)
    sign_in(page, PASSWORD)

    def shows(*texts):
        for text in texts:
            wait_for(page, text)
        expect(
            page.locator(f'img[src^="{provider.url}"], a[href^="{provider.url}"]')
        ).to_have_count(0)

    upload(page, event_csv(tmp_path / "__twice__ $1 $2.csv", [image, image, *people(10)]))
    shows("__twice__ $1 $2.csv", f'"{image}" is listed twice')
    press(page, "Discard")
    upload(page, event_csv(tmp_path / "`odd`.csv", [*odd, *people(4, start=90)], event=image + tag))
    shows("What will change", image + tag, *others)
    press(page, "Publish")
    shows(f'`odd`.csv: added "{image + tag}"')
    pick(page, "Changes")
    shows(f'Added "{image + tag}"')
    pick(page, "Events")
    enter(page, "Find an event", "png")
    shows("12 players, 5 rounds", image + tag)
    pick(page, "Players")
    enter(page, "Find a player", "png")
    shows("Choose", image, tag)
    assert page.url.startswith(url)
    assert provider.other_requests == []


def test_an_account_opens_the_desk_only_if_its_address_is_listed(site, visit, provider):
    page = visit(site[1] + "/desk")
    provider.email = "stranger@club.example"
    page.get_by_role("button", name="Sign in with your account").click()
    wait_for(page, "not on this league's list")
    press(page, "Use another account")
    provider.email = MAINTAINER
    page.get_by_role("button", name="Sign in with your account").click()
    wait_for(page, "Final standings")
    settle(page)
