"""From rows as read to rows that may be stored."""

from collections.abc import Sequence

import polars as pl

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from pipelines.intake.comparer import numbered_files
from pipelines.intake.details import assuming_rounds, keeping_details
from pipelines.intake.event_ids import title_ids, unused_id
from pipelines.intake.submission import Submission, accepted
from pipelines.league import League
from pipelines.league.folder import today
from pipelines.quality.gates import standings_faults
from pipelines.warehouse import open_warehouse
from pipelines.warehouse.columns import STORED, as_stored
from pipelines.warehouse.store import Warehouse


def complete_files(
    league: League, files: Sequence[Submission], *, from_stored: bool = True
) -> None:
    """Give rows the stored columns, the id of the event that they are of, and its known details."""
    if not (read := accepted(files)):
        return
    rows = numbered_files([file.rows for file in read])
    rows = as_stored(rows).with_columns(rows["file"])
    named = {number: file.replaces for number, file in enumerate(read) if file.replaces}
    with open_warehouse(league) as warehouse:
        rows, stored = _recognised(rows, named, warehouse)
    # What an edit leaves blank is meant to be blank.
    if from_stored and stored.height and not any(file.edit for file in read):
        rows = keeping_details(rows, stored)
    rows = assuming_rounds(rows, league.rules().league.default_rounds).select(*STORED)
    start = 0
    for file in read:
        file.rows, start = rows.slice(start, file.rows.height), start + file.rows.height


def _recognised(
    rows: pl.DataFrame, named: dict[int, str], warehouse: Warehouse
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows with their `event_id`, and the stored rows with those ids."""
    events = warehouse.last_standing_versions().sort(
        "withdrawn", descending=True, maintain_order=True
    )
    stored_ids = dict(zip(title_ids(events), events["event_id"], strict=True))
    titles, taken = title_ids(rows), set(events["event_id"])
    ids = {title: stored_ids.get(title) or unused_id(title, taken) for title in titles.unique()}
    rows = rows.with_columns(event_id=titles.replace_strict(ids, return_dtype=pl.String))
    if named := {file: event_id for file, event_id in named.items() if event_id in taken}:
        corrected = pl.col("file").replace_strict(named, default=None)
        single = pl.col("event_id").n_unique().over("file") == 1
        rows = rows.with_columns(event_id=pl.coalesce(pl.when(single).then(corrected), "event_id"))
    known = events.filter(pl.col("event_id").is_in(rows["event_id"].unique().implode()))
    return rows, warehouse.standings_of(known)


def validate_files(league: League, files: Sequence[Submission]) -> None:
    if not (read := accepted(files)):
        return
    found = standings_faults(
        [(file.name, file.rows) for file in read], today(league.rules()), league
    )
    for file, faults in zip(read, found, strict=True):
        known = {row for fault in file.faults for row in fault.rows}
        faults = [fault for fault in faults if not (known and known.issuperset(fault.rows))]
        if faults or file.faults:
            file.faults = [*file.faults, *faults]
            _refuse_or_leave_out(file)


def faulty_events(file: Submission) -> pl.Expr:
    """True for the rows of each event with a fault, and of any that such a row may belong to."""
    rows = file.unsound_rows.union(*(fault.rows for fault in file.faults))
    faulty = pl.col("row").is_in(list(rows))
    # A row without its event's name or date may be missing from the event above or below it.
    astray = faulty & pl.any_horizontal(pl.col("event", "date").is_null())
    strays = file.rows.filter(astray)
    incomplete = pl.col("event").is_in(strays["event"].implode()) | pl.col("date").is_in(
        strays["date"].implode()
    )
    beside = pl.col("row").is_in(pl.concat([strays["row"] - 1, strays["row"] + 1]).implode())
    nameless: bool = strays.select(
        pl.all_horizontal(pl.col("event", "date").is_null()).any()
    ).item()
    return (faulty | incomplete.fill_null(False) | (beside & nameless)).any().over("event_id")


def _refuse_or_leave_out(file: Submission) -> None:
    faulty = faulty_events(file)
    good = file.rows.filter(~faulty) if all(f.rows for f in file.faults) else file.rows.clear()
    if good.height and file.good_events_only:
        file.left_out, file.rows = file.rows.filter(faulty), good
        return
    offer = [Message(remedies.load_good_events(good["event_id"].n_unique()))] if good.height else []
    lines = [*(fault.message for fault in file.faults), *offer, "Nothing was changed."]
    file.refusal = Refusal(Message.of_lines(lines))
