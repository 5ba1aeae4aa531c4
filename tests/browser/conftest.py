"""A chromium for the browser tests, and dashboards for it to visit."""

import os
from contextlib import ExitStack
from unittest.mock import patch

import pytest
from playwright.sync_api import expect, sync_playwright

from pipelines.league import League
from pipelines.processes.children import LOOPBACK
from pipelines.serving.dashboard import start_dashboard
from tests.browser import driving
from tests.processes import free_port

expect.set_options(timeout=driving.PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    """Not kept for the session: Playwright's event loop would get in Prefect's way."""
    with sync_playwright() as playwright:
        if not (browser := driving.launch(playwright.chromium)):
            reason = "browser tests need chromium on PATH"
            pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def dashboards(tmp_path_factory):
    """Each takes seconds to start, so it serves a link that is turned from league to league."""
    running = {}

    def show(league, group, environment):
        key = group, *environment.items()
        link, url = running.get(key) or (tmp_path_factory.mktemp("served") / "league", None)
        try:
            link.unlink(missing_ok=True)
            link.symlink_to(league.root, target_is_directory=True)
        except OSError:  # Windows lets few users make links.
            key, link, url = object(), league.root, None
        if url is None:
            with patch.dict(os.environ, environment):
                dashboard, url = start_dashboard(League(link), LOOPBACK, free_port())
            servers.enter_context(dashboard)
            running[key] = link, url
        return url

    with ExitStack() as servers:
        yield show


@pytest.fixture(scope="module")
def serve(browser, dashboards):
    """`serve(league, NAME="value")` gives the address of a dashboard with that environment.

    It shows the league until the next call with the same environment and group.
    """

    def start(league, group=None, **environment):
        return dashboards(league, group, environment)

    return start


@pytest.fixture
def visit(browser):
    """`visit(url, width=390, dark=False)` opens a page as a new visitor.

    The test fails if any page asked for something outside loopback.
    """
    pages, outside = [], []

    def open_page(url, **options):
        pages.append(page := driving.new_page(browser, outside, **options))
        page.goto(url)
        driving.settle(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert outside == []
