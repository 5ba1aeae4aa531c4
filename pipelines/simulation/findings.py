"""A finished study as plain data, for printing, publishing and showing."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

import numpy as np
import polars as pl
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from ladder.simulation.fields import Field
from ladder.simulation.outcomes import Outcome, StudyResult
from ladder.tournament.arrays import Floats
from ladder.wording import count

_Matrix = Annotated[
    Floats,
    PlainValidator(lambda rows: np.asarray(rows, float)),
    PlainSerializer(lambda shares: shares.round(6).tolist()),
]
_NOT_IN_TABLE = {"description", "finishes", "ties", "points"}


class FormatFindings(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: str
    loss: float
    loss_se: float
    best_wins: float
    best_top4: float
    seed1_place: float | None
    seed1_place_se: float | None
    tied_with: str | None  # The best format above this one that it cannot be told from.
    needs_computer: bool
    description: str
    finishes: _Matrix
    # What an event needs, to be played as it was simulated.
    ties: str | None = None
    points: tuple[float, ...] | None = None


class Findings(BaseModel):
    model_config = ConfigDict(frozen=True)

    field: Field
    table_size: int
    rounds: int
    runs: int
    seed: int
    advice: tuple[str, ...]
    recommended: str
    formats: tuple[FormatFindings, ...]  # Lowest loss first.

    @classmethod
    def of(cls, result: StudyResult, recommended: str, advice: Sequence[str]) -> "Findings":
        study = result.study
        return cls(
            field=study.field,
            table_size=study.table_size,
            rounds=study.rounds,
            runs=study.runs,
            seed=study.seed,
            advice=tuple(advice),
            recommended=recommended,
            formats=tuple(_format_findings(result, outcome) for outcome in result.ranked),
        )

    @property
    def event(self) -> str:
        rounds = count(self.rounds, "round")
        return f"{self.field.players} players, {rounds}, tables of {self.table_size}"

    @property
    def method(self) -> str:
        field = self.field
        return (
            f"{count(self.runs, 'simulated tournament')} for each format, with "
            f"{field.description}; spread {field.spread:g}, seed noise {field.seed_noise:g}."
        )

    def of_format(self, name: str) -> FormatFindings:
        return next(row for row in self.formats if row.format == name)

    def table(self) -> pl.DataFrame:
        rows = [row.model_dump(exclude=_NOT_IN_TABLE) for row in self.formats]
        return pl.DataFrame(rows, schema_overrides={"tied_with": pl.String})

    def matrix(self) -> pl.DataFrame:
        """For each format and true rank, the share of tournaments finished in each place."""
        places = [str(place + 1) for place in range(self.field.players)]
        return pl.concat(
            pl.DataFrame(row.finishes, places, orient="row")
            .with_row_index("true_rank", 1)
            .select(pl.lit(row.format).alias("format"), pl.all())
            for row in self.formats
        )

    def heat(self, name: str, most_cells: int = 32) -> pl.DataFrame:
        """One format's matrix as cells to draw. Large fields are grouped into runs of places."""
        finishes = self.of_format(name).finishes
        players = len(finishes)
        edges = [*range(0, players, -(-players // most_cells)), players]
        return pl.DataFrame(
            [
                (top + 1, bottom, first + 1, last, finishes[top:bottom, first:last].sum(1).mean())
                for top, bottom in pairwise(edges)
                for first, last in pairwise(edges)
            ],
            ["rank_from", "rank_to", "place_from", "place_to", "share"],
            orient="row",
        )


def _format_findings(result: StudyResult, outcome: Outcome) -> FormatFindings:
    above = [other.name for other in result.ranked]
    above = above[: above.index(outcome.name)]
    middle, measured = (result.study.field.players + 1) / 2, not np.isnan(outcome.seed_bias)
    return FormatFindings(
        format=outcome.name,
        loss=outcome.loss,
        loss_se=outcome.loss_se,
        best_wins=outcome.best_wins,
        best_top4=outcome.best_top4,
        seed1_place=middle - outcome.seed_bias if measured else None,
        seed1_place_se=outcome.seed_bias_se if measured else None,
        tied_with=next((name for name in above if result.tied(outcome.name, name)), None),
        needs_computer=outcome.plan.needs_computer,
        description=outcome.plan.format.description,
        finishes=outcome.finishes,
        ties=outcome.plan.format.ties,
        points=outcome.plan.format.points,
    )
