"""How a player's name was typed before somebody mended it, in the grid or by an edit."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import polars as pl
from rapidfuzz.fuzz import token_sort_ratio

from ladder.errors import Refusal
from ladder.identity.keys import folded, search_key
from ladder.identity.placeholders import is_placeholder
from pipelines.league import League
from pipelines.readers.sheet import Sheet
from pipelines.steps.erasure.documents import sheets_in
from pipelines.warehouse import open_warehouse

# Out of 100. An edit to a name that is less alike gave the result to another person.
_LEAST_LIKENESS = 70


def mended_names(league: League, results: pl.DataFrame) -> list[str]:
    """What earlier versions and the originals call the player of these rows of the standings."""
    with open_warehouse(league) as warehouse:
        originals = {change.number: change.original for change in warehouse.changes()}
        versions = warehouse.versions().join(results, on="event_id", how="semi")
        stored = warehouse.standings_of(versions, "change")
    today = results.select("event_id", "entry", today="player")
    stored = stored.join(today, on=["event_id", "entry"], how="left", maintain_order="left")
    pairs = stored.drop_nulls("today").select("player", "today").unique(maintain_order=True)
    alike = map(token_sort_ratio, folded(pairs["player"]), folded(pairs["today"]))
    names = [
        it for it, score in zip(pairs["player"], alike, strict=True) if score >= _LEAST_LIKENESS
    ]
    stored = stored.with_columns(
        theirs=pl.col("today").is_not_null() & pl.col("player").is_in(names)
    )
    for (change,), rows in stored.group_by("change", maintain_order=True):
        if (original := originals[change]) and rows["theirs"].any():
            with suppress(OSError, Refusal):
                for sheet in sheets_in((league.originals / original).read_bytes()):
                    names += _names_in_their_rows(sheet, rows)
    found = pl.Series(sorted(set(names)), dtype=pl.String)
    return found.filter(~is_placeholder(found)).to_list()


def _names_in_their_rows(sheet: Sheet, stored: pl.DataFrame) -> list[str]:
    """Where their name was changed as it was loaded, the column that has most of the others'."""
    known = stored.select("row", "theirs", "typed_name").drop_nulls()
    cells = known.join(sheet.cells.with_columns(pl.exclude("row").cast(pl.String)), on="row")
    keys = search_key(cells["typed_name"])
    for names in _columns_of_names(cells.drop(known.columns)):
        as_stored = search_key(names.fill_null("")) == keys
        if 2 * as_stored.sum() > known.height:
            return names.filter(cells["theirs"] & ~as_stored).drop_nulls().to_list()
    return []


def _columns_of_names(cells: pl.DataFrame) -> Iterator[pl.Series]:
    yield from cells
    yield from (given + " " + surname for given, surname in pairwise(cells))
