"""A public site that was written into the league's folder. It is written again, not searched."""

import html
import re
from pathlib import Path

from pipelines.league import League
from pipelines.league.home import may_write
from pipelines.site.static.folder import MANIFEST, listed_paths
from pipelines.steps.site import write_site


def site_files(folder: Path) -> set[Path]:
    """The files that a site wrote, if this folder holds one."""
    listings = (path.read_bytes() for path in folder.glob(f"{MANIFEST}*"))
    return {folder / path for listing in listings for path in listed_paths(listing)}


def write_again(league: League, folder: Path) -> None:
    """From the published ladder, for the address that it was written for. Nothing is pushed."""
    sitemap = folder / "sitemap.xml"
    text = sitemap.read_text(encoding="utf-8", errors="replace") if sitemap.is_file() else ""
    settings = league.rules().site
    address = re.search(r"<loc>(https?://[^<]+)/[^/<]*</loc>", text)
    url = html.unescape(address[1]) if address else settings.url
    if may_write(league, folder):
        write_site(league, folder, settings.model_copy(update={"url": url}))
