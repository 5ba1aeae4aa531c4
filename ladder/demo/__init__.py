"""A generated league, for trying things out. Everyone in it is invented."""
