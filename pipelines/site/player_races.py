"""The races on a player's page: where they stand, and what each result earned."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import polars as pl
from markupsafe import Markup, escape

from ladder.wording import ordinal
from pipelines.site.links import Links
from pipelines.site.phrases import day
from pipelines.site.race_page import race_address, race_mark
from pipelines.site.race_words import status_in_words
from pipelines.site.text import link, subheading
from pipelines.snapshot.races import PublishedRace, current_races
from pipelines.snapshot.reader import Snapshot

_HEAD = (
    '<div class="ld-table"><table><thead><tr><th scope="col" class="ld-words">Event</th>'
    '<th scope="col" class="ld-number">Place</th><th scope="col" class="ld-number">Points</th>'
    "</tr></thead><tbody>"
)


def player_races(snapshot: Snapshot, links: Links, player_nos: Sequence[int]) -> dict[int, Markup]:
    """Each player's part, which is empty if they are in no current race.

    It takes many players at once, as the static site has a page for every one of them.
    """
    wanted = pl.col("player_no").is_in(pl.Series(player_nos, dtype=pl.UInt32).implode())
    sections: dict[int, list[str]] = defaultdict(list)
    for shown in current_races(snapshot):
        race = shown.race
        title = f"{race.season.name} season race" if race.is_default else race.title
        named = link(title, race_address(links, race))
        results = _result_rows(shown, links, wanted)
        for racer in shown.racers.filter(wanted).iter_rows(named=True):
            chasing = racer["needed"] is not None or racer["needed_place"] is not None
            below = "Below the qualifying line. " if chasing else ""
            sections[racer["player_no"]].append(
                f'<p class="ld-text">{ordinal(racer["rank"])} in the {named}, with '
                f"{racer['points']:.1f} points. {race_mark(race, racer)}\n"
                f"{below}{escape(status_in_words(shown, racer))}</p>"
                f"{_HEAD}{''.join(results[racer['player_no']])}</tbody></table></div>"
            )
    title = subheading("Races")
    return {
        player: Markup(f'<section class="ld-races">{title}{"".join(sections[player])}</section>')
        if player in sections
        else Markup()
        for player in player_nos
    }


def _result_rows(shown: PublishedRace, links: Links, wanted: pl.Expr) -> dict[int, list[str]]:
    @cache
    def event_cell(event: str, event_id: str) -> str:
        return (
            f'<td class="ld-words"><a href="{escape(links.event(event_id))}"><bdi>{escape(event)}'
        )

    rows: dict[int, list[str]] = defaultdict(list)
    columns = ("player_no", "event", "event_id", "date", "place", "points", "counted")
    for player, event, event_id, when, place, points, counted in (
        shown.results.filter(wanted).select(columns).iter_rows()
    ):
        note, style = ("counts", " ld-strong") if counted else ("does not count", "")
        rows[player].append(
            f"<tr>{event_cell(event, event_id)}</bdi></a><small>{day(when)} · {note}</small></td>"
            f'<td class="ld-number">{ordinal(place)}</td>'
            f'<td class="ld-number{style}">{points or 0:.1f}</td></tr>'
        )
    return rows
