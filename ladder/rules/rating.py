"""Settings for the rating models, the ranking and the season race."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Self

from pydantic import Field, field_validator, model_validator

from ladder.rules.section import Section

# Far beyond any sensible setting, and small enough that no rating or date can overflow.
_HUGE = 1_000_000
_CENTURY_DAYS = 36_500


def _refuse_repeats(values: Iterable[object], what: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise ValueError(f"gives {what} {value} twice; keep one of them")
        seen.add(value)


class SizeTier(Section):
    """Events with at least this many players get this multiplier."""

    players: int = Field(ge=2, le=_HUGE)
    multiplier: float = Field(gt=0, le=_HUGE)


class ClassicRules(Section):
    """The classic ladder: delta = k * (actual - expected) * size * length * acceleration."""

    start: float = Field(
        1000, ge=-_HUGE, le=_HUGE, description="A newcomer's rating, in both models."
    )
    scale: float = Field(
        500,
        ge=1,
        le=_HUGE,
        description="A player this far above the field should beat ten in eleven.",
    )
    k: float = Field(100, gt=0, le=_HUGE, description="Points at stake before the multipliers.")
    acceleration: float = Field(1.5, gt=0, le=_HUGE, description="Multiplies every change.")
    sizes: tuple[SizeTier, ...] = Field(
        (
            SizeTier(players=12, multiplier=0.5),
            SizeTier(players=24, multiplier=1.0),
            SizeTier(players=32, multiplier=1.25),
        ),
        min_length=1,
        description="The size multiplier, for events of at least so many players. An event below "
        "the smallest size is not rated, in either model.",
    )
    full_rounds: int = Field(
        5, ge=1, le=_HUGE, description="Events with this many rounds count in full."
    )
    short_multiplier: float = Field(
        0.6, gt=0, le=_HUGE, description="The multiplier for fewer rounds."
    )
    half_life_days: float = Field(
        0,
        ge=0,
        le=_CENTURY_DAYS,
        description="Depreciation: every gain and loss halves in this many days. 0 turns it off.",
    )

    @field_validator("sizes")
    @classmethod
    def _one_multiplier_per_size(cls, sizes: tuple[SizeTier, ...]) -> tuple[SizeTier, ...]:
        _refuse_repeats((size.players for size in sizes), "players =")
        return tuple(sorted(sizes, key=lambda size: size.players))

    @property
    def smallest_event(self) -> int:
        """The fewest players that a rated event can have."""
        return min(size.players for size in self.sizes)


class SkillRules(Section):
    """The skill model, a second opinion built for prediction. Every setting is in rating points."""

    spread: float = Field(
        160, ge=1, le=_HUGE, description="The uncertainty of a newcomer's rating."
    )
    luck: float = Field(
        196,
        ge=1,
        le=_HUGE,
        description="How far one event's showing typically is from the player's skill.",
    )
    drift: float = Field(
        80, ge=0, le=_HUGE, description="How far a player's skill typically moves in a year."
    )
    practice: float = Field(
        32,
        ge=0,
        le=_HUGE,
        description="What a first event teaches. The second teaches half, the third a third.",
    )
    newcomer_groups: float = Field(
        88,
        ge=0,
        le=_HUGE,
        description="How far the newcomers at one event, as a group, typically are from average. "
        "The larger this is, the more a field is judged by its known players.",
    )


class RankingRules(Section):
    """Who is ranked, and how they are marked."""

    active_days: int = Field(
        720,
        ge=0,
        le=10 * _CENTURY_DAYS,
        description="Players leave the ranking this long after their last rated event.",
    )
    provisional_events: int = Field(
        3,
        ge=0,
        le=_HUGE,
        description="A rating from fewer rated events than this is provisional.",
    )
    tiers: tuple[float, ...] = Field(
        (1200, 1300, 1400), description="Ratings that mark sustained success."
    )
    margin_events: int = Field(
        5,
        ge=2,
        le=_HUGE,
        description="A classic rating has its own margin of error from this many rated events.",
    )

    @field_validator("tiers")
    @classmethod
    def _distinct_tiers(cls, tiers: tuple[float, ...]) -> tuple[float, ...]:
        _refuse_repeats((f"{tier:.15g}" for tier in tiers), "the tier")
        return tuple(sorted(tiers))


class FactionRules(Section):
    """Allowing for strong and weak factions. `ladder backtest --rules` shows whether it helps."""

    adjust: bool = Field(
        False, description="Expect more from players of factions that have been doing well."
    )
    prior_results: float = Field(
        100,
        ge=1,
        le=_HUGE,
        description="A faction needs this many results before half of its record is believed.",
    )
    half_life_days: float = Field(
        365,
        ge=0,
        le=_CENTURY_DAYS,
        description="A faction's results count half after this many days. 0 never forgets.",
    )


class SeasonTier(Section):
    """An event with at least this many players and rounds is worth this many points."""

    players: int = Field(ge=0, le=_HUGE)
    rounds: int = Field(ge=0, le=_HUGE)
    points: float = Field(gt=0, le=_HUGE)


class Season(Section):
    """A season from its first day to its last, both included."""

    name: str = Field(min_length=1)
    start: date
    end: date

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.end < self.start:
            raise ValueError(f'"{self.name}" ends on {self.end}, before its start on {self.start}')
        return self


class SeasonRules(Section):
    """The season race: points = worth * (players - place + 1) / players."""

    starts: str = Field(
        "01-01", description='The month and day on which each season starts, such as "09-01".'
    )
    dates: tuple[Season, ...] = Field(
        (),
        description="Seasons with dates of their own, in place of yearly ones: "
        '[{name = "Spring 2026", start = 2026-01-10, end = 2026-06-30}].',
    )
    best_results: int = Field(3, ge=1, le=1000, description="How many of a player's results count.")
    qualifying_places: int = Field(
        16, ge=0, le=_HUGE, description="This many places qualify; 0 draws no line."
    )
    worth: tuple[SeasonTier, ...] = Field(
        (
            SeasonTier(players=32, rounds=5, points=100),
            SeasonTier(players=24, rounds=5, points=80),
            SeasonTier(players=0, rounds=3, points=50),
        ),
        min_length=1,
        description="A rated event is worth the most points whose players and rounds it reaches.",
    )

    @field_validator("starts")
    @classmethod
    def _a_day_of_every_year(cls, starts: str) -> str:
        try:
            return datetime.strptime(f"2001-{starts}", "%Y-%m-%d").strftime("%m-%d")
        except ValueError:
            raise ValueError('is not a month and day of every year, such as "09-01"') from None

    @field_validator("dates")
    @classmethod
    def _distinct_names(cls, seasons: tuple[Season, ...]) -> tuple[Season, ...]:
        _refuse_repeats((season.name.casefold() for season in seasons), "the name")
        return seasons

    @field_validator("worth")
    @classmethod
    def _one_worth_per_kind(cls, worth: tuple[SeasonTier, ...]) -> tuple[SeasonTier, ...]:
        _refuse_repeats((f"{t.players}, rounds = {t.rounds}" for t in worth), "players =")
        return worth


class RatingRules(Section):
    """Every section that decides a rating, a rank or season points."""

    classic: ClassicRules = ClassicRules()
    skill: SkillRules = SkillRules()
    ranking: RankingRules = RankingRules()
    factions: FactionRules = FactionRules()
    season: SeasonRules = SeasonRules()
