"""What a column can be said to hold, in `ReadOptions.columns`.

Every column of an event has a role. Most go by their own name, and are found by their header.
"""

from ladder.events import COLUMNS, columns

_ROLE_OF = {"external_id": "id", "score": "points"}
_OTHER_NAMES = {"division": "group", "score": "points"}
# In the order in which a reading describes them. Any further column of an event comes after.
_OF_PLAYERS = (
    *("place", "cut", "player", "given", "surname", "points", "record", "wins", "draws", "losses"),
    *("faction", "club", "team", "id", "status"),
    "group",  # The column of divisions. As a choice, "division" says which of them to read.
)

NEEDED_DETAILS = tuple(name for name in columns("detail") if COLUMNS[name].needed)
# An event's format is not kept. It only says whether the places are among teams.
DETAILS = tuple(dict.fromkeys((*NEEDED_DETAILS, "region", *columns("detail"), "format")))
# What a result has that takes no more than reading its cell.
PLAIN = tuple(
    name
    for name in columns("standing", "record")
    if name in ("faction", "club") or _ROLE_OF.get(name, name) not in _OF_PLAYERS
)
ROLES = tuple(dict.fromkeys((*_OF_PLAYERS, *PLAIN, *DETAILS)))


def role_of(column: str) -> str:
    return _ROLE_OF.get(column, column)


def role_named(name: str) -> str | None:
    """The role that a person means by this word, if any."""
    word = name.strip().lower().replace("-", "_")
    return word if word in ROLES else _OTHER_NAMES.get(word)
