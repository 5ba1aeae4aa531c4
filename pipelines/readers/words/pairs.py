"""Several players' names in one cell, and the words for an event of teams."""

import re

from pipelines.readers.words.vocabulary import fold

_AND = "and|und|et|en|y|e|och|og"
# A quick test for two names joined, and for two full names with a comma between.
JOINED = rf"(?i)\w\w.*(\s(&|\+|{_AND})\s|[/&+]).*\w\w"
LISTED = r"^\S+ [^,]+, ?\S+ \S+"

# The surest first: "y" is also part of Spanish surnames.
_DIVIDERS = (r"[&+/;]|\s(?i:and|und)\s", rf"\s(?:{_AND})\s", r"\s[-–]\s")
_TEAM_FORMAT = re.compile(
    r"\b(doubles|double(?![ -]*(elim|round|rr|ko|k\.o|swiss))|dbls|pairs?|teams?|duos?"
    r"|trios?|triples|doppel|paare?|mannschaft\w*|equipes?|equipos?|dobles|parejas"
    r"|(?P<n>[2-9]) ?vs? ?(?P=n))\b"
)


def is_team_format(text: str) -> bool:
    """ "Doubles" and "Team Swiss" are. "Double elimination" is not."""
    return bool(_TEAM_FORMAT.search(fold(text))) and "single" not in fold(text)


def is_singles(text: str) -> bool:
    """ "Single elimination" does not say who played."""
    return bool(re.search(r"\b(singles|individual|einzel|1 ?vs? ?1)\b", fold(text)))


def members_in(cell: str) -> list[str]:
    """The names in "Ann Ash & Bo Birch" or "Ann Ash, Bo Birch and Cy Cole"."""
    ways = ([part.strip(" ,") for part in re.split(divider, cell)] for divider in _DIVIDERS)
    parts = next((list(filter(None, way)) for way in ways if len(way) > 1), None) or [cell]
    return [name for part in parts for name in _between_commas(part)]


def with_shared_surname(names: list[str]) -> list[str]:
    """ "Ann & Bo Birch" are both called Birch."""
    if len(names) == 2 and " " not in names[0] and " " in names[1] and "," not in names[1]:
        return [f"{names[0]} {names[1].partition(' ')[2]}", names[1]]
    return names


def _between_commas(text: str) -> list[str]:
    """In "Ash, Ann" and "van Ash, Ann" the comma is inside one name."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    return parts if len(parts) > 2 or (parts and all(" " in part for part in parts)) else [text]
