"""The ladder by each model, region and faction. Each choice is a page, so none needs a script."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from ladder.rating.models import MODELS
from pipelines.site.ladder_table import ladder_parts
from pipelines.site.previews import Preview, league_preview
from pipelines.site.static.document import Page, page_files
from pipelines.site.static.links import SiteLinks, ladder_path, links_from
from pipelines.site.static.search import search_box
from pipelines.site.static.site import File, Section, Site
from pipelines.site.text import link
from pipelines.snapshot.cache import remembered
from pipelines.snapshot.ladder_view import LadderFilter, everyone, filtered_ladder
from pipelines.snapshot.reader import Snapshot

Labels = tuple[str | None, str | None]  # a region and a faction


def ladder_sections(snapshot: Snapshot) -> dict[str, Section]:
    views = []
    for model in MODELS:
        chosen = LadderFilter(model=None if model == snapshot.rules.ranking.headline else model)
        views.append(chosen)
        views += [
            replace(chosen, region=region, faction=faction, inactive=True)
            for region, faction in _labels(snapshot)
        ]
    return {_path(view): partial(_ladder_files, view) for view in views}


def _ladder_files(view: LadderFilter, site: Site) -> Iterator[File]:
    snapshot, path = site.snapshot, _path(view)
    links, preview = links_from(path), _preview(view, site)
    title = Markup('<h1 class="ld-unseen">{}</h1>').format(preview.title)
    controls = Markup('<div class="ld-controls">{}{}</div>').format(
        search_box(snapshot, links, view.model), _filters(snapshot, links, view)
    )
    parts = ladder_parts(snapshot, links, view, filtered_ladder(snapshot, view))
    listed = [Markup('<div id="found"></div><div id="listed">'), *parts, Markup("</div>")]
    return page_files(site, Page(path, preview, "Ladder"), [title, controls, *listed])


def _path(view: LadderFilter) -> str:
    return ladder_path(view.model, view.region, view.faction, view.inactive)


def _preview(view: LadderFilter, site: Site) -> Preview:
    narrowed = [label for label in (view.region, view.faction) if label]
    chosen = narrowed or ["with inactive players"] * view.inactive
    chosen += [f"{view.model} model"] if view.model else []
    if not chosen:
        return league_preview(site.rules)
    words = ", ".join(chosen)
    return Preview(f"Ladder: {words}", f"The ratings of {site.rules.league.name}: {words}.")


@remembered
def _labels(snapshot: Snapshot) -> dict[Labels, None]:
    """In order, each region, faction and pair of them that somebody is listed under."""
    pairs = everyone(snapshot).select("region", "faction").unique().rows()
    found: set[Labels] = {(None, None)}
    found |= {(r, f) for region, faction in pairs for r in (region, None) for f in (faction, None)}
    return dict.fromkeys(sorted(found, key=lambda pair: [_sort_key(label) for label in pair]))


def _sort_key(label: str | None) -> tuple[str, str]:
    return (label or "").casefold(), label or ""


def _filters(snapshot: Snapshot, links: SiteLinks, view: LadderFilter) -> Markup:
    def narrowed(region: str | None, faction: str | None) -> LadderFilter:
        return LadderFilter("", region, faction, view.model, inactive=bool(region or faction))

    labels, headline = _labels(snapshot), snapshot.rules.ranking.headline
    choices = {
        "Rating model": [
            (model.capitalize(), replace(view, model=None if model == headline else model))
            for model in MODELS
        ],
        "Home region": [
            (region or "All regions", narrowed(region, faction))
            for region, faction in labels
            if faction == view.faction
        ],
        "Main faction": [
            (faction or "All factions", narrowed(region, faction))
            for region, faction in labels
            if region == view.region
        ],
    }
    if not (view.region or view.faction):
        choices["Inactive players"] = [
            ("Leave out", replace(view, inactive=False)),
            ("Show", replace(view, inactive=True)),
        ]

    def option(label: str, target: LadderFilter) -> Markup:
        if target == view:
            return Markup('<b aria-current="true">{}</b>').format(label)
        return link(label, links.to(_path(target)))

    groups = Markup().join(
        Markup('<p class="ld-caption">{}</p><p class="ld-actions">{}</p>').format(
            title, Markup().join(option(*each) for each in options)
        )
        for title, options in choices.items()
        if len(options) > 1
    )
    return Markup("<details><summary>Filters</summary><div>{}</div></details>").format(groups)
