"""The figures that a study gives for each format."""

from dataclasses import dataclass

import numpy as np

from ladder.simulation.study import Study
from ladder.simulation.tally import Runner, Tally, one_by_one, split, total
from ladder.tournament.arrays import Floats
from ladder.tournament.plan import Plan

# A difference of fewer standard errors than this is a tie.
NOISE = 2.0


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    loss: float
    loss_se: float
    best_wins: float
    best_top4: float
    seed_bias: float  # Places above the middle that seed 1 averages among equal players.
    seed_bias_se: float
    finishes: Floats  # [true rank, place]: each row adds up to 1.

    @property
    def name(self) -> str:
        return self.plan.format.name


@dataclass(frozen=True)
class StudyResult:
    study: Study
    outcomes: dict[str, Outcome]  # In the study's order.
    _covariance: Floats  # Of the mean losses.

    @property
    def ranked(self) -> list[Outcome]:
        return sorted(self.outcomes.values(), key=lambda outcome: outcome.loss)

    def difference(self, name: str, other: str) -> tuple[float, float]:
        """How much more one format loses than another, and the standard error of that.

        Both played the same games, so this is sharper than their own errors suggest.
        """
        a, b = (list(self.outcomes).index(key) for key in (name, other))
        variance = self._covariance[a, a] + self._covariance[b, b] - 2 * self._covariance[a, b]
        return self.outcomes[name].loss - self.outcomes[other].loss, max(variance, 0) ** 0.5

    def tied(self, name: str, other: str) -> bool:
        gap, error = self.difference(name, other)
        return bool(abs(gap) <= NOISE * error + 1e-9)


def simulate(study: Study, runner: Runner = one_by_one, *, with_bias: bool = True) -> StudyResult:
    """Play the study. Its seed bias is NaN unless `with_bias`."""
    return result_of(study, total(runner(split(study, with_bias))))


def result_of(study: Study, tally: Tally) -> StudyResult:
    runs, equals = tally.runs, tally.runs_among_equals or np.nan
    loss = tally.loss / runs
    covariance = (tally.loss_products / runs - np.outer(loss, loss)) / (runs - 1)
    bias, bias_squared = tally.seed_gain.T / equals
    outcomes = (
        Outcome(
            plan=plan,
            loss=float(loss[row]),
            loss_se=float(max(covariance[row, row], 0) ** 0.5),
            best_wins=float(tally.best_wins[row] / runs),
            best_top4=float(tally.best_top4[row] / runs),
            seed_bias=float(bias[row]),
            seed_bias_se=float(((bias_squared[row] - bias[row] ** 2) / (equals - 1)) ** 0.5),
            finishes=tally.finishes[row] / runs,
        )
        for row, plan in enumerate(study.plans)
    )
    return StudyResult(study, {outcome.name: outcome for outcome in outcomes}, covariance)
