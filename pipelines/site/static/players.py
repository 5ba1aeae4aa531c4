"""Each player's page, their JSON, and the pages at their other ids."""

from collections.abc import Iterator, Sequence
from functools import partial

from markupsafe import Markup
from pydantic_core import to_json

from pipelines.site.addresses import player_path
from pipelines.site.player_page import RESULT_COLUMNS, above_chart, below_chart, below_results
from pipelines.site.player_races import player_races
from pipelines.site.previews import player_preview
from pipelines.site.results import results_html
from pipelines.site.static.chart import history_svg
from pipelines.site.static.document import PAGE_SIZE, Page, forwarding_file, paged_files
from pipelines.site.static.links import links_from
from pipelines.site.static.site import File, Site
from pipelines.snapshot.profiles import Profile, other_ids, profiles_from
from pipelines.snapshot.scored_results import results_of

_LINKS = links_from(player_path("any"))


def player_files(player_nos: Sequence[int], site: Site) -> Iterator[File]:
    """None of them may be hidden."""
    snapshot, model = site.snapshot, site.rules.ranking.headline
    races = player_races(snapshot, _LINKS, player_nos)
    earlier = other_ids(snapshot, player_nos)
    results = results_of(snapshot, player_nos, model)
    for profile in profiles_from(snapshot, player_nos, results, model):
        player = profile.player
        path = player_path(player.player_id)
        body = partial(_body, site, profile, races.get(player.player_no, Markup()))
        page = Page(path, player_preview(profile))
        yield from paged_files(site, page, len(profile.results), body)
        yield File(f"{path}index.json", partial(_as_json, profile))
        for other in earlier.get(player.player_no, ()):
            yield forwarding_file(player_path(other), path, player.player)


def _body(site: Site, profile: Profile, races: Markup, start: int, pager: Markup) -> str:
    rules = site.rules
    chart = [history_svg(profile.history, rules.classic.start)] if profile.history else []
    return "".join(
        [
            *above_chart(profile, rules),
            *chart,
            *below_chart(profile, rules, _LINKS, races),
            results_html(profile.results[start : start + PAGE_SIZE], rules, _LINKS),
            pager,
            *below_results(rules),
        ]
    )


def _as_json(profile: Profile) -> bytes:
    player, standing = profile.player, profile.standing
    columns = ("event_id", *RESULT_COLUMNS)
    return to_json(
        {
            "player_id": player.player_id,
            "player": player.player,
            "region": player.region,
            "faction": player.faction,
            "model": profile.model,
            "rank": standing and standing.rank,
            "rating": standing and standing.rating,
            "peak": standing and standing.peak,
            "events": standing.events if standing else 0,
            "results": [{name: result[name] for name in columns} for result in profile.results],
        }
    )
