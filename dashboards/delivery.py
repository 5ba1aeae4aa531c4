"""What is done to each answer on its way out: compression, and a word to search engines."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dashboards.ui.session import current_snapshot
from ladder.errors import Refusal
from pipelines.serving.dashboard import base_path


def delivery_middleware() -> list[Middleware]:
    """Streamlit sends its own scripts uncompressed, which is megabytes for a phone."""
    return [
        Middleware(GZipMiddleware, compresslevel=6),
        Middleware(SearchEngines),
        Middleware(NoFont),
    ]


class NoFont:
    """The theme uses the phone's own font. Streamlit's is 170 KB, for its loading screen alone."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_font = scope.get("path", "").startswith(f"{base_path()}/static/media/SourceSans")
        await (Response(status_code=204) if is_font else self._app)(scope, receive, send)


class SearchEngines:
    """Asks them not to list a page, if the league has said so."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_page = headers.get("Content-Type", "").startswith("text/html")
                if is_page and await run_in_threadpool(_is_unlisted):
                    headers["X-Robots-Tag"] = "noindex, nofollow"
            await send(message)

        await self._app(scope, receive, send_marked)


def _is_unlisted() -> bool:
    try:
        return not current_snapshot().rules.site.search_engines
    except Refusal:  # The page then has no ladder on it.
        return False
