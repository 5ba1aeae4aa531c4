"""Writing the public site: when asked, and to pay what its folders are owed."""

from collections.abc import Iterator
from pathlib import Path

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from ladder.rules.site import SiteRules
from ladder.wording import count
from pipelines.league import League
from pipelines.league.debts import (
    KnownSite,
    changing_sites,
    is_held_back,
    read_sites,
    site_key,
    standing_site,
)
from pipelines.league.files import locked
from pipelines.league.home import has_moved, place_of
from pipelines.site.static.folder import MANIFEST, listed_paths, refuse_unfit
from pipelines.site.static.push import push_site
from pipelines.site.static.site import Site
from pipelines.snapshot import open_snapshot

_PAGES_NOTED = 10


def write_site(league: League, folder: Path, settings: SiteRules) -> str:
    """Write the published ladder's site, and say so."""
    # Every publish loads this module, and most leagues keep no site to load all its pages for.
    from pipelines.site.static.writer import write_files

    folder = folder.expanduser().resolve()
    _refuse_unwritable(league, folder)
    # Else a slow writer could put back a name that a quicker one had just removed.
    with locked(league.root):
        written = write_files(Site(league, open_snapshot(league), settings), folder)
    gone = f", and removed {count(written.removed, 'old file')}" if written.removed else ""
    return f"Wrote the site to {folder}: {count(written.files, 'file')}{gone}."


def write_asked_site(league: League, folder: Path, settings: SiteRules) -> Iterator[str]:
    """Write it, push it if the settings say so, and remember the folder. Says what it does."""
    folder = folder.expanduser().resolve()
    _refuse_unwritable(league, folder)
    key = site_key(league, folder)
    with locked(league.root):
        known = read_sites(league).folders.get(key)
        is_anothers = key == standing_site(league) or known is not None
        if has_moved(league) and (
            settings.push or (is_anothers and is_held_back(league, key, known or KnownSite()))
        ):
            raise Refusal(
                "This league is in a new place, so that site was left as it is. ",
                remedies.ACCEPT_MOVE,
            )
        with changing_sites(league) as sites:
            site = sites.folders.setdefault(key, KnownSite())
            site.url, site.asked_from = settings.url, place_of(league)
        try:
            yield from _send(league, key, settings)
        finally:
            if known is None and not any(folder.glob(f"{MANIFEST}*")):
                forget_site(league, folder)


def pay_site(league: League, key: str, site: KnownSite) -> Iterator[str]:
    folder = league.root / key
    if key != standing_site(league):
        if not any(folder.glob(f"{MANIFEST}*")):
            raise Refusal("It cannot be reached, and may still show a name that is hidden now.")
        if site.pages and (pages := _player_pages(folder)) and set(site.pages).isdisjoint(pages):
            raise Refusal("It holds another league's site now, so it was left as it is.")
    push = site.owed_push and not has_moved(league)
    settings = league.rules().site.model_copy(update={"url": site.url, "push": push})
    yield from _send(league, key, settings)


def forget_site(league: League, folder: Path) -> str:
    folder = folder.expanduser().resolve()
    with locked(league.root), changing_sites(league) as sites:
        if sites.folders.pop(site_key(league, folder), None) is None:
            raise Refusal(f"The league knows of no site in {folder}. Nothing was changed.")
    return f"Forgot {folder}. A name that is hidden stays in whatever is left of that site."


def owed_line(league: League, key: str, site: KnownSite) -> str:
    folder = league.root / key
    what = "is out of date" if site.owed else "is out of date on its remote"
    is_extra = site.fault and key != standing_site(league)
    return Message(
        f"The public site {what}: {folder}. {site.fault or 'Its update was cut short.'}\n",
        remedies.DELIVER_AGAIN,
        *((" ", remedies.forget_site(str(folder))) if is_extra else ()),
    )


def _send(league: League, key: str, settings: SiteRules) -> Iterator[str]:
    """Each debt is struck out as it is paid. An older ladder than the one owed pays none."""
    folder = league.root / key
    said = write_site(league, folder, settings)
    with changing_sites(league) as sites:
        is_latest = sites.revision in (None, open_snapshot(league).revision)
        site = sites.folders.setdefault(key, KnownSite())
        site.owed, site.pages = not is_latest, _player_pages(folder)[:_PAGES_NOTED]
        site.fault = site.fault if site.owed_push else ""
    yield said
    if settings.push:
        said = push_site(folder)
        with changing_sites(league) as sites:
            site = sites.folders.setdefault(key, KnownSite())
            site.pushed, site.owed_push, site.fault = True, not is_latest, ""
        yield said


def _player_pages(folder: Path) -> list[str]:
    listed = (listed_paths(listing.read_bytes()) for listing in folder.glob(f"{MANIFEST}*"))
    return sorted(path for paths in listed for path in paths if path.startswith("player/"))


def _refuse_unwritable(league: League, folder: Path) -> None:
    refuse_unfit(folder, league)
    if not league.snapshot.is_file() and (folder / MANIFEST).is_file():
        raise Refusal(
            f"{league.root} has no published ladder, so the site in {folder} was kept as it is. ",
            remedies.RECOMPUTE,
        )
