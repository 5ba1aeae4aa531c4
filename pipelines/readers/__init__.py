"""Organizers' files, read as they come: a sheet is interpreted, and an export is typed."""

from pipelines.readers.reading import ReadOptions
from pipelines.readers.standings import read_standings

__all__ = ["ReadOptions", "read_standings"]
