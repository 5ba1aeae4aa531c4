"""The kinds of live event."""

from enum import StrEnum

from ladder.tournament.formats import Format

POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")


class Kind(StrEnum):
    SWISS = "swiss"  # Any format from the lab: each round is seated from the results so far.
    DIPLOMACY = "diplomacy"  # Boards of seven dealt from sections, with a power for each player.
    WHIST = "whist"  # Two against two, by a schedule that does not depend on results.

    @classmethod
    def of(cls, format: Format | None, table_size: int) -> "Kind":
        """The kind that suits a format, under whatever name. Whist alone needs no format."""
        if format is None:
            return cls.WHIST
        in_sections = not {"halves", "thirds"}.isdisjoint(format.seating)
        return cls.DIPLOMACY if in_sections and table_size == len(POWERS) else cls.SWISS
