"""Moved: import `number_of` from `pipelines.readers`."""

from pipelines.readers.words.numerals import number_of

__all__ = ["number_of"]
