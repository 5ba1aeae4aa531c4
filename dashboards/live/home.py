"""The organizer's page while no event is open."""

import streamlit as st

from dashboards.live.actions import show_news
from dashboards.live.results_box import results_box
from dashboards.live.score_pad import ScorePad
from dashboards.live.start_form import start_form
from dashboards.ui.addresses import address
from dashboards.ui.text import bullets, notice, subheading
from pipelines.access.staff import Staff
from pipelines.league import League
from pipelines.live.hosted import GONE, hosted_events, titles
from pipelines.live.score_sheet import described
from pipelines.site.text import link


def show_home(league: League, staff: Staff, stranded: ScorePad | None) -> None:
    """`stranded` is the typing for an event that the address names, and that is not here."""
    show_news()
    if stranded:
        unsaved = [f"{described(score)}." for score in stranded.sheet.typed.values()]
        notice("\n".join([GONE, *(["Not stored:", *unsaved] if unsaved else [])]), "warning")
    if staff.is_maintainer:
        _live_events(league, staff)
        return
    sections = ["Send in results", "Run an event"]
    came_to_start = "format" in st.query_params
    results, events = st.tabs(sections, default=sections[came_to_start])
    with results:
        results_box(league, staff)
    with events:
        _live_events(league, staff)


def _live_events(league: League, staff: Staff) -> None:
    if events := titles(hosted_events(league, staff)):
        subheading("Carry on with an event")
        bullets(link(name, address("organizer", event=code)) for code, name in events.items())
    subheading("Start an event")
    start_form(league)
