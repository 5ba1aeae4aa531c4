"""Reading a whole league, to find damage before it matters."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from ladder.wording import listing
from pipelines.access.organizers import check_organizers
from pipelines.league import League
from pipelines.league.files import is_locked, locked
from pipelines.league.layout import DERIVED, EVENT_COPY, EVENT_FACTS
from pipelines.league.settings import NewerFormat
from pipelines.steps.backup import check_database
from pipelines.steps.lasting_originals import missing_originals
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
            if missing := missing_originals(league):
                faults.append(
                    Message(
                        f"{league.originals} lacks {listing(missing)}. Take what is missing from a "
                        "backup, which is a zip archive.\n",
                        remedies.ACCEPT_LOSS,
                    )
                )
        faults += _found_by(league, check_organizers)
        faults += filter(None, map(_fault_in_event, _live_events(league)))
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
    kept = league.sites, league.privacy_record, league.sources_record
    records = (path for path in (*league.paths(DERIVED), *kept) if path.suffix == ".json")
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


def is_whole_event(folder: Path) -> bool:
    return (folder / EVENT_FACTS).exists() and _is_json_or_absent(folder / EVENT_FACTS)


def _live_events(league: League) -> list[Path]:
    """One that is being made or saved has its lock held."""
    marks = (mark for name in (EVENT_FACTS, ".lock") for mark in league.events.glob(f"*/{name}"))
    return [folder for folder in sorted({mark.parent for mark in marks}) if not is_locked(folder)]


def _fault_in_event(folder: Path) -> str | None:
    facts, copy = folder / EVENT_FACTS, folder / EVENT_COPY
    has_copy = copy.exists() and _is_json_or_absent(copy)
    way_back = f"To go back to the event as it was last saved, copy {copy} to {EVENT_FACTS}."
    with locked(folder):
        if not is_whole_event(folder):
            remedy = "Take it from a backup, which is a zip archive, or delete its folder."
            return f"{facts} is missing or damaged. {way_back if has_copy else remedy}"
        if has_copy and json.loads(facts.read_bytes()) != json.loads(copy.read_bytes()):
            return f"{facts} is an older copy, or was edited. {way_back} Or else delete that file."
    return None


def _is_json_or_absent(path: Path) -> bool:
    try:
        json.loads(path.read_bytes())
    except FileNotFoundError:
        return True
    except ValueError:
        return False
    return True
