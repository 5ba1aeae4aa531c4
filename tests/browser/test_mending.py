"""A maintainer mends a date, a place and a rejected row, with no file at hand."""

import pytest
from playwright.sync_api import expect

from pipelines.access.password import set_password
from pipelines.league import League
from pipelines.snapshot import open_snapshot
from pipelines.steps.commit import take_inbox
from tests.browser.desk_steps import pick, press, sign_in, type_in_grid, wait_for
from tests.browser.driving import fits_the_screen
from tests.leagues import HEADER, days_ago, event_csv, event_rows, people
from tests.reference import classic_ratings

PASSWORD = "correct horse battery"
FIELD = people(13)
PLACE, NAME = 0, 1


@pytest.fixture
def club(tmp_path):
    league = League.create(tmp_path)
    set_password(league, PASSWORD)
    event_csv(league.inbox / "spring.csv", FIELD, event="Spring Open", date=days_ago(90))
    twice = [*FIELD[::-1][:3], FIELD[0], *FIELD[::-1][4:]]
    event_csv(league.inbox / "summer.csv", twice, event="Summer Open", date=days_ago(60))
    take_inbox(league)
    return league


def test_an_open_form_keeps_its_numbers_and_date_through_a_new_sign_in(club, serve, visit):
    page = visit(serve(club) + "/desk?section=Events")
    sign_in(page, PASSWORD)
    press(page, "Open")
    wait_for(page, "Standings")
    set_password(club, PASSWORD + " again")
    page.get_by_role("textbox", name="Tier").fill("Major")
    page.keyboard.press("Enter")
    sign_in(page, PASSWORD + " again")
    wait_for(page, "Standings")
    expect(page.get_by_role("spinbutton", name="Rounds")).to_have_value("5")
    expect(page.get_by_role("spinbutton", name="year, Date")).to_have_text(str(days_ago(90).year))
    expect(page.get_by_role("textbox", name="Tier")).to_have_value("Major")


def test_a_date_a_place_and_a_rejected_row_are_mended_at_the_desk(club, serve, visit):
    page = visit(serve(club) + "/desk?section=Events")
    sign_in(page, PASSWORD)
    link = page.get_by_role("link", name="Spring Open").get_attribute("href")
    press(page, "Open")
    wait_for(page, "Standings")
    page.get_by_role("spinbutton", name="year, Date").click()
    page.keyboard.type(f"{days_ago(10):%Y%m%d}")
    page.keyboard.press("Escape")
    wait_for(page, f"date was {days_ago(90)}, now {days_ago(10)}")
    type_in_grid(page, 0, PLACE, "2")
    wait_for(page, f"{FIELD[1]}: place was 2nd, now 1st")
    type_in_grid(page, 1, PLACE, "1")
    wait_for(page, f"{FIELD[0]}: place was 1st, now 2nd")
    assert fits_the_screen(page)
    press(page, "Publish")
    wait_for(page, "Published the ladder")
    expect(page.get_by_role("link", name="See the event's page")).to_have_attribute("href", link)

    pick(page, "Waiting")
    press(page, "Open and mend")
    wait_for(page, "listed twice")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the original").click()
    assert download.value.path().read_bytes() == (club.rejected / "summer.csv").read_bytes()
    type_in_grid(page, 3, NAME, FIELD[9])
    wait_for(page, "What will change")
    press(page, "Publish")
    wait_for(page, "summer.csv: added")

    rows = event_rows([FIELD[1], FIELD[0], *FIELD[2:]], "Spring Open", days_ago(10))
    rows += event_rows(FIELD[::-1], "Summer Open", days_ago(60))
    clean = classic_ratings([dict(zip(HEADER, row, strict=True)) for row in rows])
    ladder = open_snapshot(club).ladder("classic")
    assert dict(ladder["player", "rating"].rows()) == pytest.approx(clean)
