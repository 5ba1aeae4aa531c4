"""Schedules for games of two against two in which partners change, such as Whist and Euchre."""
