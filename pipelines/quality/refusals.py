"""The words for each fault that the quality gate can find in a file."""

from datetime import date

import polars as pl

from ladder import remedies
from ladder.events import COLUMNS, EARLIEST, MOST_ROUNDS
from ladder.messages import Message
from ladder.wording import listing, row_list
from pipelines.quality.flaws import SAME_THROUGHOUT, Flaw, impossible, missing, mixed
from pipelines.readers.reading import Fault

_MISSING = {missing(it): it.name for it in COLUMNS.values() if it.needed and it.kind == "detail"}
# No one row of the event is the wrong one.
_MIXED = {mixed(column): column for column in SAME_THROUGHOUT}
_FILE_NAME = (
    ' A file name like "2026-03-14 Spring Open 5 rounds.csv" gives the name, date and rounds.'
)


def faults_in(
    source: str, rows: pl.DataFrame, flaw: str, failing: pl.DataFrame, today: date
) -> list[Fault]:
    """One for each event with this flaw, naming the file, the rows and the remedy."""
    if flaw in _MIXED:
        failing = rows.join(failing, on="event_id", how="semi", maintain_order="left")
    if failing.height == rows.height > 2:
        hint = _FILE_NAME if flaw in _MISSING else ""
        message = Message(f"{source}, every row: ", _describe(flaw, failing, today), hint)
        return [Fault(tuple(failing["row"]), message)]
    is_history = rows["event_id"].n_unique() > 1
    faults = []
    for own in failing.partition_by("event_id", maintain_order=True):
        event, day = own.select("event", "date").row(0)
        within = f' ("{event}"{f" on {day}" if day else ""})' if is_history and event else ""
        where = f"{source}, {row_list(own['row'])}{within}: "
        faults.append(Fault(tuple(own["row"]), Message(where, _describe(flaw, own, today))))
    return faults


def _describe(flaw: str, failing: pl.DataFrame, today: date) -> str:
    def values(column: str, quote: str = "") -> str:
        distinct = failing[column].drop_nulls().unique(maintain_order=True)
        return listing((f"{quote}{value}{quote}" for value in distinct), limit=len(distinct))

    if detail := _MISSING.get(flaw):
        lead = f"Fill it in under {'an' if detail[0] in 'aeiou' else 'a'} {detail} column, or"
        return Message(f"{flaw}. ", remedies.give_detail(detail, lead))
    events, players = values("event", '"'), values("player", '"')
    if column := _MIXED.get(flaw):
        return (
            f"{events} has more than one {column.described} ({values(column.name)}). "
            "Give every row of an event the same one."
        )
    future = (failing["date"] > today).any()
    words: dict[str, str] = {
        missing(COLUMNS["place"]): f"{flaw}. Fill it in.",
        missing(COLUMNS["player"]): f"{flaw}. Fill it in, or delete the row.",
        Flaw.DATE: f"the date {values('date')} is "
        + (f"in the future (today is {today})" if future else f"before {EARLIEST.year}")
        + ". Correct it.",
        impossible(COLUMNS["rounds"]): f"{values('rounds')} is not a possible number of rounds. "
        f"Use 1 to {MOST_ROUNDS}.",
        impossible(COLUMNS["place"]): f"place {values('place')} is not possible. "
        "Number the field from 1.",
        Flaw.LISTED_TWICE: f"{players} is listed twice. "
        "If these are two people, add a club or id column.",
    }
    return words.get(flaw, f"{flaw}. Correct it.")
