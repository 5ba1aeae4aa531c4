"""What a search engine or a chat shows of a link to the public site."""

from typing import NamedTuple

from markupsafe import Markup

from ladder.rules import Rules
from ladder.wording import count, listing, ordinal
from pipelines.site.phrases import day, whole
from pipelines.site.text import safe
from pipelines.snapshot.events import Event
from pipelines.snapshot.profiles import Profile

_WINNERS_NAMED = 3


class Preview(NamedTuple):
    title: str
    description: str


def league_preview(rules: Rules) -> Preview:
    return Preview("Ladder", f"Ratings, results and the season race of {rules.league.name}.")


def player_preview(profile: Profile) -> Preview:
    name, standing = profile.player.player, profile.standing
    played = count(len(profile.results), "event")
    if standing is None:
        return Preview(name, f"{name} has no rating yet, after {played}.")
    rank = f", {ordinal(standing.rank)} on the ladder," if standing.rank else ""
    return Preview(name, f"{name} is rated {whole(standing.rating)}{rank} after {played}.")


def event_preview(event: Event) -> Preview:
    first = event.standings["place"].to_list().count(1)
    winners = listing(event.standings["player"].to_list()[:first], _WINNERS_NAMED)
    won = f" Won by {winners}." if winners else ""
    details = f"{event.event}, {day(event.date)}: {count(event.players, 'player')}."
    return Preview(f"{event.event}, {day(event.date)}", details + won)


def head_tags(preview: Preview, rules: Rules, address: str | None = None) -> Markup:
    """`address` is the page's own in full, where that is known."""
    title, description = safe(preview.title), safe(preview.description)
    league = safe(rules.league.name)
    tags = (
        f'<title>{title} · {league}</title><meta name="description" content="{description}">'
        f'<meta property="og:title" content="{title}">'
        f'<meta property="og:description" content="{description}">'
        f'<meta property="og:site_name" content="{league}">'
        '<meta property="og:type" content="website"><meta name="twitter:card" content="summary">'
    )
    if address:
        own = safe(address)
        tags += f'<meta property="og:url" content="{own}"><link rel="canonical" href="{own}">'
    if not rules.site.search_engines:
        tags += '<meta name="robots" content="noindex, nofollow">'
    return Markup(tags)
