"""Writing the public site, when asked and after every publish."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from ladder.rules.site import SiteRules
from ladder.wording import count
from pipelines.league import League
from pipelines.league.failed_runs import explain, report_failure
from pipelines.league.run_log import Run
from pipelines.site.static.folder import MANIFEST, refuse_unfit
from pipelines.site.static.push import push_site
from pipelines.site.static.site import Site
from pipelines.snapshot import open_snapshot


def write_site(league: League, folder: Path, settings: SiteRules) -> Iterator[str]:
    """Write the published ladder's site, and push it if the settings say so. Says what it does."""
    # Every publish loads this module, and most leagues keep no site to load all its pages for.
    from pipelines.site.static.writer import write_files

    folder = folder.expanduser().resolve()
    refuse_unfit(folder, league)
    if not league.snapshot.is_file() and (folder / MANIFEST).is_file():
        raise Refusal(
            f"{league.root} has no published ladder, so the site in {folder} was kept as it is. ",
            remedies.RECOMPUTE,
        )
    with _one_writer(league):
        written = write_files(Site(league, open_snapshot(league), settings), folder)
        gone = f", and removed {count(written.removed, 'old file')}" if written.removed else ""
        yield f"Wrote the site to {folder}: {count(written.files, 'file')}{gone}."
        if settings.push:
            yield push_site(folder)


def refresh_site(league: League) -> list[str]:
    """Bring the site up to date, if the league keeps one. A failure is reported, not raised."""
    settings = league.rules().site
    if not settings.folder:
        return []
    run, lines = Run.starting("site"), []
    try:
        for line in write_site(league, league.root / Path(settings.folder).expanduser(), settings):
            lines.append(line)
    except Exception as error:  # The ladder is out already, and must not be reported as lost.
        reason = Message("The public site is out of date. ", explain(error))
        report_failure(league, run, reason)
        lines.append(reason)
    return lines


@contextmanager
def following_the_study(league: League, lines: list[str]) -> Iterator[None]:
    """Refresh the site if the block changes the format study, and add what was done to `lines`."""
    from pipelines.simulation.published import study_file

    def study() -> bytes | None:
        return study_file(league).read_bytes() if study_file(league).is_file() else None

    before = study()
    yield
    if study() != before:
        lines += refresh_site(league)


@contextmanager
def _one_writer(league: League) -> Iterator[None]:
    """Else a slow writer could put back a name that a quicker one had just removed."""
    with ExitStack() as held:
        with suppress(OSError):  # A league that cannot be written to has no other writer.
            league.cache.mkdir(exist_ok=True)
            held.enter_context(FileLock(league.cache / "site.lock"))
        yield
