"""The ladder as one searchable web page that needs no other file, for a club's own site."""

from datetime import date

import polars as pl
from markupsafe import Markup

from ladder.rules import Rules
from ladder.wording import count
from pipelines.site.phrases import contact_address, day
from pipelines.site.tables import Column, Table
from pipelines.site.templating import render

_WITHOUT_SCRIPTS = 200
_BRIEF = (Column("rank", "#"), Column("player", "Player"), Column("rating", "Rating", strong=True))


def render_page(ladder: pl.DataFrame, rules: Rules, as_of: date) -> bytes:
    """The page for a ladder's ranked players.

    The rows are data, which the page draws a screenful at a time, so its size hardly matters.
    """
    rows = ladder.drop_nulls("rank").select(
        "rank",
        "player",
        pl.col("rating", "movement").round().cast(pl.Int64),
        "events",
        "tier",
        pl.col("provisional").cast(pl.Int8),
    )
    # With no "<" in it, no name can end the script element that holds the data.
    data = rows.select(pl.all().implode()).write_ndjson().strip().replace("<", r"\u003c")
    return render(
        "site/templates/ladder.html",
        name=rules.league.name,
        summary=f"{count(rows.height, 'ranked player')} on {day(as_of)}",
        contact=contact_address(rules.league.contact, f"{rules.league.name}: an error"),
        active_days=count(rules.ranking.active_days, "day"),
        top=Table(rows, _BRIEF).html(0, _WITHOUT_SCRIPTS),
        data=Markup(data),
    ).encode()
