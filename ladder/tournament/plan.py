"""A format at a table size, for a number of rounds."""

from dataclasses import dataclass

from ladder.errors import Refusal
from ladder.tournament.formats import LARGEST_TABLE, SMALLEST_TABLE, Format, SeatingRule
from ladder.tournament.round_robin import rounds_to_meet_everyone
from ladder.wording import count


@dataclass(frozen=True)
class Plan:
    format: Format
    table_size: int
    rounds: int

    def rule(self, round_no: int) -> SeatingRule:
        """How a round is seated, counting from 1."""
        return self.format.seating[min(round_no, len(self.format.seating)) - 1]

    def is_final(self, round_no: int) -> bool:
        return self.format.final_table and round_no == self.rounds

    @property
    def avoids_rematches(self) -> bool:
        chosen = self.format.avoid_rematches
        return self.table_size == 2 if chosen is None else chosen

    @property
    def needs_computer(self) -> bool:
        """People can pair two by two without rematches, or follow a printed schedule."""
        printed = set(self.format.seating) == {"everyone-once"}
        searches = self.avoids_rematches and self.table_size > 2 and not printed
        return self.format.ranking == "rated" or searches

    def misfit(self, players: int) -> str | None:
        """Why this cannot be played by so many, if it cannot."""
        format, size = self.format, self.table_size
        if not SMALLEST_TABLE <= size <= LARGEST_TABLE:
            return f"needs tables of {SMALLEST_TABLE} to {LARGEST_TABLE}, not {size}"
        if format.table_size not in (None, size):
            return f"needs tables of {format.table_size}, not {size}"
        if format.points and len(format.points) != size:
            return f"has points for tables of {len(format.points)}, not {size}"
        if format.short_points and len(format.short_points) != size - 1:
            return f"has short_points for tables of {len(format.short_points)}, not {size - 1}"
        fewest_rounds = 2 if format.final_table else 1
        if self.rounds < fewest_rounds:
            return f"needs at least {count(fewest_rounds, 'round')}, not {self.rounds}"
        fewest = max(2, size - 1 if format.short_tables else size)
        if players < fewest:
            return f"needs at least {fewest} players for tables of {size}, not {players}"
        if "thirds" in format.seating and players < 9 * size:
            return f"needs 9 tables ({9 * size} players) to cut into thirds"
        return self._schedule_misfit(players) if "everyone-once" in format.seating else None

    def check(self, players: int) -> None:
        if reason := self.misfit(players):
            raise Refusal(f"The format {self.format.name} {reason}. Change that, or the format.")

    def _schedule_misfit(self, players: int) -> str | None:
        needed = rounds_to_meet_everyone(players, self.table_size)
        if needed is None:
            return (
                f"has no schedule for {players} players at tables of {self.table_size}; "
                "it has one for 16 players at tables of 4 over 5 rounds"
            )
        if needed != self.rounds - self.format.final_table:
            needed += self.format.final_table
            return f"needs {needed} rounds for {players} players, not {self.rounds}"
        return None
