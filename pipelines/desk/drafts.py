"""An upload on its way in: what the maintainer says about it, what it would do, and doing it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import polars as pl

from ladder.errors import Refusal
from ladder.identity.decisions import Decision, to_json
from ladder.identity.directory import Ruling
from pipelines import launch
from pipelines.intake import waiting
from pipelines.intake.comparison import NeedsReplace
from pipelines.intake.file_reading import read_files
from pipelines.intake.grid import Grid
from pipelines.intake.inbox import dismiss_rejected
from pipelines.intake.plain_files import standings_csv
from pipelines.intake.submission import Submission, accepted
from pipelines.intake.uploads import Upload
from pipelines.intake.validation import complete_files, faulty_events, validate_files
from pipelines.intake.waiting import WaitingFile
from pipelines.league import League
from pipelines.league.files import locked
from pipelines.readers import ReadOptions
from pipelines.steps.name_review import Answer, ruling_on
from pipelines.steps.names import directory_of
from pipelines.steps.preview import Preview, preview
from pipelines.steps.report import Report
from pipelines.steps.run_kind import INGEST
from pipelines.steps.update import Update, refuse_if_changed_since
from pipelines.steps.waiting import leave_for_approval, settle_as_loaded
from pipelines.warehouse import open_warehouse

NEEDED = ("event", "date", "rounds")
_MOST_ROWS_IN_A_GRID = 5000


@dataclass(frozen=True)
class Draft:
    upload: Upload
    options: ReadOptions = field(default_factory=ReadOptions)
    keep_copies: bool = False
    rejected_as: str | None = None  # its name among the rejected files, if it came from there
    waiting: WaitingFile | None = None  # its entry, if it is a file that waits
    replaces: str | None = None  # the id of the stored event that it corrects
    good_events_only: bool = False
    grid: Grid | None = None  # its rows, if they were mended by hand

    @classmethod
    def of_waiting(cls, league: League, number: int) -> "Draft":
        entry = waiting.waiting_file(league, number)
        upload = waiting.upload_of(league, entry)
        return cls(upload, entry.options, waiting=entry, replaces=entry.replaces)

    def saying(self, **details: Any) -> "Draft":
        """With a detail of the event, such as its date, that overrides the file's."""
        return replace(self, options=replace(self.options, **details))

    def choosing(self, role: str, choice: str | None) -> "Draft":
        """With a sheet, division, date order or column chosen, or with None left to the reader."""
        return replace(self, options=self.options.choosing(role, choice), grid=None)


@dataclass(frozen=True)
class ReadDraft:
    """How a draft reads, and whether it passes the checks."""

    draft: Draft
    file: Submission

    @property
    def missing(self) -> list[str]:
        """The details that neither the file nor the maintainer has given."""
        return [name for name in NEEDED if self.file.reading and not self.values(name)]

    def agreed(self, detail: str) -> Any:
        """The value that every row has for a detail, if there is one."""
        values = self.values(detail)
        return values[0] if len(values) == 1 and not self.file.rows[detail].has_nulls() else None

    def values(self, detail: str) -> list[Any]:
        """The different values that were read for a detail, such as the event's name."""
        return self.file.rows[detail].drop_nulls().unique().to_list() if self.file.reading else []

    @property
    def grid(self) -> Grid | None:
        """Its rows, to be mended: of a history with faults, just the events that have them."""
        file = self.file
        if self.draft.grid or file.reading is None:
            return self.draft.grid
        history = file.left_out is not None or file.rows["event_id"].n_unique() > 1
        rows = file.rows if file.left_out is None else file.left_out
        if history and file.faults and file.left_out is None:
            rows = rows.filter(faulty_events(file))
        return Grid.of(rows, history=history) if 0 < rows.height <= _MOST_ROWS_IN_A_GRID else None

    @property
    def has_good_events(self) -> bool:
        """Whether it is a history of which a part can be loaded, and a part cannot."""
        file = self.file
        if file.left_out is not None or not file.faults:
            return file.left_out is not None
        return not file.rows.select(faulty_events(file).all()).item()


@dataclass(frozen=True)
class Appraisal(ReadDraft):
    """What publishing a draft would do, with any replacement allowed."""

    preview: Preview
    questions: pl.DataFrame  # as they stood before any was answered
    ruling: Ruling | None = None  # what the answers come to

    @property
    def differences(self) -> list[str]:
        return self.file.comparison.all_differences() if self.file.comparison else []

    @property
    def replaces(self) -> bool:
        return self.file.comparison is not None and bool(self.file.comparison.changed)


