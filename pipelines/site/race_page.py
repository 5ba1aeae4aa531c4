"""A race's page: who has how many points, who qualifies, and what the others need."""

import polars as pl
from markupsafe import Markup

from ladder.races.race import Race
from ladder.wording import count
from pipelines.site.links import Links
from pipelines.site.phrases import day
from pipelines.site.race_words import counting_in_words, race_in_words, status_in_words
from pipelines.site.tables import Column, Part, Row, Table
from pipelines.site.text import (
    actions,
    badge,
    bullets,
    caption,
    dotted,
    heading,
    notice,
    subheading,
)
from pipelines.snapshot.races import PublishedRace, published_race, race_book
from pipelines.snapshot.reader import Snapshot

RULES_TITLE = "How points are earned"
_POINTS = Column("points", "Points", show="{:.1f}".format, strong=True)


def race_seasons(snapshot: Snapshot) -> list[tuple[str, str]]:
    """The name and season of every page. The default race is first, as is each current season."""
    book = race_book(snapshot)
    runs = (race for name in book.names for race in (book.race(name), *book.runs_of(name)))
    return [(race.name, race.season.name) for race in dict.fromkeys(runs)]


def race_parts(snapshot: Snapshot, links: Links, race: str, season: str) -> list[Part]:
    """The whole page, for a front end with no controls."""
    book = race_book(snapshot)
    shown = published_race(snapshot, book.race(race, season))
    others = [run for run in book.runs_of(race) if run != shown.race]
    parts: list[Part] = [race_heading(shown), other_races(snapshot, links, shown.race)]
    parts += [*racers(shown, shown.racers, links), *clubs(shown)]
    parts += [subheading(RULES_TITLE), bullets(race_in_words(shown.race))]
    if others:
        seasons = ((run.season.name, race_address(links, run, run.season.name)) for run in others)
        parts += [subheading("Other seasons"), actions(*seasons)]
    return parts


def race_address(links: Links, race: Race, season: str | None = None) -> str:
    """By default in its current season."""
    return links.race(None if race.is_default else race.name, season)


def race_heading(shown: PublishedRace, *filters: str | None) -> Markup:
    race = shown.race
    dates = f"{day(race.season.start)} to {day(race.season.end)}"
    brief = counting_in_words(race.rules, whole_race=shown.whole)
    return heading(race.title, dotted(*filters, dates, brief))


def other_races(snapshot: Snapshot, links: Links, race: Race) -> Markup:
    book = race_book(snapshot)
    others = [book.race(name) for name in book.names if name.casefold() != race.name.casefold()]
    return actions(*((r.name, race_address(links, r)) for r in others)) if others else Markup()


def racers(shown: PublishedRace, rows: pl.DataFrame, links: Links, search: str = "") -> list[Part]:
    """The race's table, or those of its `racers` that a search found."""
    if rows.is_empty():
        who = f"Nobody matching “{search}”" if search else "Nobody"
        return [notice(f"{who} has points in this race.")]

    def about(racer: Row) -> str:
        results = count(racer["events"], "result")
        marked = racer["qualified"] and racer["invited_by"] is None
        status = "" if marked else status_in_words(shown, racer)
        return f"{results}. {status}" if status else results

    columns = [
        Column("rank", "#"),
        Column(
            "player",
            "Player",
            beside=lambda racer: race_mark(shown.race, racer),
            below=about,
            link=links.player_in,
        ),
        _POINTS,
    ]
    if shown.race.rules.best_results and not shown.race.finished:
        beat = Column("to_improve", "Next result must beat", show="{:.1f}".format, wide_only=True)
        columns.insert(2, beat)
    parts: list[Part] = [Table(rows, columns, None if search else _divider(shown), paged=True)]
    if shown.needs.table.height:
        parts.append(caption(NEED_CAVEAT))
    elif not shown.whole:
        parts.append(caption("This counts only some results, so it settles no places."))
    return parts


NEED_CAVEAT = (
    "What you need allows for the old result that a new one would replace. It holds while your "
    "rivals add no points, so the line may rise."
)


def race_mark(race: Race, racer: Row) -> Markup:
    if racer["invited_by"] is not None:
        return badge("invited", "tier", f"Invited at {racer['invited_by']}")
    if racer["qualified"]:
        label = "qualified" if race.finished else "qualifying"
        return badge(label, "tier", "Above the qualifying line")
    return Markup()


def clubs(shown: PublishedRace) -> list[Part]:
    members = shown.race.rules.clubs
    if not members or shown.clubs.is_empty():
        return []
    columns = [Column("rank", "#"), Column("club", "Club"), Column("members", "Members"), _POINTS]
    lead = f"The points of each club's best {count(members, 'member')}."
    return [subheading("Clubs", lead), Table(shown.clubs, columns)]


def _divider(shown: PublishedRace) -> tuple[int, str] | None:
    if (line := shown.standing.line) is None:
        return None
    by_points = pl.col("qualified") & pl.col("invited_at").is_null()
    last = shown.table.select(by_points.arg_true().max()).item()
    return last + 1, f"Qualifying line: {line:.1f} points"
