"""Who plays: true skills, how much luck a game has, and how well the seeding knows them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from statistics import NormalDist
from types import MappingProxyType

import numpy as np

from ladder.errors import Refusal

FEWEST_PLAYERS, MOST_PLAYERS = 4, 512
# Calibrated to the published study's table; see docs/formats.md.
SPREAD, SEED_NOISE, SKILL_SD = 141.4, 350.0, 150.0
_MIDDLE, _LARGEST = 1950.0, 1e9
_STUDY_28 = (
    *(2355, 2155, 2119, 2093, 2071, 2052, 2035, 2019, 2005, 1991, 1978, 1965, 1952, 1939),
    *(1927, 1914, 1902, 1889, 1875, 1861, 1847, 1831, 1814, 1795, 1773, 1747, 1711, 1650),
)


def check_players(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise Refusal(
            f"Cannot simulate {players:,} players. "
            f"Choose from {FEWEST_PLAYERS} to {MOST_PLAYERS} players."
        )


@dataclass(frozen=True)
class Field:
    description: str
    skills: tuple[float, ...]  # Best first.
    spread: float = SPREAD  # The standard deviation of one game's luck.
    seed_noise: float = SEED_NOISE

    def __post_init__(self) -> None:
        check_players(len(self.skills))
        if not all(abs(skill) < _LARGEST for skill in self.skills):
            raise Refusal("Every rating must be an ordinary number, such as 1500.")
        object.__setattr__(self, "skills", tuple(sorted(map(float, self.skills), reverse=True)))
        if self.skills[0] == self.skills[-1]:
            raise Refusal(
                "All the players have the same rating, so there is no true order to find. "
                "Give ratings that differ."
            )
        _check_size("spread", self.spread, SPREAD)
        if not 0 <= self.seed_noise < _LARGEST:
            raise Refusal(f"Seed noise cannot be {self.seed_noise:g}. Use 0 or more, such as 350.")

    @property
    def players(self) -> int:
        return len(self.skills)

    def resized(self, players: int) -> "Field":
        """The same shape of field, from the same best to the same worst, for another count."""
        check_players(players)
        if players == self.players:
            return self
        at = np.linspace(0, self.players - 1, players)
        skills = np.interp(at, np.arange(self.players), self.skills)
        return replace(
            self, description=f"{self.description}, resized to {players}", skills=tuple(skills)
        )


def normal_field(players: int, skill_sd: float = SKILL_SD) -> Field:
    """Skills at evenly spaced quantiles of a bell curve."""
    _check_size("skill SD", skill_sd, SKILL_SD)
    curve = NormalDist(_MIDDLE, skill_sd)
    skills = tuple(curve.inv_cdf(share) for share in _shares(players))
    return Field(f"skills on a bell curve with SD {skill_sd:g}", skills)


def uniform_field(players: int, skill_sd: float = SKILL_SD) -> Field:
    """Skills in equal steps."""
    _check_size("skill SD", skill_sd, SKILL_SD)
    skills = tuple(_MIDDLE + (share - 0.5) * skill_sd * math.sqrt(12) for share in _shares(players))
    return Field(f"skills in equal steps with SD {skill_sd:g}", skills)


def rated_field(description: str, ratings: Iterable[float], players: int | None = None) -> Field:
    """These ratings taken as true skills, or a cross-section of them for another count.

    Seeds from ratings are good but not perfect, so the seed noise is the ratings' own SD.
    """
    skills = np.array(list(ratings), dtype=float)
    if players is not None and players != len(skills):
        skills = np.quantile(skills, _shares(players))
    field = Field(description, tuple(skills))
    return replace(field, seed_noise=float(f"{skills.std():.3g}"))


def _shares(players: int) -> list[float]:
    check_players(players)
    return [(k + 0.5) / players for k in range(players)]


def _check_size(name: str, value: float, example: float) -> None:
    if not 1 / _LARGEST < value < _LARGEST:
        raise Refusal(f"The {name} cannot be {value:g}. Use a number above 0, such as {example:g}.")


PRESETS: Mapping[str, Field] = MappingProxyType(
    {
        "study-28": Field("the study-28 preset", _STUDY_28),
        "study-64": Field("the study-64 preset", tuple(np.linspace(2355, 1650, 64))),
    }
)
