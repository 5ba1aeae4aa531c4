"""The races, the factions, how it all works, and the format study."""

from collections.abc import Iterator
from functools import partial

from pipelines.simulation.published import published_findings
from pipelines.site import factions_page, formats_page, how_page
from pipelines.site.previews import Preview
from pipelines.site.race_page import race_parts, race_seasons
from pipelines.site.static.document import Page, page_files
from pipelines.site.static.links import links_from, race_path
from pipelines.site.static.site import File, Section, Site
from pipelines.snapshot.reader import Snapshot


def topic_sections(snapshot: Snapshot) -> dict[str, Section]:
    return {"factions/": _factions, "how/": _how, "formats/": _formats, **_races(snapshot)}


def _factions(site: Site) -> Iterator[File]:
    page = Page("factions/", Preview(factions_page.TITLE, factions_page.LEAD), "Factions")
    return page_files(
        site, page, factions_page.factions_parts(site.snapshot, links_from(page.path))
    )


def _how(site: Site) -> Iterator[File]:
    page = Page("how/", Preview(how_page.TITLE, how_page.LEAD), "How it works")
    return page_files(site, page, how_page.how_parts(site.snapshot))


def _formats(site: Site) -> Iterator[File]:
    page = Page("formats/", Preview(formats_page.TITLE, formats_page.LEAD), "Format lab")
    return page_files(site, page, formats_page.formats_parts(published_findings(site.league)))


def _races(snapshot: Snapshot) -> dict[str, Section]:
    """A race's current season is both under its own name and at the race's lasting address."""
    every = race_seasons(snapshot)
    sections: dict[str, Section] = {}
    for race, season in every:
        named = None if race == every[0][0] else race
        for path in (race_path(named), race_path(named, season)):
            sections.setdefault(path, partial(_race, path, race, season))
    return sections


def _race(path: str, race: str, season: str, site: Site) -> Iterator[File]:
    lead = f"Who leads, and who qualifies: {race}, {season}, in {site.rules.league.name}."
    page = Page(path, Preview(f"{race}: {season}", lead), "Season")
    return page_files(site, page, race_parts(site.snapshot, links_from(path), race, season))
