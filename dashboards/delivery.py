"""Getting the dashboard to a phone: Streamlit's files compressed, and its page with our own tags.

Streamlit sends its scripts as they are, and calls every page "Streamlit" until they have run.
"""

import gzip
import re
from functools import cache
from pathlib import Path

import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from dashboards.ui.frame import VIEWS
from dashboards.ui.session import current_snapshot
from ladder.errors import Refusal
from pipelines.serving.dashboard import base_path
from pipelines.site.addresses import event_path, player_path
from pipelines.site.previews import (
    Preview,
    event_preview,
    head_tags,
    league_preview,
    player_preview,
)
from pipelines.site.text import link
from pipelines.snapshot.events import event_at
from pipelines.snapshot.player import player_at
from pipelines.snapshot.profiles import profiles_from
from pipelines.snapshot.reader import Snapshot
from pipelines.snapshot.scored_results import results_of

_FILES = Path(streamlit.__file__).with_name("static")
_COMPRESSED = {".js": "text/javascript", ".css": "text/css"}
# Each name holds a hash of its content, so a browser need never ask again.
_FOR_GOOD = {"Cache-Control": "public, immutable, max-age=31536000", "Vary": "Accept-Encoding"}
_TITLES = {view.name: view.title for view in VIEWS} | {"": VIEWS[0].title}
# The theme uses the phone's own font, so Streamlit's would be 170 KB for its loading screen alone.
_FONT_FACE = re.compile(rb"@font-face\{font-family:Source Sans;[^}]*\}")
_FONT_PRELOAD = re.compile(r'<link\s[^>]*as="font"[^>]*>')
_TITLE, _NO_SCRIPT = (re.compile(f"<{tag}>.*?</{tag}>", re.DOTALL) for tag in ("title", "noscript"))


def delivery_middleware() -> list[Middleware]:
    return [Middleware(Delivery)]


class Delivery:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp | None = None
        top = f"{base_path()}/"
        if scope["type"] == "http" and scope["method"] == "GET" and scope["path"].startswith(top):
            request, path = Request(scope), scope["path"].removeprefix(top)
            if path in _TITLES:
                answer = await run_in_threadpool(_page, path, request.query_params.get("id", ""))
            elif path in _compressible() and "gzip" in request.headers.get("Accept-Encoding", ""):
                answer = Response(
                    await run_in_threadpool(_compressed, path),
                    headers=_FOR_GOOD | {"Content-Encoding": "gzip"},
                    media_type=_COMPRESSED[Path(path).suffix],
                )
        await (answer or self._app)(scope, receive, send)


@cache
def _compressible() -> set[str]:
    files = (file for file in (_FILES / "static").rglob("*") if file.suffix in _COMPRESSED)
    return {file.relative_to(_FILES).as_posix() for file in files}


@cache
def _compressed(path: str) -> bytes:
    return gzip.compress(_FONT_FACE.sub(b"", (_FILES / path).read_bytes()))


def _page(view: str, asked_id: str) -> Response | None:
    """None if there is no ladder to read. Streamlit's own page then says what is wrong."""
    try:
        snapshot = current_snapshot()
        preview, plain_path = _subject(snapshot, view, asked_id)
    except Refusal:
        return None
    plain = link("read it as a plain page", f"site/{plain_path}")
    page = _FONT_PRELOAD.sub("", (_FILES / "index.html").read_text(encoding="utf-8"))
    page = _NO_SCRIPT.sub(lambda _: f"<noscript>Turn on JavaScript, or {plain}.</noscript>", page)
    page = _TITLE.sub(lambda _: head_tags(preview, snapshot.rules), page)
    return HTMLResponse(page, headers={"Cache-Control": "no-cache"})


def _subject(snapshot: Snapshot, view: str, asked_id: str) -> tuple[Preview, str]:
    """What a link is about, and where that is on the public site."""
    if view == "player" and (player := player_at(snapshot, asked_id)):
        numbers, model = [player.player_no], snapshot.rules.ranking.headline
        [profile] = profiles_from(snapshot, numbers, results_of(snapshot, numbers, model), model)
        return player_preview(profile), player_path(player.player_id)
    if view == "event" and (event := event_at(snapshot, asked_id)):
        return event_preview(event), event_path(event.event_id)
    return league_preview(snapshot.rules)._replace(title=_TITLES[view]), ""
