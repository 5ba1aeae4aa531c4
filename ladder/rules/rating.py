"""Settings for the rating models, the ranking and the season race."""

from pydantic import Field

from ladder.rules.section import Section


class SizeTier(Section):
    """Events with at least this many players get this multiplier."""

    players: int = Field(ge=2)
    multiplier: float = Field(gt=0)


class ClassicRules(Section):
    """The classic ladder: delta = k * (actual - expected) * size * length * acceleration."""

    start: float = Field(1000, description="A newcomer's rating.")
    scale: float = Field(
        500, gt=0, description="A player this far above the field should beat ten in eleven."
    )
    k: float = Field(100, gt=0, description="Points at stake before the multipliers.")
    acceleration: float = Field(1.5, gt=0, description="Multiplies every change.")
    sizes: tuple[SizeTier, ...] = Field(
        (
            SizeTier(players=12, multiplier=0.5),
            SizeTier(players=24, multiplier=1.0),
            SizeTier(players=32, multiplier=1.25),
        ),
        min_length=1,
        description="The size multiplier. An event below the smallest size is not rated.",
    )
    full_rounds: int = Field(5, ge=1, description="Events with this many rounds count in full.")
    short_multiplier: float = Field(0.6, gt=0, description="The multiplier for fewer rounds.")


class RankingRules(Section):
    """Who is ranked, and how they are marked."""

    active_days: int = Field(
        720, ge=0, description="Players leave the ranking this long after their last rated event."
    )
    provisional_events: int = Field(
        3, ge=0, description="A rating from fewer rated events than this is provisional."
    )
    tiers: tuple[float, ...] = Field(
        (1200, 1300, 1400), description="Ratings that mark sustained success."
    )


class RatingRules(Section):
    """Every section that decides a rating, a rank or season points."""

    classic: ClassicRules = ClassicRules()
    ranking: RankingRules = RankingRules()
