"""Reading submissions, so that whatever is wrong with one file stops no other."""

import logging
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from polars.exceptions import PanicException

from ladder.errors import Refusal
from pipelines.intake.inbox import signature
from pipelines.intake.read_workers import read_on_all_cores
from pipelines.intake.submission import Submission, accepted
from pipelines.intake.uploads import Upload
from pipelines.league import League
from pipelines.league.progress import counter
from pipelines.readers import ReadOptions, read_standings
from pipelines.readers.exports.pages import PartOfEvent, joined
from pipelines.readers.reading import Faulty, Reading
from pipelines.readers.standings import standings_in
from pipelines.readers.tidy_files import LARGEST_TIDY_BYTES, read_tidy_files
from pipelines.warehouse import open_warehouse

_START_OF_JSON = 64  # bytes


def read_files(league: League, files: Sequence[Submission], options: ReadOptions) -> None:
    """Read those that have not been read yet."""
    if not (unread := [file for file in accepted(files) if file.reading is None]):
        return
    with open_warehouse(league) as warehouse:
        options = replace(options, remembered=warehouse.column_choices())
    if options.date_order == "ask":
        options = replace(options, date_order=league.rules().league.date_order)
    for file in unread:
        if isinstance(file.source, Path):
            file.signature = signature(file.source)
    if len(unread) > 1:
        _read_tidy(unread, options)
    rest = [file for file in unread if file.reading is None]
    jobs = [(file.source, file.name, options) for file in rest if isinstance(file.source, Path)]
    one_more = counter(len(rest), "Read {} of {} files...")
    with closing(read_on_all_cores(jobs)) as readings:
        for file in rest:
            reading = next(readings) if isinstance(file.source, Path) else None
            _take(file, reading or read_one(file.source, file.name, options))
            one_more()
    _join_pages(rest, options)


def _read_tidy(files: Sequence[Submission], options: ReadOptions) -> None:
    small = [
        file for file in files if file.signature and 0 < file.signature[0] <= LARGEST_TIDY_BYTES
    ]
    with suppress(Exception, PanicException):  # Read alone, the file that is to blame is refused.
        readings = read_tidy_files([(file.name, file.content()) for file in small], options)
        for position, reading in readings.items():
            small[position].reading = reading


def with_pages_joined(uploads: Sequence[Upload]) -> list[Upload]:
    """The uploads, with the pages of one event as one file."""
    files = [Submission(upload) for upload in uploads]
    replies = [file for file in files if b"{" in file.content()[:_START_OF_JSON]]
    for file in replies if len(replies) > 1 else []:
        _take(file, read_one(file.source, file.name, ReadOptions()))
    _join_pages(replies, ReadOptions())
    return [Upload(file.name, file.content()) for file in files if file.first_page is None]


def _take(file: Submission, outcome: Reading | Refusal) -> None:
    if isinstance(outcome, Faulty):  # The gate adds its own faults before it is refused.
        file.reading, file.faults = outcome.reading, list(outcome.faults)
        file.unsound_rows = frozenset(file.rows["row"]) - frozenset(outcome.sound.rows["row"])
    elif isinstance(outcome, Refusal):
        file.refusal = outcome
    else:
        file.reading = outcome


def _join_pages(files: Sequence[Submission], options: ReadOptions) -> None:
    """Pages that are each refused as a part of one event are read together, if they are whole."""
    events: dict[str, list[Submission]] = {}
    for file in files:
        if isinstance(file.refusal, PartOfEvent):
            events.setdefault(file.refusal.event_key, []).append(file)
    for first, *others in events.values():
        whole = Upload(first.name, joined([page.content() for page in (first, *others)]))
        if not others or isinstance(outcome := read_one(whole, first.name, options), PartOfEvent):
            continue
        first.all_pages, first.refusal = whole.content, None
        _take(first, outcome)
        for page in others:
            page.first_page, page.refusal = first, None


def read_one(source: Path | Upload, name: str, options: ReadOptions) -> Reading | Refusal:
    try:
        if isinstance(source, Upload):
            return standings_in(name, source.content, options)
        return read_standings(source, options, name=name)
    except Refusal as refusal:
        return refusal
    except OSError as error:
        return Refusal(f"{name} cannot be read: {error.strerror or error}.")
    except (Exception, PanicException) as error:
        logging.getLogger(__name__).debug("Reading %s failed", name, exc_info=True)
        return Refusal(
            f"{name} cannot be read, through a fault in ladder ({type(error).__name__}).\n"
            "Save its standings as a CSV file and load that. Please report the fault."
        )
