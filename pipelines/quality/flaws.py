"""What the suite can find wrong, in the words that a maintainer reads."""

from enum import StrEnum

from ladder.events import EVENT_COLUMNS, Column


class Flaw(StrEnum):
    """Those that are more than a column's value being missing or out of bounds."""

    DATE = "the date is not possible"
    LISTED_TWICE = "a player is listed twice in one event"
    FIELD_SIZE = "the field size is smaller than the number of entrants listed"
    HALF_TEAMS = "the team is missing, though the event's other rows have one"


# An event is known by its name and date, so only its other details can differ from row to row.
SAME_THROUGHOUT = [
    it for it in EVENT_COLUMNS if it.kind == "detail" and it.name not in ("event", "date")
]


def missing(column: Column) -> str:
    return f"the {column.described} is missing"


def impossible(column: Column) -> str:
    return column.flaw or f"the {column.described} is not possible"


def mixed(column: Column) -> str:
    return f"an event has more than one {column.described}"
