"""The ladder, where a player finds themselves."""

from datetime import date

import streamlit as st

from dashboards.ui.addresses import LINKS, address
from dashboards.ui.controls import Controls
from dashboards.ui.session import live_snapshot
from dashboards.ui.tables import download_csv, show_parts
from dashboards.ui.text import actions, notice
from ladder.rating.models import MODELS
from pipelines.site.ladder_notes import why_empty
from pipelines.site.ladder_table import ladder_download, ladder_parts
from pipelines.snapshot.ladder_view import (
    LadderFilter,
    filtered_ladder,
    first_event_date,
    player_labels,
)
from pipelines.snapshot.reader import Snapshot

CONTROLS = Controls()


def ask_filter(snapshot: Snapshot) -> LadderFilter:
    headline = snapshot.rules.ranking.headline
    with st.container(horizontal=True, wrap=False):
        search = CONTROLS.search("Find a player")
        with st.popover("Filters", icon=":material/tune:"):
            # The date comes first, since it decides which regions and factions there are.
            on = st.date_input(
                "The ladder on a past date",
                value=None,
                min_value=min(first_event_date(snapshot) or snapshot.as_of, snapshot.as_of),
                max_value=snapshot.as_of,
                format="YYYY-MM-DD",
                **CONTROLS.bound("date"),
            )
            region = CONTROLS.label("Home region", "region", choices(snapshot, "region", on))
            faction = CONTROLS.label("Main faction", "faction", choices(snapshot, "faction", on))
            model = st.segmented_control(
                "Rating model", MODELS, default=headline, required=True, **CONTROLS.bound("model")
            )
            inactive = st.toggle("Show inactive players", **CONTROLS.bound("inactive"))
    return LadderFilter(search, region, faction, None if model == headline else model, inactive, on)


def choices(snapshot: Snapshot, kind: str, on: date | None) -> list[str]:
    """Today's stay on offer, so that a change of date never drops a filter unnoticed."""
    then = player_labels(snapshot, kind, on) if on else []
    return sorted({*player_labels(snapshot, kind), *then}, key=str.casefold)


def show_ladder(snapshot: Snapshot) -> None:
    wanted = ask_filter(snapshot)
    rows = filtered_ladder(snapshot, wanted)
    show_parts(ladder_parts(snapshot, LINKS, wanted, rows), CONTROLS)
    if rows.height:
        download_csv(ladder_download(rows), "ladder.csv")


snapshot = live_snapshot()
if first_event_date(snapshot) is None:
    notice(why_empty(snapshot))
    actions(("Add results at the maintainers' desk", address("desk")))
else:
    show_ladder(snapshot)
