"""Organizers' files, read as they come: bytes, then a grid of text, then standings."""

from datetime import date
from pathlib import Path

import polars as pl

from ladder.errors import Refusal
from pipelines.readers.reading import ROLES, STANDINGS, Ambiguous, Reading, ReadOptions
from pipelines.tables import unguard

__all__ = [
    "ROLES",
    "STANDINGS",
    "Ambiguous",
    "ReadOptions",
    "Reading",
    "parse_date",
    "read_entry_list",
    "read_standings",
    "read_table",
]


def parse_date(text: str, order: str = "ask") -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refusal(f'"{text}" is not a date. Write it like 2026-03-14.') from None


def read_table(path: Path, required, optional=(), *, numbers=(), name=None) -> pl.DataFrame:
    table = pl.read_csv(path, infer_schema=False).rename(str.lower)
    if missing := [c for c in required if c not in table.columns]:
        raise Refusal(f"{name or path.name} has no {missing[0]} column.")
    table = table.select(unguard(pl.col(c)) for c in (*required, *optional) if c in table.columns)
    table = table.with_columns(pl.col(c).cast(pl.Float64) for c in numbers if c in table.columns)
    return table.with_row_index("row", 2).cast({"row": pl.Int32})


def read_entry_list(path: Path, *, name=None) -> pl.DataFrame:
    lines = path.read_text().splitlines()
    if lines and "player" in lines[0].lower().split(","):
        table = read_table(
            path, ["player"], ["rating", "faction", "region", "club"], numbers=["rating"]
        )
    else:
        table = pl.DataFrame({"player": lines}).with_row_index("row", 1).cast({"row": pl.Int32})
    return (
        table if "rating" in table.columns else table.with_columns(rating=pl.lit(None, pl.Float64))
    )


def read_standings(
    path: Path, options: ReadOptions = ReadOptions(), *, name: str | None = None
) -> Reading:
    table = read_table(
        path,
        ["place", "player"],
        ["event", "date", "rounds", "region", "faction", "club"],
        name=name,
    )
    given = {key: getattr(options, key) for key in ("event", "date", "rounds", "region")}
    table = table.with_columns(
        pl.lit(v).cast(pl.String).alias(k) for k, v in given.items() if v is not None
    )
    table = table.with_columns(
        pl.lit(None, pl.String).alias(c) for c in STANDINGS if c not in table.columns
    )
    table = table.with_columns(
        pl.col("date").str.to_date("%Y-%m-%d"),
        pl.col("place").cast(pl.Int32).rank("min").over("event", "date"),
        typed_name="player",
    )
    return Reading(name or path.name, table.select(*STANDINGS).cast(STANDINGS))
