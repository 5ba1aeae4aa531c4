"""Whist schedules: type the names, and get the rounds."""

import polars as pl
import streamlit as st

from dashboards.live.option_boxes import draw_box
from dashboards.live.round_view import print_button
from dashboards.live.start_link import start_address
from dashboards.ui.tables import download_csv, show_table
from dashboards.ui.text import actions, caption, heading, notice
from dashboards.visitors import page_turn
from ladder import remedies
from ladder.errors import Refusal
from ladder.live.event import WHIST
from ladder.live.worth import WHIST_WORTH
from pipelines.live.sheets import schedule_sheets
from pipelines.live.whist_evening import Evening, as_entry_list, typed_players
from pipelines.site.tables import Column

# Anyone may ask, so the work is capped: by these, and by the visitors' turns.
MOST_PLAYERS, MOST_LETTERS = 104, 8000


@st.cache_resource(max_entries=32, show_spinner="Seating everyone...")
def planned(typed: str, rounds: int | None, draw: int) -> Evening:
    with page_turn() as checkpoint:
        names = typed_players(typed)
        if len(names) > MOST_PLAYERS:
            raise Refusal(
                f"This page seats up to {MOST_PLAYERS} players. ", remedies.SCHEDULE_ELSEWHERE
            )
        return Evening.plan(names, rounds, draw - 1, checkpoint)


heading("Whist schedules", "For Euchre, Whist and any game of two against two with new partners.")
with st.form("whist", border=False):
    typed = st.text_area(
        "Players",
        height=180,
        max_chars=MOST_LETTERS,
        placeholder="One name on each line, or just how many there are",
    )
    with st.container(horizontal=True):
        rounds = st.number_input("Rounds", 1, MOST_PLAYERS, None, placeholder="All", width=150)
        draw = draw_box(1)
    st.form_submit_button("Make the schedule", type="primary")

if not typed.strip():
    caption(
        "With 4, 5, 8, 9, 12, 13... players and all the rounds, everyone partners everyone once "
        "and opposes everyone twice. With any other numbers, no partner repeats and byes are even."
    )
    st.stop()

typed = typed[:MOST_LETTERS]
evening = planned(typed, rounds, draw)
notice(str(evening.balance), "success")
caption(WHIST_WORTH)
start = start_address(WHIST, rounds=len(evening.rounds), players=as_entry_list(typed), draw=draw)
actions(("Start this event", start))
with st.container(horizontal=True):
    print_button("Sheets to print", "whist.html", lambda: schedule_sheets("Whist", evening.rounds))
    download_csv(evening.seats, "whist.csv")

me = st.selectbox("Show the games of", evening.names, None, placeholder="Everyone", width=320)
columns = [
    Column("round", "Round", strong=True),
    Column("table", "Table", lambda table: str(table or "Bye")),
    Column("team_1", "Team 1"),
    Column("team_2", "Team 2"),
]
games = evening.games(me).with_columns(pl.col("table").cast(pl.Int64, strict=False).fill_null(0))
show_table(games, columns, key="games")
