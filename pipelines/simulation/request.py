"""From an organizer's question to a study. The command, the page and the night all ask this way."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from ladder.errors import Refusal
from ladder.simulation.fields import Field
from ladder.simulation.study import Study, formats_that_fit
from ladder.tournament.formats import Format, Ties

USUAL_TABLE, USUAL_ROUNDS = 4, 4


@dataclass(frozen=True)
class Request:
    """Whatever is left as None takes its usual value."""

    field: Field
    rounds: int | None = None
    table_size: int | None = None
    formats: tuple[Format, ...] = ()
    spread: float | None = None
    seed_noise: float | None = None
    points: tuple[float, ...] | None = None
    ties: Ties | None = None
    runs: int | None = None
    seed: int = 0

    def study(self, work: float) -> Study:
        """The study asked for. Unless runs were given, it takes about `work` seconds at most."""
        field = replace(self.field, **_given(spread=self.spread, seed_noise=self.seed_noise))
        size = self.table_size
        if size is None:
            size = implied_table_size(self.formats, self.points) or USUAL_TABLE
        rounds = USUAL_ROUNDS if self.rounds is None else self.rounds
        if self.points and len(self.points) != size:
            raise Refusal(
                f"The points table has {len(self.points)} places, but tables seat {size}. "
                "Give one number for each seat."
            )
        formats = self.formats or formats_that_fit(field.players, size, rounds)
        adjusted = tuple(dict.fromkeys(self._adjusted(format) for format in formats))
        study = Study(field, adjusted, size, rounds, seed=self.seed, **_given(runs=self.runs))
        return study.sized_for(work) if self.runs is None else study

    def _adjusted(self, format: Format) -> Format:
        try:
            return format.changed(**_given(points=self.points, ties=self.ties))
        except ValidationError as error:
            problem = error.errors()[0]["msg"].removeprefix("Value error, ").removeprefix("Input ")
            raise Refusal(f"The points {problem}.") from None


def implied_table_size(formats: tuple[Format, ...], points: tuple[float, ...] | None) -> int | None:
    """The size that a points table or one of the formats calls for."""
    implied = [len(points or ()), *(f.table_size or len(f.points or ()) for f in formats)]
    return next(filter(None, implied), None)


def parse_points(text: str) -> tuple[float, ...]:
    try:
        points = tuple(float(part) for part in text.replace(",", " ").replace("/", " ").split())
    except ValueError:
        points = ()
    if len(points) < 2:
        raise Refusal("The points table should be one number for each place, like 10,7,4,1.")
    return points


def _given(**settings: Any) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}
