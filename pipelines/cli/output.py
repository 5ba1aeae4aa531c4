"""Tables go to standard output and messages to standard error."""

import re
import sys
from collections.abc import Mapping

import polars as pl
import typer

from ladder.messages import for_terminal
from pipelines.league.tables import to_csv, to_json

# Escape sequences in a name must not reach the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_YES_OR_NO = pl.col(pl.Boolean).replace_strict({True: "yes", False: "no"}, return_dtype=pl.String)


def say(message: str) -> None:
    print(_CONTROL.sub("", for_terminal(message)), file=sys.stderr, flush=True)


def tell(answer: str) -> None:
    """Print a command's answer, in whatever characters the terminal has."""
    encoding = sys.stdout.encoding or "utf-8"
    print(
        _CONTROL.sub("", for_terminal(answer)).encode(encoding, "replace").decode(encoding),
        flush=True,
    )


def print_table(
    table: pl.DataFrame,
    as_csv: bool,
    as_json: bool,
    *,
    formats: Mapping[str, str] | None = None,
    limit: int | None = None,
) -> None:
    """Print every row for programs, or up to `limit` rows for people.

    `formats` gives people's format per column, such as "+.0f"; other floats get two decimals.
    """
    if as_csv and as_json:
        raise typer.BadParameter("Choose --csv or --json, not both.")
    if as_csv or as_json:
        sys.stdout.flush()
        sys.stdout.buffer.write(to_csv(table) if as_csv else to_json(table))
        sys.stdout.buffer.flush()
    elif table.height:
        _print_aligned(table.head(limit or table.height), formats or {})
        if limit and table.height > limit:
            say(f"The first {limit:,} of {table.height:,} rows. --csv prints them all.")


def _print_aligned(table: pl.DataFrame, formats: Mapping[str, str]) -> None:
    """One line per row, never cut or wrapped, so that the output can be searched."""
    from rich.cells import cell_len

    columns = []
    for column in table.with_columns(_YES_OR_NO).iter_columns():
        spec = formats.get(column.name, ".2f" if column.dtype.is_float() else "")
        cells = [column.name.replace("_", " ")]
        cells += ["" if v is None else _CONTROL.sub("", format(v, spec)) for v in column]
        width = max(map(cell_len, cells))
        pads = [" " * (width - cell_len(cell)) for cell in cells]
        left, right = (pads, cells) if column.dtype.is_numeric() else (cells, pads)
        columns.append([a + b for a, b in zip(left, right, strict=True)])
    tell("\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True)))
