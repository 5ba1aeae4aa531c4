"""Ratings: pure functions of the results, the rules and a date."""

from ladder.rating.loop import replay
from ladder.rating.models import MODELS
from ladder.rating.ranking import ladder_on

__all__ = ["MODELS", "ladder_on", "replay"]
