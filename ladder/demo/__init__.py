"""A generated league, for trying things out. Everyone in it is invented."""

from ladder.demo.history import generate_history

__all__ = ["generate_history"]
