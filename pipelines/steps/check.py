"""Reading a whole league, to find damage before it matters."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from pipelines.access.organizers import check_organizers
from pipelines.league import League
from pipelines.league.files import is_locked, locked
from pipelines.league.layout import DERIVED
from pipelines.league.settings import NewerFormat
from pipelines.steps.backup import check_database
from pipelines.steps.safeguards import published_checksums
from pipelines.warehouse import open_warehouse
from pipelines.warehouse.archive import backups_of, is_good
from pipelines.warehouse.id_key import key_in_file
from pipelines.warehouse.inspection import is_readable
from pipelines.warehouse.seal import read_seal, snapshot_revision


def find_damage(league: League) -> list[str]:
    """Each fault, with its remedy. Nothing is mended."""
    with locked(league.root):
        faults = _found_by(league, League.rules, check_database)
        if not faults:  # Otherwise no run could publish these again.
            faults += [
                Message(f"{path} is missing, damaged or out of date. ", remedies.RECOMPUTE)
                for path in _damaged_outputs(league)
            ]
        faults += _found_by(league, check_organizers)
        faults += [
            f"{path} is missing or damaged. Take it from a backup, which is a zip archive, or "
            "delete its folder."
            for path in _live_events(league)
            if not (path.exists() and _is_json_or_absent(path))
        ]
        return faults + [
            Message(f"{path} is damaged. ", remedies.BACK_UP_AGAIN)
            for path in backups_of(league)
            if not is_good(path)
        ]


def refuse_damage(league: League, *finders: Callable[[League], list[str]]) -> None:
    """And whatever else the `finders` find."""
    with locked(league.root):
        faults = [fault for find in (find_damage, *finders) for fault in find(league)]
    if faults:
        raise Refusal(Message.of_lines(faults))


def _found_by(league: League, *checks: Callable[[League], object]) -> list[str]:
    faults: list[str] = []
    for check in checks:
        try:
            check(league)
        except NewerFormat:
            raise
        except Refusal as refusal:
            faults.append(refusal.message)
    return faults


def _damaged_outputs(league: League) -> list[Path]:
    """Among the files that every publish writes afresh."""
    records = (path for path in (*league.paths(DERIVED), league.sites) if path.suffix == ".json")
    unreadable = (path for path in records if not _is_json_or_absent(path))
    return list(dict.fromkeys([*_at_odds_with_database(league), *unreadable]))


def _at_odds_with_database(league: League) -> Iterator[Path]:
    with open_warehouse(league) as warehouse:
        if warehouse.id_key() not in (None, key_in_file(league)):
            yield league.id_key
        revision = warehouse.revision()
    seal = read_seal(league)
    if seal is None and league.seal.exists():
        yield league.seal
    has_published = seal or league.snapshot.exists()
    if has_published and (snapshot_revision(league) < revision or not is_readable(league.snapshot)):
        yield league.snapshot
    if seal and seal.revision == revision:
        found = published_checksums(league)
        yield from (league.published / n for n in seal.files if found.get(n) != seal.files[n])


def _live_events(league: League) -> list[Path]:
    """Where each one's facts should be. One that is being made has its lock held."""
    marks = (mark for name in ("event.json", ".lock") for mark in league.events.glob(f"*/{name}"))
    folders = sorted({mark.parent for mark in marks})
    return [folder / "event.json" for folder in folders if not is_locked(folder)]


def _is_json_or_absent(path: Path) -> bool:
    try:
        json.loads(path.read_bytes())
    except FileNotFoundError:
        return True
    except ValueError:
        return False
    return True
