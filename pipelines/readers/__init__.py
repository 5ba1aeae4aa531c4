"""Organizers' files, read as they come: bytes, then a grid of text, then standings."""

from pipelines.readers.reading import ReadOptions
from pipelines.readers.standings import read_standings

__all__ = ["ReadOptions", "read_standings"]
