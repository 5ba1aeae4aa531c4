"""The whole league in one archive."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from pipelines.league import League
from pipelines.league.files import locked, replacing, sweep_partial_files
from pipelines.league.folder import today
from pipelines.league.home import may_write
from pipelines.league.layout import BACKED_UP
from pipelines.site.static.folder import MANIFEST
from pipelines.steps.rotation import days_to_keep
from pipelines.warehouse import archive as archives
from pipelines.warehouse.damage import sound_database
from pipelines.warehouse.inspection import read_everything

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
    said: list[str] = []
    for folder in filter(None, (league.backups, second_folder(league))):
        if folder != league.backups and not may_write(league, folder):
            held = f"This league is in a new place, so it made no backup in {folder}. "
            said.append(Message(held, remedies.ACCEPT_MOVE))
            continue
        _refuse_unfit(league, folder)
        archive = folder / f"{_NIGHTLY}{tonight}.zip"
        _write_verified(league, archive)
        _thin_out(folder, tonight, rules.schedule.backups_kept)
        said.append(f"Backed up to {archive}.")
    return said


def second_folder(league: League) -> Path | None:
    folder = league.rules().schedule.backups_folder
    return (league.root / Path(folder).expanduser()).resolve() if folder else None


def nightly_backups_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{_NIGHTLY}*.zip"))


def check_database(league: League) -> None:
    """Refuse one that is missing, damaged or out of date."""
    with locked(league.root), sound_database(league, write=False) as connection:
        read_everything(connection)


def _refuse_unfit(league: League, folder: Path) -> None:
    """With its disk unplugged, making the whole path would put the backups on this one."""
    if not folder.parent.is_dir():
        raise Refusal(f"{folder} cannot be reached, so the backup is only in {league.backups}.")
    is_public = any((each / MANIFEST).exists() for each in (folder, *folder.parents))
    if is_public or any(map(folder.is_relative_to, (league.published, *league.paths(BACKED_UP)))):
        raise Refusal(f"{folder} is public, or is read by the league. Keep backups elsewhere.")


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


def _thin_out(folder: Path, tonight: date, daily: int) -> None:
    nightly = {}
    for path in nightly_backups_in(folder):
        with suppress(ValueError):  # A copy under another name is somebody's own.
            nightly[date.fromisoformat(path.stem.removeprefix(_NIGHTLY))] = path
    # A damaged backup takes no good one's place, and is dropped when its days are up.
    good = [day for day, path in nightly.items() if archives.is_good(path)]
    kept = {tonight, *days_to_keep(good, daily), *sorted(nightly)[-daily:]}
    for day in nightly.keys() - kept:
        nightly[day].unlink()
    sweep_partial_files(folder)
