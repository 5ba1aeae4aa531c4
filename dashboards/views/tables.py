"""Find my table: a live event, read-only, for its players."""

from itertools import islice

import streamlit as st

from dashboards.live.table_finder import follow
from dashboards.ui.addresses import address
from dashboards.ui.session import current_league
from dashboards.ui.text import bullets, heading, notice
from pipelines.live.hosted import find_event, hosted_events, titles
from pipelines.publish.hidden_names import league_mask
from pipelines.site.text import link

MOST_LISTED = 20

league = current_league()
asked_for = st.query_params.get("event")

if asked_for and (folder := find_event(league, asked_for)):
    follow(league, folder)
else:
    heading("Find my table", "Where you sit in each round of an event that is being run here.")
    if asked_for:
        notice("That link is not to an event here. It may be over and put away.", "warning")
    if recent := dict(islice(hosted_events(league).items(), MOST_LISTED)):
        named = titles(recent, league_mask(league))
        bullets(link(title, address("tables", event=code)) for code, title in named.items())
    elif not asked_for:
        notice("No event is being run just now.")
