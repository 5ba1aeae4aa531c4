"""One file on its way into a league."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from ladder.wording import count
from pipelines.intake.comparison import Comparison, NeedsReplace, describe
from pipelines.intake.folders import files_in
from pipelines.intake.inbox import signature
from pipelines.intake.patterns import expanded
from pipelines.intake.uploads import Upload, safe_name
from pipelines.league.file_names import readable
from pipelines.readers.reading import Fault, Reading

_MOST_NOTES = 20


@dataclass
class Submission:
    """Each step fills in its part. A refused file takes no further steps."""

    source: Path | Upload
    replaces: str | None = None  # the id of the event that it corrects, under whatever title
    author: str | None = None  # for the log, if it is not the person who loads it
    good_events_only: bool = False  # of a history with faults
    mended: bool = False  # its rows were changed by hand after it was read
    edit: bool = False  # no file at all, but a stored event's rows as they were edited

    # A platform may send an event as several pages. The first stands for them all.
    all_pages: bytes | None = field(default=None, repr=False)
    first_page: "Submission | None" = None

    reading: Reading | None = None
    faults: list[Fault] = field(default_factory=list)  # those that mending some rows would settle
    unsound_rows: frozenset[int] = frozenset()  # of the events in which the reader found faults
    checked: bool = False
    refusal: Refusal | None = None
    left_out: pl.DataFrame | None = None  # the rows of the events with faults
    comparison: Comparison | None = None
    stored: bool = False
    waits_as: int | None = None  # its number among the files that wait
    afterwards: list[str] = field(default_factory=list)
    signature: tuple[int, int] | None = None  # size and time when it was read

    @property
    def name(self) -> str:
        """As text that can be stored: a name on disk may be in an old Windows encoding."""
        name = readable(self.source.name)
        return name if name == self.source.name else safe_name(name)

    def again(self) -> "Submission":
        """As it was read and checked, to be compared afresh."""
        refusal = None if isinstance(self.refusal, NeedsReplace) else self.refusal
        return replace(self, refusal=refusal, comparison=None, afterwards=[])

    def content(self) -> bytes:
        """A file on disk is read again, so that a long history is not held in memory twice."""
        if self.all_pages is not None:
            return self.all_pages
        return self.source.content if isinstance(self.source, Upload) else self.source.read_bytes()

    @property
    def changed_on_disk(self) -> bool:
        return isinstance(self.source, Path) and signature(self.source) != self.signature

    @property
    def rows(self) -> pl.DataFrame:
        if self.reading is None:
            raise ValueError(f"{self.name} has not been read")
        return self.reading.rows

    @rows.setter
    def rows(self, rows: pl.DataFrame) -> None:
        self.reading = replace(self.reading or Reading(self.name, rows), rows=rows)

    @property
    def event_ids(self) -> list[str]:
        """The ids that its events are, or would be, stored under."""
        if (found := self.comparison) is None:
            return []
        return [event.event_id for event in (*found.new, *found.changed, *found.unchanged)]

    @property
    def doubts(self) -> list[str]:
        """What a person should see before it is published. A file with nothing new has none."""
        found = self.comparison
        if found is None or self.reading is None:
            return []
        # A history that comes again brings the same copies and doubts as it did before.
        if found.unchanged and not (found.new or found.changed):
            return []
        return [*self.reading.doubts, *found.copies, *found.warnings]

    def lines(self) -> list[str]:
        """What happened to it, for the maintainer."""
        if self.first_page:
            return [f"{self.name}: read with {self.first_page.name}, as a page of one event."]
        if self.waits_as is not None:
            return [self.why_it_waits(), Message("  ", remedies.settle_waiting(self.waits_as))]
        if self.refusal:
            return [self.refusal.message, *self.afterwards]
        if self.comparison is None or self.reading is None:
            return [f"{self.name}: not loaded yet."]
        found = self.comparison
        added, replaced = ("added", "replaced") if self.stored else ("would add", "would replace")
        if self.edit:
            replaced = "edited" if self.stored else "would edit"
        parts = [
            f"{verb} {describe(events)}"
            for verb, events in (
                (added, found.new),
                (replaced, found.changed),
                ("unchanged:" if self.edit else "already loaded and unchanged:", found.unchanged),
            )
            if events
        ]
        notes = [*self.reading.doubts, *found.copies, *found.probable, *found.warnings]
        notes += [*self.reading.notes, *found.notes]
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"And {count(len(notes) - _MOST_NOTES, 'more note')}."]
        notes += (
            found.brief_differences() if self.stored and not self.edit else found.all_differences()
        )
        notes += [*(fault.message for fault in self.faults), *self.afterwards]
        heading = "; ".join(parts) or "nothing to store"
        heading = heading[0].upper() + heading[1:] if self.edit else f"{self.name}: {heading}"
        return [f"{heading}.", *(Message("  ", line) for line in notes)]

    def why_it_waits(self) -> str:
        """Its doubts and differences, without the remedies that suit a file in hand."""
        found = self.comparison
        assert found is not None
        lines = [*found.probable, *(Refusal(doubt).problem for doubt in self.doubts)]
        if found.changed and not found.probable:
            lines.insert(0, f"It differs from what is stored for {describe(found.changed)}.")
        if len(lines) > _MOST_NOTES:
            lines[_MOST_NOTES:] = [f"And {count(len(lines) - _MOST_NOTES, 'more doubt')}."]
        heading = f"{self.name}: {'A probable correction. ' if found.probable else ''}"
        return Message(heading, Message.of_lines([*lines, *found.brief_differences()]))


def accepted(files: Iterable[Submission]) -> list[Submission]:
    return [file for file in files if file.refusal is None and file.first_page is None]


def submissions(paths: Iterable[Path | Submission]) -> list[Submission]:
    """One for each file named, and for each file in a folder named."""
    found = []
    for path in paths:
        if isinstance(path, Submission):
            found.append(path)
            continue
        inside = files_in(path) if path.is_dir() else expanded(path)
        found += [Submission(file) for file in inside]
        if not inside:
            found.append(Submission(path, refusal=Refusal(f"{path} has no files in it.")))
    return found
