"""What a person needs in order to judge a reading: its layout, and the lines behind its results."""

import hashlib
import json
from collections.abc import Sequence

import polars as pl

from pipelines.readers.layout.columns import Columns, is_wordy
from pipelines.readers.layout.table import Table
from pipelines.readers.sheet import lines_of
from pipelines.readers.words.vocabulary import word_key

_SHOWN_AT_EACH_END = 3
_DECIDING = ("place", "cut", "player", "given", "surname")


def layout_key(*features: object) -> str:
    """Leagues store it. It is a digest, since a crosstable's header may hold names."""
    return hashlib.sha256(json.dumps(features).encode()).hexdigest()[:16]


def table_key(columns: Columns, guesses: Sequence[str]) -> str:
    """An event with more rounds, or a crosstable with more players, has the same layout."""
    table = columns.table
    if table.heading.filled:
        shape = [
            word_key(cell)
            for cell, kind in zip(table.heading.cells, table.kinds, strict=True)
            if cell and kind != "round_result" and not cell.isdecimal()
        ]
    else:
        shape = ["words" if is_wordy(table, index) else "numbers" for index in table.filled]
    roles = (*_DECIDING, "points", "record") if columns.get("place") is None else _DECIDING
    used = [word_key(columns.label(role)) for role in roles]
    return layout_key(table.sheet.kind, shape, used, [word_key(guess) for guess in guesses])


def rows_at_ends(rows: pl.DataFrame) -> list[int]:
    numbers = rows["row"]
    return [*numbers.head(_SHOWN_AT_EACH_END), *numbers.tail(_SHOWN_AT_EACH_END)]


def own_lines(table: Table, rows: pl.DataFrame) -> dict[int, str]:
    return dict(_texts(table, pl.col("row").is_in(rows_at_ends(rows))))


def left_out(table: Table, rows: pl.DataFrame) -> tuple[tuple[int, str], ...]:
    if rows.height == table.body.height and not rows["team"].count():
        return ()
    return tuple(_texts(table, ~pl.col("row").is_in(rows["row"].implode())))


def _texts(table: Table, wanted: pl.Expr) -> list[tuple[int, str]]:
    return [(line.row, table.sheet.text_of(line)) for line in lines_of(table.body.filter(wanted))]
