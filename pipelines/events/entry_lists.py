"""Who is playing, from a file or from typed lines."""

import tempfile
from pathlib import Path

from ladder.errors import Refusal
from ladder.live import Entry
from ladder.live.entries import TELL_APART, listed_twice
from ladder.wording import row_list
from pipelines.readers import read_entry_list

DETAILS = ("faction", "club", "id")


def read_entries(path: Path, name: str | None = None) -> list[Entry]:
    """The list in its own order. Scores are entered by name, so no two may share one."""
    listed = read_entry_list(path, name=name)
    if twice := listed_twice(listed["player"].to_list()):
        faults = [
            f"{name or path.name}, {row_list(listed['row'].gather(rows))}: "
            f'"{listed["player"][rows[0]]}" is listed twice.'
            for rows in twice
        ]
        raise Refusal("\n".join([*faults[:10], TELL_APART]))
    return [
        Entry(
            name=row["player"],
            rating=row["rating"],
            details={column: row[column] for column in DETAILS if row.get(column)},
        )
        for row in listed.iter_rows(named=True)
    ]


def entries_from(content: bytes, name: str) -> list[Entry]:
    """An uploaded or typed list. `name` is only shown, and never becomes a path."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "entries"
        path.write_bytes(content)
        return read_entries(path, name)
