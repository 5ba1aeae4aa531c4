"""Messages as JSON, so that a remedy read back later is still worded by whoever shows it."""

from typing import Any

from ladder.messages import Message, Remedy

_WORDINGS = ("words", "terminal", "page")


def to_stored(text: str) -> list[Any]:
    return [
        part if isinstance(part, str) else {name: getattr(part, name) for name in _WORDINGS}
        for part in Message(text).parts
    ]


def from_stored(parts: list[Any]) -> Message:
    return Message(*(part if isinstance(part, str) else _remedy(part) for part in parts))


def _remedy(stored: dict[str, str]) -> Remedy:
    return Remedy(stored["words"], stored.get("terminal"), stored.get("page"))
