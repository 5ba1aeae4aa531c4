"""The desk as a signed-in maintainer sees it."""

import threading
from collections.abc import Callable

import streamlit as st

from dashboards.desk import (
    announce,
    changes,
    events,
    labels,
    names,
    organizers,
    players,
    races,
    settings,
    status,
    tuning,
    upload,
    waiting,
)
from dashboards.desk.memory import ADD_RESULTS, Desk, open_desk
from dashboards.desk.saves import show_news
from dashboards.ui.text import notice
from ladder.errors import Refusal
from pipelines.launch import warm_up
from pipelines.league import League

_SECTION = "section"
_SECTIONS: dict[str, Callable[[Desk], None]] = {
    ADD_RESULTS: upload.show,
    "Waiting": waiting.show,
    "Events": events.show,
    "Names": names.show,
    "Players": players.show,
    "Labels": labels.show,
    "Changes": changes.show,
    "Status": status.show,
    "Announce": announce.show,
    "Organizers": organizers.show,
    "Races": races.show,
    tuning.SECTION: tuning.show,
    "Settings": settings.show,
}


def show_desk(league: League) -> None:
    desk = open_desk(league)
    with st.container():
        status.alerts(league)
        tuning.suggest(league)
    if desk.next_section:
        st.session_state[_SECTION], desk.next_section = desk.next_section, None
    section = st.pills(
        "Section",
        list(_SECTIONS),
        default=ADD_RESULTS,
        required=True,
        key=_SECTION,
        bind="query-params",
        label_visibility="collapsed",
    )
    with st.container():
        show_news(desk)
    try:
        _SECTIONS[section](desk)
    except Refusal as refusal:
        notice(refusal.message, "error")
    _start_warming_up(league)


@st.cache_resource(show_spinner=False)
def _start_warming_up(league: League) -> None:
    """The quality gate loads while the maintainer looks for their file."""
    threading.Thread(target=warm_up, args=(league,), name="warm-up", daemon=True).start()
