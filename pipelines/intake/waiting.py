"""`waiting/`: files that are not published until a person has looked at them.

Number 7 is `7.json`, with its file in `7/`. The entry stays once it is settled, so that a sender
can see what became of it, and so that no number is used twice.
"""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from pydantic import TypeAdapter

from ladder import remedies
from ladder.errors import Refusal
from pipelines.intake.uploads import Upload
from pipelines.league import League
from pipelines.league.files import locked, write_atomically
from pipelines.league.stored_messages import from_stored, to_stored
from pipelines.readers import ReadOptions

WAITING_VERSION = 1


class Outcome(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    REPLACED = "replaced"
    DISMISSED = "dismissed"


@dataclass(frozen=True)
class WaitingFile:
    source: str  # the file's name
    reason: str
    options: ReadOptions = field(default_factory=ReadOptions)
    author: str | None = None  # who sent it, for the log
    sender: str | None = None  # the id by which they find it again
    replaces: str | None = None  # the id of the stored event that it is said to correct
    resembles: tuple[str, ...] = ()  # the ids of those that `reason` says it may repeat
    doubtful: bool = True  # else it waits only because its sender may not publish
    number: int = 0
    arrived: datetime = field(default_factory=lambda: datetime.now(UTC))
    outcome: Outcome = Outcome.WAITING
    event_ids: tuple[str, ...] = ()  # the events that it came to be stored as


_AS_JSON = TypeAdapter(WaitingFile)


def hold(league: League, upload: Upload, reason: str, **about: object) -> WaitingFile:
    """Keep a file for a maintainer. `about` gives other fields of `WaitingFile`.

    The same file, sent again while it waits, keeps its number.
    """
    entry = WaitingFile(upload.name, reason, **about)  # type: ignore[arg-type]
    with locked(league.root):
        for other in files_that_wait(league):
            alike = replace(entry, number=other.number, arrived=other.arrived, reason=other.reason)
            if alike == other and _content(league, other) == upload.content:
                return other
        taken = [int(path.stem) for path in _entries(league)]
        entry = replace(entry, number=max(taken, default=0) + 1)
        write_atomically(_file(league, entry), upload.content)
        _write(league, entry)
    return entry


def all_files(league: League) -> list[WaitingFile]:
    """Settled ones too, oldest first. It takes no lock."""
    return [_read(path) for path in _entries(league)]


def files_that_wait(league: League) -> list[WaitingFile]:
    return [entry for entry in all_files(league) if entry.outcome == Outcome.WAITING]


def waiting_file(league: League, number: int) -> WaitingFile:
    """The file of this number, if it still waits."""
    entry = next((entry for entry in all_files(league) if entry.number == number), None)
    if entry is None:
        raise Refusal(f"No waiting file has the number {number}. ", remedies.SEE_WAITING)
    if entry.outcome != Outcome.WAITING:
        raise Refusal(f"{entry.source} was {entry.outcome} already. Nothing was changed.")
    return entry


def upload_of(league: League, entry: WaitingFile) -> Upload:
    content = _content(league, entry)
    if content is None:
        raise Refusal(f"{_file(league, entry)} is missing. Dismiss it, and ask for it again.")
    return Upload(entry.source, content)


def restate(league: League, entry: WaitingFile) -> None:
    """Keep a change to an entry, such as a new reason."""
    with locked(league.root):
        _write(league, entry)


def settle(
    league: League, entry: WaitingFile, outcome: Outcome, event_ids: Sequence[str] = ()
) -> None:
    """A dismissed file stays where it is. One that was loaded is in `originals/`."""
    with locked(league.root):
        _write(league, replace(entry, outcome=outcome, event_ids=tuple(event_ids)))
        if outcome != Outcome.DISMISSED:
            shutil.rmtree(_file(league, entry).parent, ignore_errors=True)


def _entries(league: League) -> list[Path]:
    paths = league.waiting.glob("*.json")
    return sorted((path for path in paths if path.stem.isdecimal()), key=lambda p: int(p.stem))


def _file(league: League, entry: WaitingFile) -> Path:
    return league.waiting / str(entry.number) / Path(entry.source).name


def _content(league: League, entry: WaitingFile) -> bytes | None:
    path = _file(league, entry)
    return path.read_bytes() if path.is_file() else None


def _write(league: League, entry: WaitingFile) -> None:
    fields = _AS_JSON.dump_python(entry, mode="json", exclude={"reason", "number"})
    fields |= {"format_version": WAITING_VERSION, "reason": to_stored(entry.reason)}
    text = json.dumps(fields, ensure_ascii=False, indent=1)
    write_atomically(league.waiting / f"{entry.number}.json", text)


def _read(path: Path) -> WaitingFile:
    number = int(path.stem)
    try:
        fields = json.loads(path.read_bytes())
        entry = _AS_JSON.validate_python(fields | {"reason": "", "number": number})
        return replace(entry, reason=from_stored(fields["reason"]))
    except (OSError, ValueError, KeyError, TypeError):
        # The file itself may well be whole, and must not be lost from sight.
        names = sorted(file.name for file in path.with_suffix("").glob("[!.]*"))
        outcome = Outcome.WAITING if names else Outcome.DISMISSED
        reason = f"Why it waits is not known, as {path.name} is damaged."
        return WaitingFile(names[0] if names else path.name, reason, number=number, outcome=outcome)
