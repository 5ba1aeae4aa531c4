"""The whole league in one archive."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from ladder.errors import Refusal
from pipelines.league import League
from pipelines.league.files import locked, replacing, sweep_partial_files
from pipelines.league.folder import today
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
    archive = league.backups / f"{_NIGHTLY}{tonight}.zip"
    _write_verified(league, archive)
    _thin_out(league, tonight, rules.schedule.backups_kept)
    return [f"Backed up to {archive}."]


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
