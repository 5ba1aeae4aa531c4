"""Schedules for games of two against two in which partners change, such as Whist and Euchre."""

from ladder.whist.openings import full_rounds
from ladder.whist.schedule import Balance, checked_rounds, whist_schedule

__all__ = ["Balance", "checked_rounds", "full_rounds", "whist_schedule"]
