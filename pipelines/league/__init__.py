"""A league's folder: its settings, locks, atomic writes and run log."""

from pipelines.league.folder import League

__all__ = ["League"]
