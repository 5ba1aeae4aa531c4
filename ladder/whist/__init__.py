"""Schedules for games of two against two in which partners change, such as Whist and Euchre."""

from ladder.whist.openings import full_rounds
from ladder.whist.schedule import MOST_PLAYERS, Balance, whist_schedule

__all__ = ["MOST_PLAYERS", "Balance", "full_rounds", "whist_schedule"]
