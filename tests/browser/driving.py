"""Visiting a dashboard in chromium, for browser tests and benchmarks."""

import shutil
import time
from urllib.parse import urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout

PHONE, DESKTOP = 390, 1280
PATIENCE_MS = 60_000
_LIST_OPENS_MS = 5_000
CHROMIUM_NAMES = ("chromium-headless-shell", "google-chrome", "chromium", "chromium-browser")
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--disable-gpu",
    "--no-proxy-server",
]
ONLY_LOOPBACK = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
"""Rules for Chromium's resolver, by which no other name or address leads anywhere."""

_SETTLED = """() => document.querySelector('.ld-masthead, .ld-notice')
    && document.querySelector('.stApp').dataset.testScriptState === 'notRunning'
    && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')"""

# On a busy machine a whole run can pass between two frames, and so never show as running.
_FOLLOW = """address => new Promise(finished => {
    setTimeout(finished, 10000);
    const app = document.querySelector('.stApp');
    new MutationObserver((_, watcher) => {
        if (app.dataset.testScriptState !== 'notRunning') return;
        watcher.disconnect();
        finished();
    }).observe(app, {attributeFilter: ['data-test-script-state']});
    const link = document.querySelector('.ld-masthead').appendChild(document.createElement('a'));
    link.href = './' + address;
    link.click();
    link.remove();
})"""


def launch(chromium, resolver_rules=ONLY_LOOPBACK):
    """The installed Chromium, or None."""
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    flags = [*CHROMIUM_FLAGS, f"--host-resolver-rules={resolver_rules}"]
    return path and chromium.launch(executable_path=path, args=flags)


def new_page(browser, outside, *, width=PHONE, dark=False, scripts=True):
    """A new visitor. Requests that would have left loopback are listed in `outside`."""
    context = browser.new_context(
        viewport={"width": width, "height": 844},
        color_scheme="dark" if dark else "light",
        has_touch=width == PHONE,
        java_script_enabled=scripts,
        reduced_motion="reduce",
    )
    context.set_default_timeout(PATIENCE_MS)

    def note(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            outside.append(request.url)

    context.on("request", note)
    return context.new_page()


def settle(page):
    """Wait until the page's script has finished and everything is drawn."""
    page.wait_for_function(_SETTLED)


def follow(page, address):
    """Open another page as a tap on one of the dashboard's links would, and wait for it."""
    settle(page)
    page.evaluate(_FOLLOW, address)
    settle(page)


def choose(page, label, option):
    """Pick from a list. One that is opened while the page is being redrawn closes again."""
    box = page.get_by_role("combobox", name=label)
    wanted = page.get_by_role("option", name=option, exact=True)
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while True:
        settle(page)
        box.click()
        box.fill(option)
        try:
            wanted.click(timeout=_LIST_OPENS_MS)
            return
        except PlaywrightTimeout:
            assert time.monotonic() < deadline, f"{label} never offered {option}"
            box.blur()


def fits_the_screen(page):
    """Whether the page and its tables can be read without scrolling sideways."""
    return page.evaluate(
        """[...document.querySelectorAll('[data-testid="stMain"], .ld-table')]
            .every(box => box.scrollWidth <= box.clientWidth + 1)"""
    )
