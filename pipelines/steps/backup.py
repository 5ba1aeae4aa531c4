"""One archive out, and back in."""

import shutil
import tempfile
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from ladder import remedies
from ladder.errors import Refusal
from ladder.wording import count
from pipelines.league import League
from pipelines.league.files import locked, replacing, sweep_partial_files
from pipelines.league.folder import today
from pipelines.league.git_ignore import ignore_private_files
from pipelines.league.home import settle_here, unsettle
from pipelines.league.layout import BACKED_UP
from pipelines.league.recovery import move_copies_out_of_cache
from pipelines.steps.commit import commit
from pipelines.steps.plan import Plan
from pipelines.steps.report import Report
from pipelines.steps.rotation import days_to_keep
from pipelines.steps.run_kind import RESTORE
from pipelines.warehouse import archive as archives
from pipelines.warehouse.damage import DamagedDatabase, sound_database
from pipelines.warehouse.inspection import is_readable, read_everything
from pipelines.warehouse.seal import last_published_change, start_afresh

_NIGHTLY = "nightly-"


def back_up(league: League, archive: Path) -> None:
    """Write everything that cannot be computed again. Overwrites nothing but an older backup."""
    if archive.exists() and archives.made_at(archive) is None:
        raise Refusal(f"{archive} exists and is not a backup. Choose another name.")
    _write_verified(league, archive)


def nightly_backup(league: League) -> list[str]:
    """Back up, and only then thin out the older ones. Returns what to tell the maintainer."""
    rules = league.rules()
    if not rules.schedule.backups_kept:
        return []
    tonight = today(rules)
    archive = league.backups / f"{_NIGHTLY}{tonight}.zip"
    _write_verified(league, archive)
    _thin_out(league, tonight, rules.schedule.backups_kept)
    return [f"Backed up to {archive}."]


def restore(archive: Path, folder: Path, *, replace: bool = False) -> Report:
    """Make `folder` the league in the archive, and publish it."""
    league = League(folder.expanduser().resolve())
    occupied = any(archives.stored_files(league))
    if occupied and not replace:
        raise Refusal(
            f"{league.root} holds a league already. Nothing was changed.\n",
            remedies.RESTORE_ELSEWHERE,
        )
    with tempfile.TemporaryDirectory() as scratch:
        unpacked = League(Path(scratch))
        revision = archives.unpack(archive, unpacked)
        league.root.mkdir(parents=True, exist_ok=True)
        with locked(league.root):
            notes = [*_lost(league, revision), *_other_organizers(league, unpacked)]
            if occupied:
                notes.append(_set_aside(league, "restore"))
                if not league.home.exists():
                    settle_here(league)
            ignore_private_files(league.root)
            if not unpacked.home.exists():
                unsettle(unpacked)
            # What has left the folder, or is owed, is not undone by going back.
            for part in (League.home, League.sites, League.announced):
                if (kept := part.path_in(league.root)).is_file():
                    shutil.copy(kept, part.path_in(unpacked.root))
            _install(unpacked, league)
            return _publish_afresh(league, notes)


def accept_loss(league: League) -> Report:
    """Go on from what the database holds, or from nothing if it cannot be read."""
    league.rules()
    with locked(league.root):
        with suppress(DamagedDatabase):
            check_database(league)
            return Report(notes=["The database is sound, so there is no loss to accept."])
        notes = [_set_aside(league, "loss")]
        if not is_readable(league.database):
            league.journal.unlink(missing_ok=True)
            league.database.unlink(missing_ok=True)
        notes.append(
            "Load any missing events again from originals/. Names that were hidden since may be "
            "public: hide them again."
        )
        return _publish_afresh(league, notes)


def check_database(league: League) -> None:
    """Refuse one that is missing, damaged or out of date."""
    with locked(league.root), sound_database(league, write=False) as connection:
        read_everything(connection)


def _write_verified(league: League, archive: Path) -> None:
    league.rules()
    with locked(league.root):
        check_database(league)
        with replacing(archive) as scratch:
            archives.pack(league, scratch)
            if not archives.is_good(scratch):
                raise Refusal(
                    f"{archive} could not be read back, and was not kept. Check the disk."
                )


def _thin_out(league: League, tonight: date, daily: int) -> None:
    nightly = {}
    for path in league.backups.glob(f"{_NIGHTLY}*.zip"):
        with suppress(ValueError):  # A copy under another name is somebody's own.
            nightly[date.fromisoformat(path.stem.removeprefix(_NIGHTLY))] = path
    # A damaged backup takes no good one's place, and is dropped when its days are up.
    good = [day for day, path in nightly.items() if archives.is_good(path)]
    kept = {tonight, *days_to_keep(good, daily), *sorted(nightly)[-daily:]}
    for day in nightly.keys() - kept:
        nightly[day].unlink()
    sweep_partial_files(league.backups)


def _lost(league: League, revision: int) -> list[str]:
    later = last_published_change(league) - revision
    if later <= 0:
        return []
    return [
        f"This backup lacks the last {count(later, 'change')} that had been published. Load those "
        "files and make those corrections again: a name that was hidden since is public until then."
    ]


def _other_organizers(league: League, unpacked: League) -> list[str]:
    with suppress(OSError):
        if league.organizers_copy.read_bytes() != unpacked.organizers.read_bytes():
            return ["The organizers are those of the backup: a link revoked since works again."]
    return []


def _set_aside(league: League, occasion: str) -> str:
    name = f"{archives.SET_ASIDE}{occasion}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.zip"
    with replacing(league.backups / name) as scratch:
        archives.pack(league, scratch)
    return f"The league that was here is saved as {league.backups / name}."


def _install(unpacked: League, league: League) -> None:
    """Copy to the league's own disk first, so that a full one changes nothing."""
    with tempfile.TemporaryDirectory(dir=league.root, prefix=".", suffix=".partial") as scratch:
        staged = League(Path(shutil.move(unpacked.root, Path(scratch) / "league")))
        unpacked.root.mkdir()  # Its owner expects to find it, to delete it.
        if league.inbox.is_dir():  # What came in while the league was damaged is still to load.
            shutil.copytree(league.inbox, staged.inbox, dirs_exist_ok=True)
        for old, new in zip(league.paths(BACKED_UP), staged.paths(BACKED_UP), strict=True):
            if old.is_dir():
                shutil.rmtree(old)
            if new.exists():
                new.replace(old)
            else:
                old.unlink(missing_ok=True)
    move_copies_out_of_cache(league)
    for copy in (league.settings_copy, league.organizers_copy):
        copy.unlink(missing_ok=True)
    if league.organizers.exists():
        league.organizers.chmod(0o600)
    league.make_folders()


def _publish_afresh(league: League, notes: list[str]) -> Report:
    start_afresh(league)
    report = commit(league, Plan(RESTORE))
    report.notes += notes
    return report