def examine(league: League, draft: Draft) -> Appraisal:
    found = _preview(league, draft, _submission(league, draft))
    return Appraisal(draft, found.files[0], found, found.questions)


def examine_alone(league: League, draft: Draft) -> ReadDraft:
    """For somebody who is not a maintainer: it shows no stored result, and so no hidden name."""
    file = _submission(league, draft)
    complete_files(league, [file], from_stored=False)
    validate_files(league, [file])
    return ReadDraft(draft, file)


def with_answers(league: League, appraisal: Appraisal, answers: Sequence[Answer]) -> Appraisal:
    """What `examine` found, given these answers. Refuses answers that cannot all be true."""
    if not answers:
        return appraisal
    ruling = ruling_on(directory_of(appraisal.preview.after), answers)
    found = _preview(league, appraisal.draft, appraisal.file.again(), ruling.decisions)
    return replace(appraisal, preview=found, ruling=ruling)


def publish(league: League, appraisal: Appraisal, *, replace_stored: bool = False) -> Report:
    """Load the file with its answers, unless it would now do other than what was shown."""
    draft, ruling, file = appraisal.draft, appraisal.ruling, appraisal.file
    if file.refusal:
        raise file.refusal
    if file.comparison and appraisal.replaces and not replace_stored:
        raise NeedsReplace(file.name, file.comparison)
    with locked(league.root):
        refuse_if_changed_since(league, appraisal.preview.after.revision)
        if draft.waiting:
            waiting.waiting_file(league, draft.waiting.number)  # Somebody may have dismissed it.
        # Stored first, the answers go out with the file: a hidden player's new spelling is
        # never published, even for a moment.
        if ruling and ruling.decisions:
            with (
                open_warehouse(league, write=True) as warehouse,
                warehouse.change("review", ruling.summary) as change,
            ):
                warehouse.add_decisions(change, [to_json(each) for each in ruling.decisions])
        update = Update(
            league,
            INGEST,
            [file.again()],
            draft.options,
            replace=appraisal.replaces,
            keep_copies=draft.keep_copies,
            foreseen=appraisal.preview.after,
        )
        report = launch.load(update)
        if refusal := report.files[0].refusal:
            raise refusal
        if draft.rejected_as:
            dismiss_rejected(league, draft.rejected_as)
        if draft.waiting:
            settle_as_loaded(league, draft.waiting, report.files[0])
    if ruling and ruling.decisions:
        report.notes.append(f"{ruling.summary}.")
    return report


def send_in(league: League, draft: Draft, *, author: str, sender: str | None) -> WaitingFile:
    """Leave a draft for a maintainer to publish. The entry's reason is for maintainers only."""
    read = examine_alone(league, draft).file
    if read.refusal:
        raise read.refusal
    upload, options = draft.upload, draft.options
    if draft.grid:
        upload = Upload.of_file(f"{Path(upload.name).stem} - mended.csv", standings_csv(read.rows))
        options = ReadOptions()
    return leave_for_approval(
        league, upload, options, replaces=draft.replaces, author=author, sender=sender
    )


def _submission(league: League, draft: Draft) -> Submission:
    """The draft as read, and as mended by hand."""
    author = draft.waiting.author if draft.waiting else None
    file = Submission(draft.upload, draft.replaces, author, draft.good_events_only)
    read_files(league, [file], draft.options)
    if draft.grid and accepted([file]):
        file.rows, file.mended = draft.grid.applied_to(file.rows), True
        # The reader cannot look again, so its fault stands until one of its rows is changed.
        touched = draft.grid.touched_rows
        file.faults = [fault for fault in file.faults if touched.isdisjoint(fault.rows)]
        file.unsound_rows = frozenset()
        if file.rows.is_empty():
            file.refusal = Refusal("No rows are left. Add one, or discard the file.")
    return file


def _preview(
    league: League, draft: Draft, file: Submission, decisions: Sequence[Decision] = ()
) -> Preview:
    keep_copies = draft.keep_copies
    return preview(
        league, [file], draft.options, replace=True, keep_copies=keep_copies, decisions=decisions
    )
