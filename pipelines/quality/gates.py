"""The gate that standings pass before they are stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import polars as pl

from ladder.events import COLUMNS, EARLIEST
from ladder.identity.keys import plain_key
from ladder.identity.placeholders import is_placeholder
from pipelines.league.run_log import Checks
from pipelines.quality.flaws import SAME_THROUGHOUT
from pipelines.quality.refusals import faults_in
from pipelines.readers.reading import Fault

# In pandas, a column of numbers with a gap in it holds floats, which are exact to 53 bits.
_TO_FIT_A_FLOAT = 2**11


@dataclass(frozen=True)
class Verdict:
    faults: list[list[Fault]]  # for each file, everything that keeps it from being stored
    checks: Checks


def check_standings(names: Sequence[str], batch: pl.DataFrame, today: date) -> Verdict:
    """`batch` has the rows of all the named files, with the number of each row's `file`.

    A validation costs nearly the same for 30 rows as for 100,000, so they go in as one.
    """
    from pipelines.quality.validator import failing_rows  # Only standings need it.

    outcomes = failing_rows(_for_the_suite(batch, today), today)
    failures: dict[str, set[int]] = {}
    for flaw, positions in outcomes:
        if positions is not None:  # With none listed, the column fails as a whole.
            failures.setdefault(flaw, set()).update(map(int, positions or range(batch.height)))
    faults: list[list[Fault]] = [[] for _ in names]
    for flaw, failing in failures.items():
        for (number,), rows in batch[sorted(failing)].group_by("file"):
            whole = batch.filter(file=number)
            faults[number] += faults_in(names[number], whole, flaw, rows, today)
    unmet = {flaw: len(failing) for flaw, failing in failures.items()}
    return Verdict(faults, Checks(batch.height, len(outcomes), unmet))


def _for_the_suite(batch: pl.DataFrame, today: date) -> pl.DataFrame:
    """GX compares whole columns at once only if they hold 64-bit floats or nanoseconds."""
    rows = batch.with_columns(
        pl.when(pl.col(name).str.contains(r"\S")).then(name)
        for name, column in COLUMNS.items()
        if column.needed and column.dtype == pl.String
    ).with_columns(pl.struct("file", "event_id").hash().alias("of"))
    names = _by_distinct(batch["player"], _name_keys)
    clubs = _by_distinct(batch["club"].fill_null(""), lambda clubs: plain_key(clubs).hash())
    person = pl.struct("of", "external_id", name=names, club=clubs).hash() // _TO_FIT_A_FLOAT
    details = [column.name for column in SAME_THROUGHOUT]
    teams = pl.col("team").drop_nulls().n_unique()
    events = rows.group_by("of").agg(
        pl.col(details).drop_nulls().first().name.prefix("event_"),
        players=pl.max_horizontal(pl.len(), pl.max("field_size")),  # listed or not
        entrants=pl.when(teams > 0).then(teams).otherwise(pl.len()),
        has_team=teams > 0,
    )
    rows = rows.with_columns(person=pl.when(names.is_not_null()).then(person))
    rows = rows.join(events, on="of", maintain_order="left")
    # Rows that lack their event are refused for that, and must not be compared with each other.
    in_an_event = pl.col("event").is_not_null() & pl.col("date").is_not_null()
    rows = rows.select(
        *(name for name, column in COLUMNS.items() if column.kind != "ours"),
        *("person", "players", "entrants"),
        *(pl.when(in_an_event).then(f"event_{name}") for name in details),
        has_team=pl.when("has_team").then(pl.col("team").is_not_null().cast(pl.Int8)),
    )
    day = timedelta(days=1)
    return rows.with_columns(
        pl.col("date").clip(EARLIEST - day, today + day).cast(pl.Datetime("ns")),
        pl.selectors.numeric().cast(pl.Float64),
        # Categories are small, but pandas cannot compare those of two columns.
        pl.col(pl.String)
        .exclude(*details, "^event_.*$")
        .cast(pl.Categorical(pl.Categories.random())),
    )


def _by_distinct(texts: pl.Series, convert: Callable[[pl.Series], pl.Series]) -> pl.Series:
    distinct = texts.drop_nulls().unique()
    converted = convert(distinct)
    return texts.hash().replace_strict(
        distinct.hash(), converted, default=None, return_dtype=converted.dtype
    )


def _name_keys(names: pl.Series) -> pl.Series:
    """A blank or a placeholder, such as "Unknown", has none, as it may stand in several rows."""
    keys = plain_key(names)
    return keys.hash().set(is_placeholder(names) | (keys == ""), None)
