"""The words for each fault that the quality gate can find in a file."""

from datetime import date

import polars as pl

from ladder import remedies
from ladder.messages import Message
from ladder.wording import listing, row_list
from pipelines.quality.flaws import Flaw
from pipelines.quality.limits import EARLIEST, MOST_ROUNDS
from pipelines.readers.reading import Fault

_MISSING: dict[str, tuple[str, str, str]] = {
    Flaw.NO_EVENT: ("the event's name", "an event column", "event"),
    Flaw.NO_DATE: ("the date", "a date column", "date"),
    Flaw.NO_ROUNDS: ("the number of rounds", "a rounds column", "rounds"),
}
# No one row of the event is the wrong one.
_OF_THE_EVENT = (Flaw.ROUND_COUNTS, Flaw.MIXED_DETAILS)
_FILE_NAME = (
    ' A file name like "2026-03-14 Spring Open 5 rounds.csv" gives the name, date and rounds.'
)


def faults_in(
    source: str, rows: pl.DataFrame, flaw: str, failing: pl.DataFrame, today: date
) -> list[Fault]:
    """One for each event with this flaw, naming the file, the rows and the remedy."""
    if flaw in _OF_THE_EVENT:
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

    if flaw in _MISSING:
        what, column, detail = _MISSING[flaw]
        return Message(
            f"{what} is missing. ", remedies.give_detail(detail, f"Fill it in under {column}, or")
        )
    events, players = values("event", '"'), values("player", '"')
    future = (failing["date"] > today).any()
    words: dict[str, str] = {
        Flaw.NO_PLACE: "the place is missing. Fill it in.",
        Flaw.NO_PLAYER: "the player's name is missing. Fill it in, or delete the row.",
        Flaw.DATE: f"the date {values('date')} is "
        + (f"in the future (today is {today})" if future else f"before {EARLIEST.year}")
        + ". Correct it.",
        Flaw.ROUNDS: f"{values('rounds')} is not a possible number of rounds. "
        f"Use 1 to {MOST_ROUNDS}.",
        Flaw.PLACE: f"place {values('place')} is not possible. Number the field from 1.",
        Flaw.LISTED_TWICE: f"{players} is listed twice. "
        "If these are two people, add a club or id column.",
        Flaw.ROUND_COUNTS: f"{events} has more than one number of rounds ({values('rounds')}). "
        "Give every row of an event the same one.",
    }
    return words.get(flaw, f"{flaw}. Correct it.")
