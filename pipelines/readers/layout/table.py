"""A header, the rows under it and the lines above it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from pipelines.readers.sheet import Line, Sheet
from pipelines.readers.words.vocabulary import kind_of, word_key

# How many cells are used to judge a column.
_SAMPLE = 500


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    # All cells are empty if the table has no header.
    heading: Line
    body: pl.DataFrame
    above: Sequence[Line]
    number: int = 1

    @property
    def name(self) -> str:
        later = f"table {self.number}" if self.number > 1 else ""
        return f"{self.sheet.name} {later}".strip() or "table 1"

    @cached_property
    def header(self) -> tuple[str, ...]:
        """A distinct label for each column."""
        cells = [" ".join(cell.split()) for cell in self.heading.cells]
        labels = []
        for index, cell in enumerate(cells):
            letter = f"column {column_letter(index)}"
            labels.append(
                f"{cell} ({letter})" if cell and cell in cells[:index] else cell or letter
            )
        return tuple(labels)

    @cached_property
    def kinds(self) -> tuple[str | None, ...]:
        return tuple(map(kind_of, self.heading.cells))

    @cached_property
    def filled(self) -> list[int]:
        return [index for index in range(len(self.header)) if self.column(index).count()]

    def column(self, index: int) -> pl.Series:
        return self.body[str(index)]

    def of_kind(self, *kinds: str | None) -> list[int]:
        """Columns that are not empty, in the order of `kinds`."""
        return [index for kind in kinds for index in self.filled if self.kinds[index] == kind]

    def sample(self, index: int) -> list[str]:
        if index not in self._samples:
            column = self.column(index)
            cells = (column.drop_nulls() if column.has_nulls() else column).head(_SAMPLE).to_list()
            self._samples[index] = [cell for cell in cells if cell != self.heading.cells[index]]
        return self._samples[index]

    @cached_property
    def _samples(self) -> dict[int, list[str]]:
        return {}

    def labels(self, columns: Sequence[int]) -> list[str]:
        return [self.header[index] for index in columns]

    def find(self, label: str) -> int | None:
        """The column with this header, or else with this letter or number."""
        if label in self.header:
            return self.header.index(label)
        letters = [column_letter(index) for index in range(len(self.header))]
        numbers = [str(index + 1) for index in range(len(self.header))]
        for labels in (self.header, letters, [f"column {x}" for x in letters], numbers):
            if word_key(label) in (keys := list(map(word_key, labels))):
                return keys.index(word_key(label))
        return None


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def header_key(cells: Sequence[str]) -> str:
    """The same for files with the same header. Leagues store it, so it must not change."""
    keys = [word_key(cell) for cell in cells if cell]
    return hashlib.sha256(json.dumps(keys).encode()).hexdigest()[:16] if keys else ""


def headerless(sheet: Sheet, start: int = 0, above: Sequence[Line] = ()) -> Table:
    return Table(sheet, Line(0, [""] * (sheet.cells.width - 1)), sheet.cells.slice(start), above)
