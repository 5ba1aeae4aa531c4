"""Posting to a Discord, Slack or Mattermost channel. Whatever the text holds, it pings nobody."""

import html
import re
import sys
import time
import tomllib
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from ladder import __version__
from ladder.errors import Refusal
from pipelines.league.folder import League
from pipelines.league.home import has_moved

if TYPE_CHECKING:
    import httpx

LONGEST_TEXT = 1900  # Discord takes 2,000 characters.
LONGEST_WAIT_SECONDS = 30
_TRIES = 3
_NOT_FOUND, _TOO_MANY_REQUESTS = 404, 429
_USER_AGENT = f"DiscordBot (ladder, {__version__})"  # Discord may block any other form.
_LOOPBACK = ("127.0.0.1", "::1", "localhost")
# A mention starts with "@", "<!" or "<#", and a disguised link or an image has "](" in it.
_MARKUP = re.compile(r"@|<(?=[!#@])|\](?=[(:])")
# What Discord reads as a style, a heading or a quote. A web address must stay as it is.
_STYLE = re.compile(r"(https?://\S+)|[\\*_~`]|\|(?=\|)|(?<=\|)\||^[#>-]", re.MULTILINE)


class Undelivered(Refusal):
    """The channel did not take a message. The text never holds the address, which is a secret."""


class WebhookGone(Undelivered):
    """The channel says that there is no such webhook, and asks not to be tried again."""


def inert(text: str) -> str:
    """The text as it looks, with an invisible space that breaks each mention and disguised link."""
    return _MARKUP.sub("\\g<0>\N{ZERO WIDTH SPACE}", text)


def send(address: str, text: str) -> None:
    """Post the text, waiting as long as a busy channel asks, within reason."""
    import httpx  # Slow to load, and few commands send anything.

    shown = inert(text)[:LONGEST_TEXT]
    message = {
        "text": html.escape(shown, quote=False),  # for Slack and Mattermost
        "mrkdwn": False,
        "content": _unstyled(shown)[:LONGEST_TEXT],  # for Discord
        "allowed_mentions": {"parse": []},
    }
    try:
        by_proxy = urlsplit(address).hostname not in _LOOPBACK
        # Without it, Discord answers before it has saved the message, and may then drop it.
        url = httpx.URL(address).copy_set_param("wait", "true")
        headers = {"User-Agent": _USER_AGENT}
        for tries_left in reversed(range(_TRIES)):
            answer = httpx.post(url, json=message, headers=headers, timeout=10, trust_env=by_proxy)
            if answer.status_code != _TOO_MANY_REQUESTS or not tries_left:
                break
            if (wait := _asked_wait(answer)) > LONGEST_WAIT_SECONDS:
                break
            time.sleep(wait)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise Undelivered(f"The webhook could not be reached ({type(error).__name__}).") from None
    if answer.status_code == _NOT_FOUND:
        raise WebhookGone("The webhook no longer exists (HTTP 404).")
    if not answer.is_success:
        raise Undelivered(f"The webhook refused the message (HTTP {answer.status_code}).")


def tell_maintainers(league: League, text: str) -> None:
    """Post to the webhook under `[schedule]`, if there is one. Its failure stops nothing."""
    try:
        if not has_moved(league) and (address := _maintainers_address(league)):
            send(address, text)
    except Undelivered as refusal:
        print(refusal, file=sys.stderr)


def _unstyled(text: str) -> str:
    return _STYLE.sub(lambda found: found[1] or f"\\{found[0]}", text)


def _maintainers_address(league: League) -> str:
    """Bad settings may be the very news, so any that name an address will do."""
    with suppress(Refusal):
        return league.rules().schedule.webhook
    for path in (league.settings, league.settings_copy):
        with suppress(OSError, ValueError, KeyError, TypeError):
            return str(tomllib.loads(path.read_text("utf-8-sig"))["schedule"]["webhook"])
    return ""


def _asked_wait(answer: "httpx.Response") -> float:
    """Seconds. Slack and Mattermost give them in a header, and Discord also in the body."""
    with suppress(KeyError, ValueError):
        return max(0.0, float(answer.headers["Retry-After"]))
    with suppress(KeyError, ValueError, TypeError):
        return max(0.0, float(answer.json()["retry_after"]))
    return 1.0
