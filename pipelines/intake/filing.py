"""Where files go once they have been dealt with: `originals/`, `waiting/` or `rejected/`."""

import errno
from collections.abc import Sequence
from pathlib import Path

from ladder import remedies
from ladder.messages import Message
from ladder.wording import count
from pipelines.intake.comparison import NeedsReplace
from pipelines.intake.inbox import reject, rejected_files
from pipelines.intake.originals import keep_original
from pipelines.intake.plain_files import standings_csv
from pipelines.intake.submission import Submission, accepted
from pipelines.intake.uploads import Upload, safe_name
from pipelines.intake.waiting import hold
from pipelines.league import League
from pipelines.league.files import write_atomically


def clear_inbox(league: League, files: Sequence[Submission]) -> None:
    """Move each file out of the inbox, unless it has changed since it was read."""
    for file in files:
        if not isinstance(file.source, Path) or file.signature is None or file.changed_on_disk:
            continue
        try:
            _file_away(league, file, file.source)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise
            file.afterwards.append(f"It is still in the inbox: {error.strerror or error}.")


def _file_away(league: League, file: Submission, path: Path) -> None:
    found = file.comparison
    corrects = isinstance(file.refusal, NeedsReplace)
    if (first := file.first_page) is not None:
        if first.refusal and first.waits_as is None:
            reject(league, path, Message.of_lines([*file.lines(), *first.lines()]))
            return
        keep_original(league, file.name, file.content())
    elif found and (corrects or (file.doubts and not (file.stored or file.refusal))):
        upload = Upload(file.name, file.content())
        entry = hold(league, upload, file.why_it_waits(), resembles=tuple(found.resembles))
        file.waits_as = entry.number
        if found.probable:  # It is in doubt, and not wrong.
            file.refusal = None
    elif file.refusal:
        reject(league, path, Message.of_lines(file.lines()))
        return
    elif not file.stored:
        keep_original(league, file.name, file.content())
    path.unlink()


def set_aside_faulty_events(league: League, files: Sequence[Submission]) -> None:
    """The events that were left out of a history become a rejected file of their own."""
    for file in accepted(files):
        if file.left_out is None or file.afterwards:
            continue
        events = count(file.left_out["event_id"].n_unique(), "event")
        heading = f"{events} of {file.name} could not be loaded. Its row numbers are given."
        reason = Message.of_lines([heading, *(fault.message for fault in file.faults)])
        name = safe_name(f"{Path(file.name).stem} - to mend.csv")
        name = _reject_rows(league, name, standings_csv(file.left_out), reason)
        file.afterwards.append(Message(f"{events} left out. ", remedies.mend_rejected(name)))


def _reject_rows(league: League, name: str, content: bytes, reason: str) -> str:
    """Gives its name among the rejected files. The same rows are not rejected twice."""

    def rejected_as() -> str | None:
        names = (name for name, _ in rejected_files(league))
        return next((it for it in names if (league.rejected / it).read_bytes() == content), None)

    if rejected_as() is None:
        write_atomically(league.cache / name, content)
        reject(league, league.cache / name, reason)
    return rejected_as() or name
