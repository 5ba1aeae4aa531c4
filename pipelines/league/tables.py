"""Tables as CSV and JSON, in which users' text stays text."""

import codecs

import polars as pl
import polars.selectors as cs

# Text that a spreadsheet would run. Apostrophes in front count too, so that guarding is reversible.
_FORMULA = r"'*\s*[=+\-@\t\r]"


def to_csv(table: pl.DataFrame) -> bytes:
    """UTF-8 CSV at full precision, with an apostrophe before anything that reads as a formula."""
    text = (cs.string() | cs.categorical() | cs.enum()).cast(pl.String)
    guarded = table.with_columns(text.str.replace(f"^({_FORMULA})", "'${1}"))
    guarded = guarded.rename(dict(zip(table.columns, _guarded(table.columns), strict=True)))
    return guarded.write_csv().encode()


def to_spreadsheet(table: pl.DataFrame) -> bytes:
    """For a person. Without the mark, Excel takes UTF-8 for a code page and garbles accents."""
    return codecs.BOM_UTF8 + to_csv(table)


def unguard(text: pl.Expr) -> pl.Expr:
    """Take off the apostrophe that `to_csv` adds."""
    return text.str.replace(f"^'({_FORMULA})", "${1}")


def to_json(table: pl.DataFrame) -> bytes:
    """A UTF-8 JSON array with one object per row, and ISO dates."""
    return table.write_json().encode() + b"\n"


def _guarded(headers: list[str]) -> list[str]:
    return pl.Series(headers, dtype=pl.String).str.replace(f"^({_FORMULA})", "'${1}").to_list()
