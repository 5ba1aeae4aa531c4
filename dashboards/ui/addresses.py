"""The dashboard's own links. They are relative, so they work behind any proxy path."""

from urllib.parse import urlencode


def address(page: str = "", **parameters: str | list[str] | None) -> str:
    given = {name: value for name, value in parameters.items() if value}
    return f"./{page}?{urlencode(given, doseq=True)}" if given else f"./{page}"


def player_address(player_id: str, model: str | None = None) -> str:
    return address("player", id=player_id, model=model)


def event_address(event_id: str) -> str:
    return address("event", id=event_id)
