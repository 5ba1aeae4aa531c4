"""Links to the form that starts an event, filled in from the format lab or the Whist page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dashboards.ui.addresses import address
from ladder.live.event import WHIST
from ladder.live.rounds import MOST_ROUNDS
from ladder.tournament.catalogue import FORMATS
from ladder.tournament.formats import LARGEST_TABLE, SMALLEST_TABLE
from pipelines.live.packed import pack, unpack

PLAYABLE = (*(name for name, format in FORMATS.items() if format.seating), WHIST)
MOST_DRAWS = 999

_USUAL_FORMAT = "swiss-sos"


def start_address(
    format_name: str,
    *,
    rounds: int | None = None,
    table_size: int | None = None,
    ties: str | None = None,
    points: Sequence[float] | None = None,
    players: str = "",
    draw: int | None = None,
) -> str | None:
    """None for a format that the form does not offer."""
    if format_name not in PLAYABLE:
        return None
    numbers = {"rounds": rounds, "size": table_size, "draw": draw}
    return address(
        "organizer",
        format=format_name,
        ties=ties,
        points=", ".join(f"{each:.12g}" for each in points or ()),
        players=players and pack(players),
        **{name: str(number) for name, number in numbers.items() if number},
    )


@dataclass(frozen=True)
class Suggestion:
    """What such a link says. Whatever makes no sense in it is left out."""

    format: str
    rounds: int | None
    table_size: int | None
    ties: str | None
    points: str
    players: str
    draw: int | None

    @classmethod
    def of(cls, parameters: Mapping[str, str]) -> "Suggestion":
        def number(name: str, least: int, most: int) -> int | None:
            return {str(n): n for n in range(least, most + 1)}.get(parameters.get(name, ""))

        format = parameters.get("format", "")
        return cls(
            format=format if format in PLAYABLE else _USUAL_FORMAT,
            rounds=number("rounds", 1, MOST_ROUNDS),
            table_size=number("size", SMALLEST_TABLE, LARGEST_TABLE),
            ties=parameters.get("ties"),
            points=parameters.get("points", ""),
            players=unpack(parameters.get("players", "")),
            draw=number("draw", 1, MOST_DRAWS),
        )
