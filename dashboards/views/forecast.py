"""Each entrant's chances at a coming event, and the place that they need."""

import streamlit as st

from dashboards.ui.addresses import LINKS
from dashboards.ui.controls import Controls
from dashboards.ui.session import live_snapshot
from dashboards.ui.tables import download_csv, show_parts
from dashboards.ui.text import bullets, heading, notice, subheading
from dashboards.ui.tier_picker import ask_tier
from dashboards.visitors import page_turn
from pipelines.site.entry_list import (
    MOST_CHARACTERS,
    keep_list,
    kept_list,
    latest_field,
    pasted_forecast,
)
from pipelines.site.forecast_page import forecast_parts
from pipelines.site.race_stakes import race_points_table, stakes_in_words
from pipelines.snapshot.forecast import Forecast
from pipelines.snapshot.ladder_view import first_event_date
from pipelines.snapshot.race_points import points_by_place
from pipelines.snapshot.reader import Snapshot

CONTROLS = Controls("forecast-")
LIST = "forecast-list"  # The address names the pasted list, so that Back restores it.
ANSWER = "forecast-answer"


def forecast_for(snapshot: Snapshot, entrants: str, rounds: int) -> Forecast:
    """Turning a page of the table takes no new turn."""
    question = (snapshot.stamp, entrants, rounds)
    if st.session_state.get(ANSWER, [None])[0] != question:
        with page_turn() as checkpoint:
            answer = pasted_forecast(snapshot, entrants, rounds, checkpoint)
        st.session_state[ANSWER] = question, answer
    forecast: Forecast = st.session_state[ANSWER][1]
    return forecast


def show_races(snapshot: Snapshot, forecast: Forecast) -> None:
    subheading("Race points")
    tier = ask_tier(snapshot, CONTROLS)
    points = points_by_place(
        snapshot,
        forecast.entrants.height,
        forecast.rounds,
        tier=tier,
        field_strength=forecast.field_strength,
    )
    bullets(stakes_in_words(points))
    with st.expander("Every place"):
        show_parts([race_points_table(points)], "places-page")


def restore_list() -> None:
    if "entrants" in st.session_state or LIST not in st.query_params:
        return
    if (text := kept_list(st.query_params[LIST])) is None:
        notice("Entry lists are kept only for a while. Please paste yours again.")
    st.session_state["entrants"] = text or ""


snapshot = live_snapshot()
heading(
    "Event forecast", "Paste an entry list to see each player's chances, and the place they need."
)
restore_list()
with st.form("entry-list", border=False):
    entrants = st.text_area(
        "Entrants, one on each line, with their faction in brackets if you know it",
        key="entrants",
        height=160,
        max_chars=MOST_CHARACTERS,
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rounds = st.number_input(
            "Rounds", 1, 99, 5, width=140, key="forecast-rounds", bind="query-params"
        )
        st.form_submit_button("Forecast", type="primary")
if entrants.strip():
    if st.query_params.get(LIST) != (key := keep_list(entrants)):
        st.query_params[LIST] = key
    forecast = forecast_for(snapshot, entrants, rounds)
    show_parts(forecast_parts(forecast, LINKS), CONTROLS)
    download_csv(forecast.table, "forecast.csv")
    show_races(snapshot, forecast)
else:
    st.query_params.pop(LIST, None)
    if first_event_date(snapshot):
        st.button(
            "Try it with the latest event's players",
            type="tertiary",
            icon=":material/group:",
            on_click=lambda: st.session_state.update(entrants=latest_field(snapshot)),
        )
