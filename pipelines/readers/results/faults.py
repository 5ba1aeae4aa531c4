"""One refusal for every fault in a file's rows, with the rows as far as they could be read."""

from dataclasses import replace

import polars as pl

from ladder.errors import Refusal
from ladder.messages import Message
from ladder.wording import count, quote, row_list
from pipelines.readers.findings import Findings
from pipelines.readers.reading import Fault, Faulty, Reading

# A message longer than this is of a file that was not understood at all.
_MOST_LISTED = 1_000


def event_labels(rows: pl.DataFrame) -> dict[int, str]:
    """'"Cup" on 2026-03-14' by `event_no`, or nothing if the file holds one event."""
    events = rows.group_by("event_no").agg(pl.col("event", "date").drop_nulls().first()).rows()
    return {
        number: f"{quote(name) if name else 'the event'}{f' on {day}' if day else ''}"
        if len(events) > 1
        else ""
        for number, name, day in events
    }


def without_bad_cells(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    for cell in {flaw.cell for flaw in findings.flaws if flaw.cell}:
        columns = ["player", "typed_name"] if cell == "player" else [cell]
        rows = rows.with_columns(
            pl.when(~findings.at_fault(cell)).then(pl.col(columns)).name.keep()
        )
    return rows


def of_sound_events(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    if not findings.flaws:
        return rows
    spoilt = findings.event_of.filter(findings.at_fault())["event_no"]
    return rows.filter(~pl.col("event_no").is_in(spoilt.implode()))


def refusal_of(
    reading: Reading, sound: pl.DataFrame, labels: dict[int, str], findings: Findings
) -> Refusal:
    if len(labels) == 1 and (whole := next((f for f in findings.flaws if f.of_event), None)):
        return findings.refusal(whole.problem, whole.remedies)
    event_of = dict(findings.event_of.filter(findings.at_fault()).iter_rows())
    faults = []
    for flaw in findings.flaws:
        by_event: dict[int, list[int]] = {}
        for row in flaw.rows:
            by_event.setdefault(event_of[row], []).append(row)
        for event, rows in by_event.items():
            where = ", ".join(filter(None, (findings.source, labels.get(event), row_list(rows))))
            message = Message(f"{where}: {flaw.problem}\n", flaw.remedies)
            faults.append(Fault(tuple(sorted(set(rows))), message))
    faults.sort(key=lambda fault: fault.rows)
    lines = [fault.message for fault in faults[:_MOST_LISTED]]
    if len(faults) > len(lines):
        lines.append(f"And {count(len(faults) - len(lines), 'more fault')}.")
    return Faulty(Message.of_lines(lines), tuple(faults), reading, replace(reading, rows=sound))
