"""Finding the tables on a sheet: each is a header, the rows under it and the lines above it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import polars as pl

from pipelines.readers.numerals import number_of, place_of
from pipelines.readers.reading import ReadOptions
from pipelines.readers.sheet import Line, Sheet, lines_of, matching
from pipelines.readers.vocabulary import NAME_KINDS, PLACE_KINDS, SCORE_KINDS, kind_of, word_key

# How far down a header is looked for, and how many rows are used to judge a column.
TOP_ROWS = 200
_SAMPLE = 500
_RESULT_KINDS = {*PLACE_KINDS, *SCORE_KINDS}
_WHO_KINDS = {*NAME_KINDS, "team", "partner"}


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
        cells = self.column(index).drop_nulls().head(_SAMPLE).to_list()
        return [cell for cell in cells if cell != self.heading.cells[index]]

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


def tables_on(sheet: Sheet, options: ReadOptions) -> list[Table]:
    top = lines_of(sheet.cells.head(TOP_ROWS))
    at = _named_header(top, options)
    if at is None:
        at = _known_header(top)
    if at is not None:
        return list(_split(sheet, top, at))
    at = next((n for n, line in enumerate(top) if _is_result(line)), None)
    if at is None:
        return []
    before = top[at - 1]
    if at and len(before.filled) >= max(2, len(top[at].filled) - 1) and not _numbers(before):
        return [Table(sheet, before, sheet.cells.slice(at), top[: at - 1])]
    return [headerless(sheet, at, top[:at])]


def headerless(sheet: Sheet, start: int = 0, above: Sequence[Line] = ()) -> Table:
    return Table(sheet, Line(0, [""] * (sheet.cells.width - 1)), sheet.cells.slice(start), above)


def _named_header(top: list[Line], options: ReadOptions) -> int | None:
    wanted = {word_key(label) for label in options.columns.values() if len(label) > 1}
    for at, line in enumerate(top):
        if len(line.filled) > 1 and not _numbers(line):
            if options.remembered and header_key(line.cells) in options.remembered:
                return at
            if wanted and wanted <= set(map(word_key, line.filled)):
                return None if any(map(_is_header, top[at:])) else at
    return None


def _known_header(top: list[Line]) -> int | None:
    first = next((at for at, line in enumerate(top) if _is_header(line)), None)
    if first is not None:
        return first
    scores = [_likeness(line) for line in top]
    if not scores or max(scores) < 2:
        return None
    return scores.index(max(scores))


def _is_header(line: Line) -> bool:
    """Whether a line names both who played and how they did."""
    kinds = set(map(kind_of, line.filled))
    return bool(kinds & _WHO_KINDS and kinds & _RESULT_KINDS) and not _has_values(line)


def _has_values(line: Line) -> bool:
    """ "Players, 14" is a detail. A crosstable's header counts 1, 2, 3 or names its rounds so."""
    numbers = _numbers(line)
    return (
        bool(numbers)
        and (len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)))
        and len(numbers) * 3 > len(line.filled)
    )


def _likeness(line: Line) -> int:
    kinds = [kind for cell in line.filled if (kind := kind_of(cell))]
    if _has_values(line) or any(cell.endswith(":") for cell in line.filled[:1]):
        return 0
    return len(kinds) + 1 if set(kinds) & (_WHO_KINDS | _RESULT_KINDS) else 0


def _numbers(line: Line) -> list[float]:
    numbers = (number_of(cell) for cell in line.filled if cell[0].isdigit())
    return [number for number in numbers if number is not None]


def _is_result(line: Line) -> bool:
    cells = line.filled
    return (
        len(cells) > 1
        and cells[0][:1] != "#" * 2
        and place_of(cells[0]) is not None
        and any(place_of(cell) is None and number_of(cell) is None for cell in cells)
    )


def _split(sheet: Sheet, top: list[Line], at: int) -> Iterator[Table]:
    """A different header lower down starts another table. The same one is a page break."""
    heading, above, number = top[at], top[:at], 1
    below = top[at + 1 : at + 2]
    if below and below[0].cells != heading.cells and _continues(below[0]):
        # Two rows of headings: the lower one is nearer to the truth.
        pairs = zip_longest(heading.cells, below[0].cells, fillvalue="")
        heading = Line(below[0].row, [_joined(upper, lower) for upper, lower in pairs])
    body = sheet.cells.slice(at + 1 + (heading is not top[at]))
    for line in _wordy_lines(body):
        if header_key(line.cells) == header_key(heading.cells) and _same_columns(line, heading):
            continue
        if _is_header(line) or {"first_of", "partner"} <= set(map(kind_of, line.filled)):
            rows = body.filter(pl.col("row") < line.row)
            yield Table(sheet, heading, rows, above, number)
            heading, number = line, number + 1
            body = body.filter(pl.col("row") > line.row)
    yield Table(sheet, heading, body, above, number)


def _continues(line: Line) -> bool:
    known = [cell for cell in line.filled if kind_of(cell)]
    return len(known) > 1 and len(known) * 2 > len(line.filled) and not _numbers(line)


def _joined(upper: str, lower: str) -> str:
    if upper and lower and kind_of(f"{upper} {lower}"):
        return f"{upper} {lower}"
    return lower if kind_of(lower) or not upper else upper


def _same_columns(one: Line, other: Line) -> bool:
    return [bool(cell) for cell in one.cells] == [bool(cell) for cell in other.cells]


def _wordy_lines(body: pl.DataFrame) -> list[Line]:
    """Rows in which no cell is a number."""
    for name in body.columns[1:]:
        if body.height:
            body = body.filter(~matching(body[name], r"^[\d.,-]+$"))
    return lines_of(body.head(5000))
