"""Storing the files that passed their checks."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from ladder.errors import Refusal
from ladder.wording import listing
from pipelines.intake.comparer import Comparer
from pipelines.intake.comparison import Comparison, NeedsReplace, describe
from pipelines.intake.originals import keep_original
from pipelines.intake.stored_events import StoredEvents
from pipelines.intake.submission import Submission, accepted
from pipelines.league import League
from pipelines.warehouse import open_warehouse
from pipelines.warehouse.changes import NewChange
from pipelines.warehouse.id_key import id_key
from pipelines.warehouse.store import Warehouse

_DIFFERENCES_IN_THE_LOG = 4


@dataclass(frozen=True)
class Terms:
    """What the person who loads some files allows."""

    replace: bool = False
    keep_copies: bool = False
    doubts_wait: bool = False  # nobody is there to see a doubt, so a doubtful file is not stored


def compare_files(
    warehouse: Warehouse, files: Sequence[Submission], terms: Terms
) -> list[Submission]:
    """Compare each with the league and the files before it. Gives those with rows to store."""
    if not files:
        return []
    arriving = [file.rows for file in files]
    named = [file.replaces for file in files if file.replaces]
    comparer = Comparer(arriving, StoredEvents.near(warehouse, pl.concat(arriving), named))
    to_store = []
    for number, file in enumerate(files):
        allowed = terms.replace or file.replaces is not None
        try:
            found = file.comparison = comparer.compare(
                number, replaces=file.replaces, replace=terms.replace, keep_copies=terms.keep_copies
            )
        except Refusal as refusal:
            file.refusal = refusal
            continue
        if found.changed and not (terms.replace or (allowed and not found.probable)):
            file.refusal = NeedsReplace(file.name, found)
        elif found.rows.height and not (terms.doubts_wait and file.doubts):
            comparer.take(found)
            to_store.append(file)
    return to_store


def store_files(
    league: League, files: Sequence[Submission], terms: Terms, *, remember_columns: bool
) -> None:
    """One transaction, with a change for each file. A second attempt skips those that are done."""
    for file in accepted(files):
        if not file.stored and file.changed_on_disk:
            file.refusal = Refusal(f"{file.name} changed while it was being read. Try again.")
    if not (pending := [file for file in accepted(files) if not file.stored]):
        return
    with open_warehouse(league, write=True) as warehouse:
        warehouse.keep_id_key(id_key(league, warehouse))
        if not (to_store := compare_files(warehouse, pending, terms)):
            return
        loads = [_load(league, file) for file in to_store]
        with warehouse.transaction():
            for file, change in zip(to_store, warehouse.add_loads(loads), strict=True):
                if remember_columns and file.reading and file.reading.header_key:
                    warehouse.add_column_choice(
                        change, file.reading.header_key, file.reading.columns
                    )
    for file in to_store:
        assert file.comparison is not None
        file.stored = True
        file.rows = file.comparison.rows = file.rows.clear()  # A long history frees gigabytes.


def _load(league: League, file: Submission) -> tuple[NewChange, pl.DataFrame]:
    found = file.comparison
    assert found is not None
    if file.edit:
        return NewChange("edit", _edit_summary(found), author=file.author), found.rows
    parts = [f"Replaced {describe(found.changed)}"] if found.changed else []
    parts += [f"Added {describe(found.new)}"] if found.new else []
    original = keep_original(league, file.name, file.content())
    summary = f"{'. '.join(parts)} from {original}{', mended by hand' if file.mended else ''}"
    kind = "replace" if found.changed else "ingest"
    return NewChange(kind, summary, original=original, author=file.author), found.rows


def _edit_summary(found: Comparison) -> str:
    assert found.differences is not None
    title, *lines = found.differences.in_full()
    return f"Edited {title} {listing(map(str.strip, lines), _DIFFERENCES_IN_THE_LOG)}"
