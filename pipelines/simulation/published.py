"""The league's own format study, in published/study.json."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

from ladder import remedies
from ladder.errors import Refusal
from ladder.rules.study import StudyRules
from ladder.simulation.study import Study
from pipelines.league import League
from pipelines.league.files import locked, write_atomically
from pipelines.league.settings import refuse_newer
from pipelines.simulation.answers import advised, compare_formats
from pipelines.simulation.findings import Findings
from pipelines.simulation.format_files import find_format
from pipelines.simulation.league_field import league_request
from pipelines.simulation.precision import simulate_until_clear

FORMAT_VERSION = 1
# Raise this when the simulator's figures or advice change, so that leagues recompute.
_SIMULATOR_VERSION = 2
_NIGHTLY_WORK, _MOST_NIGHTLY_WORK = 1.2, 600  # Seconds of one core.


def study_file(league: League) -> Path:
    return league.published / "study.json"


def nightly_study(league: League, rules: StudyRules) -> Study:
    request = league_request(league, rules.players, rules.rounds, rules.table_size, rules.spread)
    formats = tuple(find_format(name, league.root) for name in rules.formats)
    study = replace(request, formats=formats, runs=rules.runs).study(_NIGHTLY_WORK)
    if study.work > _MOST_NIGHTLY_WORK:
        raise Refusal(
            f"{league.settings}: study.runs = {study.runs} would hold up the run for about "
            f"{study.work / 60:,.0f} minutes. Lower it. ",
            remedies.SIMULATE_APART,
        )
    return study


def is_published(league: League, study: Study, *, thorough: bool = False) -> bool:
    """Whether the published study was made from exactly these inputs, and thoroughly enough."""
    stored = _read(league)
    enough = {_fingerprint(study, thorough), _fingerprint(study, thorough=True)}
    return stored is not None and stored[0] in enough


def publish_study(league: League, study: Study, *, thorough: bool = False) -> Findings:
    """A thorough study goes on past its runs, until small differences show or the time is up."""
    findings = advised(simulate_until_clear(study)) if thorough else compare_formats(study)
    header = {"format_version": FORMAT_VERSION, "inputs": _fingerprint(study, thorough)}
    content = json.dumps(header | findings.model_dump(mode="json"), separators=(",", ":"))
    with locked(league.root):  # A publish deletes any scratch file that it finds there.
        write_atomically(study_file(league), content + "\n")
    return findings


def withdraw_study(league: League) -> None:
    _read(league)  # One from a later release is not ours to delete.
    study_file(league).unlink(missing_ok=True)


def published_findings(league: League) -> Findings | None:
    stored = _read(league)
    return stored[1] if stored else None


def _read(league: League) -> tuple[str, Findings] | None:
    """The fingerprint and findings. A missing or damaged file is simply made again."""
    path = study_file(league)
    try:
        stored = json.loads(path.read_bytes())
        refuse_newer(stored["format_version"], path, FORMAT_VERSION)
        return stored["inputs"], Findings.model_validate(stored)
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def _fingerprint(study: Study, thorough: bool) -> str:
    return hashlib.sha256(f"{_SIMULATOR_VERSION} {thorough} {study!r}".encode()).hexdigest()
