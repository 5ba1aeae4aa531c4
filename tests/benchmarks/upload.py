"""A maintainer's waits at the desk of a running dashboard, as chromium sees them.

python -m tests.benchmarks.upload [--large]

`--large` adds a league of 100,000 players and a million results.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from pipelines.league import League
from pipelines.snapshot import open_snapshot
from pipelines.steps.commit import take_inbox
from pipelines.steps.demo import build_demo
from tests.benchmarks.dashboard import serving
from tests.benchmarks.history import generate
from tests.benchmarks.table import at_most, header, row
from tests.browser.desk_steps import enter, pick, press, sign_in, upload, wait_for
from tests.browser.driving import launch, new_page
from tests.leagues import days_ago, event_csv

PASSWORD = "a benchmark's password"
# The time it takes a person to find their file, during which the quality gate loads.
FINDING_THE_FILE = 10


def timed(page, action, text):
    began = time.perf_counter()
    action()
    # Checked on every frame: Playwright's own waits poll up to half a second apart.
    page.wait_for_function("text => document.body.textContent.includes(text)", arg=text)
    seconds = time.perf_counter() - began
    wait_for(page, text)
    return seconds


def waits(browser, league, folder, uploads):
    """The median seconds of each wait, over so many events of 32 known players."""
    players = open_snapshot(league).ladder("classic")["player"].to_list()
    previews, publishes, searches = [], [], []
    with serving(league, LADDER_PASSWORD=PASSWORD) as url:
        page = new_page(browser, [])
        page.context.set_default_timeout(300_000)
        page.goto(url + "/desk")
        sign_in(page, PASSWORD)
        wait_for(page, "Final standings")
        time.sleep(FINDING_THE_FILE)
        for n in range(uploads):
            file = event_csv(folder / f"{n}.csv", players[n::9][:32], date=days_ago(n + 1))
            previews.append(timed(page, lambda file=file: upload(page, file), "It can be undone"))
            publishes.append(timed(page, lambda: press(page, "Publish"), "Published the ladder"))
        pick(page, "Players")
        wait_for(page, "Choose a player")
        for name in players[:5]:
            searches.append(timed(page, lambda name=name: enter(page, "Find a player", name), name))
        page.context.close()
    return [statistics.median(times) for times in (previews, publishes, searches)]


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--large", action="store_true")
    large = parser.parse_args().large
    header()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), launch(playwright.chromium)
        demo = build_demo(folder / "demo")
        take_inbox(demo)
        preview, publish, _ = waits(browser, demo, folder, 5)
        at_most("Desk, demo: from upload to preview", f"{preview:.2f} s", preview, 2, "s")
        at_most("Desk, demo: from Publish to published", f"{publish:.2f} s", publish, 2, "s")
        if large:
            league = League.create(folder / "large")
            generate(1_000_000).write_csv(league.inbox / "history.csv")
            take_inbox(league)
            preview, publish, search = waits(browser, league, folder, 1)
            at_most("Desk, 100,000 players: finding one", f"{search:.2f} s", search, 1, "s")
            row("Desk, 100,000 players: from upload to preview", f"{preview:.1f} s")
            row("Desk, 100,000 players: from Publish to published", f"{publish:.1f} s")


if __name__ == "__main__":
    main()
