"""The dashboard's own links. They are relative, so they work behind any proxy path."""

from urllib.parse import urlencode

from ladder.rating import MODELS


def address(page: str = "", **parameters: str | list[str] | None) -> str:
    given = {name: value for name, value in parameters.items() if value}
    return f"./{page}?{urlencode(given, doseq=True)}" if given else f"./{page}"


def player_address(player_id: str, model: str = MODELS[0]) -> str:
    return address("player", id=player_id, by=None if model == MODELS[0] else model)


def calculator_address(**values: float) -> str:
    return address("how", **{f"calc-{name}": str(round(value)) for name, value in values.items()})


def event_address(event_id: str) -> str:
    return address("event", id=event_id)
