"""The domain: ratings, identity, tournaments and simulation. No files, clock or network."""

__version__ = "0.2.0"
