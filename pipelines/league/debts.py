"""`sites.json`: every folder that the site was written to, and whether it is owed a newer one.

A debt is noted before the ladder that causes it is published, and struck out once it is paid, so
neither a crash nor a remote that is away loses it. Hold the league's lock to change anything.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel

from pipelines.league.files import is_read_only, write_atomically
from pipelines.league.folder import League
from pipelines.league.home import has_moved, may_write, place_of


class KnownSite(BaseModel):
    url: str = ""
    pushed: bool = False  # Its remote has had the site, and so may have a name.
    asked_from: str = ""  # where the league was when a person last asked for this site
    pages: list[str] = []  # a few of its players', whose ids no other league has
    owed: bool = False
    owed_push: bool = False
    fault: str = ""  # why the last try to pay failed


class Sites(BaseModel):
    revision: int | None = None  # of the ladder that pays the debts
    hidden: str = ""  # a digest of what that ladder hides
    hides_more: bool = False  # than some file in published/ does
    held: list[str] = []  # those files, if another program has them open
    folders: dict[str, KnownSite] = {}


def read_sites(league: League) -> Sites:
    try:
        return Sites.model_validate_json(league.sites.read_bytes())
    except (FileNotFoundError, ValueError):
        return Sites()


@contextmanager
def changing_sites(league: League) -> Iterator[Sites]:
    sites = read_sites(league)
    before = sites.model_dump_json(indent=1)
    yield sites
    if (after := sites.model_dump_json(indent=1)) != before and not is_read_only(league.root):
        write_atomically(league.sites, after + "\n")


def site_key(league: League, folder: Path) -> str:
    """A folder inside the league's goes with it when it moves."""
    folder = folder.resolve()
    inside = folder.is_relative_to(league.root)
    return (folder.relative_to(league.root) if inside else folder).as_posix()


def standing_site(league: League) -> str | None:
    """The key of the one that ladder.toml names."""
    folder = league.rules().site.folder
    return site_key(league, league.root / Path(folder).expanduser()) if folder else None


def owe_sites(league: League, revision: int, hidden: str | None = None) -> None:
    """The site in ladder.toml follows every ladder. The others follow what is hidden."""
    settings, standing = league.rules().site, standing_site(league)
    with changing_sites(league) as sites:
        if hidden is not None and hidden != sites.hidden:
            for site in sites.folders.values():
                site.owed, site.owed_push = True, site.owed_push or site.pushed
            sites.hidden, sites.hides_more = hidden, bool(hidden)
        sites.revision = revision
        if standing:
            site = sites.folders.setdefault(standing, KnownSite())
            site.url, site.owed = settings.url, True
            site.owed_push = settings.push or (site.owed_push and site.pushed)


def note_held_files(league: League, held: list[str]) -> None:
    """A published file that could not be replaced is a debt only if it may show a hidden name."""
    with changing_sites(league) as sites:
        sites.held = held if sites.hides_more else []
        sites.hides_more = bool(sites.held)


def is_held_back(league: League, key: str, site: KnownSite) -> bool:
    """Whether even writing the folder must wait until the league's move is accepted."""
    return not may_write(league, league.root / key) and site.asked_from != place_of(league)


def is_payable(league: League, key: str, site: KnownSite) -> bool:
    if site.owed:
        return not is_held_back(league, key, site)
    return site.owed_push and not has_moved(league)
