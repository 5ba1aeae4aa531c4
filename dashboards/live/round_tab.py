"""A round on the organizer's page: seating it, and what there is to know and print."""

from functools import partial

import streamlit as st

from dashboards.live.actions import EventPage
from dashboards.live.round_view import REMATCHES_NAMED, print_button, round_name
from dashboards.live.score_form import score_form
from dashboards.live.score_pad import ScorePad
from dashboards.ui.text import bullets, caption, notice
from ladder.live.event import Event
from ladder.live.grades import card_remarks, event_remarks, round_remarks
from ladder.live.kinds import Kind
from ladder.live.next_round import pair_round
from ladder.live.scores import score_remarks
from ladder.live.whist_rounds import upcoming
from ladder.live.worth import worth
from pipelines.live.sheets import round_sheets, schedule_sheets


def round_tab(page: EventPage, pad: ScorePad) -> None:
    event = page.event
    # Containers that are always there keep the form in place while somebody types in it.
    with st.container():
        if not (event.finished or event.open_round):
            _next_round(page, pad)
        caption(worth(event))
        if event.kind is Kind.WHIST and len(event.remaining) >= 4:
            print_button(
                "Whole schedule to print",
                "schedule.html",
                lambda: schedule_sheets(event.name, (*event.rounds, *upcoming(event))),
            )
        round_no = _round_shown(event) if event.rounds else None
    pad.whole_page = True
    score_form(page, pad, round_no)


def _next_round(page: EventPage, pad: ScorePad) -> None:
    event, round_no = page.event, len(page.event.rounds) + 1
    for remark in event_remarks(event):
        notice(remark, "warning")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        resting = []
        if not event.is_cut(round_no):
            resting = st.multiselect(
                "Sitting out, with a bye",
                sorted(event.remaining),
                placeholder="Nobody in particular",
                key=f"resting-{page.code}-{round_no}",
            )
        pressed = st.button(f"Seat round {round_no}", type="primary")
    if pressed:
        pad.sheet.receipt = ""
        news = card_remarks(event) if resting else []
        page.change(lambda event: pair_round(event, resting), *news)


def _round_shown(event: Event) -> int:
    round_no = len(event.rounds)
    if round_no > 1:
        numbers = range(round_no, 0, -1)
        round_no = st.selectbox("Show", numbers, format_func=partial(round_name, event), width=260)
    seating = round_remarks(event, round_no, REMATCHES_NAMED)
    if remarks := [*seating, *score_remarks(event, round_no)]:
        bullets(remarks)
    print_button(
        "Seating and score slips to print",
        f"round-{round_no}.html",
        partial(round_sheets, event, round_no),
    )
    return round_no
