"""What an event has one of, beside its name, date and rounds: its region or its tier, say."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import polars as pl

from ladder import remedies
from ladder.events import COLUMNS
from ladder.identity.keys import plain_key
from ladder.wording import quote
from pipelines.readers.findings import Findings
from pipelines.readers.layout.columns import Columns
from pipelines.readers.results.players import labels, number_reader
from pipelines.readers.roles import DETAILS, NEEDED_DETAILS
from pipelines.readers.sheet import coded, each, per_value
from pipelines.readers.words.numerals import number_of, round_count

# With fewer rows than this against the rest, a second value is a slip and not a player's own.
_SLIP_SHARE = 0.2


class _Number(NamedTuple):
    read: Callable[[str], float | None]
    dtype: Any
    called: str
    advice: str


def _weight(text: str) -> float | None:
    number = number_of(text.strip("xX× "))
    if number is None or number < 0:
        return None
    return number / 100 if text.endswith("%") else number


def _field_size(text: str) -> int | None:
    number = round_count(text)
    return number if number and number > 0 else None


_FACTS = [name for name in DETAILS if name in COLUMNS and name not in NEEDED_DETAILS]
_NUMBERS = {
    name: _Number(number_reader(COLUMNS[name]), COLUMNS[name].dtype, "a number", "Mend it, or")
    for name in _FACTS
    if COLUMNS[name].dtype.is_numeric()
} | {
    "weight": _Number(_weight, pl.Float64, "a weight", "Write a number from 0 up, or"),
    "field_size": _Number(
        _field_size, pl.Int32, "a field size", "Write a whole number from 1 up, or"
    ),
}


def with_event_facts(
    rows: pl.DataFrame, cells: Mapping[str, pl.Series], columns: Columns, findings: Findings
) -> pl.DataFrame:
    """Adds those that the file has."""
    for detail in _FACTS:
        if detail not in cells:
            continue
        texts = _one_per_event(rows, detail, labels(cells[detail]), columns, findings)
        if texts is None:
            continue
        values = texts
        if number := _NUMBERS.get(detail):
            values = each(texts, number.read, number.dtype)
            findings.faults_by_cell(
                rows.select("row", cell=texts).filter(values.is_null() & texts.is_not_null()),
                f"is not {number.called}.",
                remedies.give_detail(detail, number.advice),
            )
        rows = rows.with_columns(values.alias(detail))
    return rows


def one_fact(detail: str, cell: pl.Series, findings: Findings) -> str | float | None:
    """The value of a single cell."""
    text: str | None = labels(cell).item()
    if text is None or not (number := _NUMBERS.get(detail)):
        return text
    if (value := number.read(text)) is None:
        remedy = remedies.give_detail(detail, number.advice)
        raise findings.refusal(f"{quote(text)} is not {number.called}.", remedy)
    return value


def _one_per_event(
    rows: pl.DataFrame, detail: str, texts: pl.Series, columns: Columns, findings: Findings
) -> pl.Series | None:
    """None if the column is about the players, as their home or the tier of their army is."""
    key = per_value(texts, lambda values: _keys(values, detail))
    frame = rows.select("row", "event_no", cell=texts, key=key)
    known = frame.drop_nulls()
    if (known.group_by("event_no").agg(pl.col("key").n_unique())["key"] > 1).any():
        others = known.filter(pl.col("key") != pl.col("key").mode().min().over("event_no"))
        if detail == "region" or others.height > _SLIP_SHARE * known.height:
            findings.note(
                f"{quote(columns.label(detail))} differs within an event, so it was taken to be "
                "about the players and not used.",
                remedy=remedies.give_detail(detail, "For the event's own,"),
            )
            columns.found.pop(detail, None)
            return None
        problem = f"under {quote(columns.label(detail))} differs from the rest of its event."
        findings.faults_by_cell(others, problem, "Write the same on every row.")
    return frame.select(pl.col("cell").drop_nulls().first().over("event_no")).to_series()


def _keys(values: pl.Series, detail: str) -> pl.Series:
    if number := _NUMBERS.get(detail):
        return pl.Series(
            [text and str(number.read(text) or text) for text in values], dtype=pl.String
        )
    return coded(plain_key(values)).to_physical()
