"""Organizers: making, trusting and revoking their personal links."""

from collections.abc import Callable
from urllib.parse import urljoin

import streamlit as st

from dashboards.access import check_maintainer
from dashboards.desk.memory import Desk
from dashboards.desk.rows import two_lines
from dashboards.desk.saves import ask_first, confirmed
from dashboards.ui.text import caption, notice, refusals_shown
from pipelines.access.organizers import (
    LONGEST_NAME,
    Organizer,
    add_organizer,
    organizers,
    personal_link,
    remove_organizer,
    renew_link,
    set_trusted,
)

_NEW_LINK = "organizers.new-link"


def show(desk: Desk) -> None:
    caption(
        "With a personal link, an organizer sends in results and runs their own live events. "
        "They see neither the desk nor a hidden name that they did not type."
    )
    with st.container():
        _new_link()
    with st.form(desk.key("organizer"), border=False):
        name = st.text_input("Organizer's name", max_chars=LONGEST_NAME)
        trusted = st.checkbox("Trusted: publish their results without my approval")
        with st.expander("They have an account"):
            email = st.text_input("E-mail address", help="They then sign in, and get no link.")
        if st.form_submit_button("Add the organizer", type="primary"):
            _change(
                desk,
                name,
                "is an organizer.",
                lambda: add_organizer(desk.league, name, trusted=trusted, email=email.strip()),
            )
    for organizer in organizers(desk.league):
        with st.container(border=True, gap="xsmall"):
            _organizer(desk, organizer)


def _new_link() -> None:
    if _NEW_LINK in st.session_state:
        name, secret = st.session_state[_NEW_LINK]
        notice(f"Send this link to {name} alone. It is not stored, so copy it now.")
        link = personal_link(urljoin(st.context.url or "", "."), secret)
        st.code(link, language=None, wrap_lines=True)
        st.button("I have sent it", on_click=st.session_state.pop, args=(_NEW_LINK, None))


def _organizer(desk: Desk, organizer: Organizer) -> None:
    league, name, trusted, key = desk.league, organizer.name, organizer.trusted, organizer.id
    results = "are published at once" if trusted else "wait for approval"
    two_lines(name, f"{organizer.email or 'Has a link'}. Their results {results}.")
    with st.container(horizontal=True):
        if st.button("Stop trusting" if trusted else "Trust", key=f"trust-{key}-{trusted}"):
            news = "needs approval." if trusted else "is trusted."
            _change(desk, name, news, lambda: set_trusted(league, name, not trusted))
        if organizer.email is None:
            ask_first(desk, "New link", f"renew-{key}")
        ask_first(desk, "Revoke", f"revoke-{key}")
    if confirmed(desk, f"renew-{key}", "Their present link will stop working.", "Make a new link"):
        _change(desk, name, "has a new link.", lambda: renew_link(league, name))
    warning = "They will be shut out at once. Their events and results stay."
    if confirmed(desk, f"revoke-{key}", warning, "Revoke now"):
        _change(desk, name, "is shut out.", lambda: remove_organizer(league, name))


def _change(desk: Desk, name: str, news: str, step: Callable[[], object]) -> None:
    """A step that gives text has made a link's secret."""
    with refusals_shown():
        check_maintainer(desk.league)
        secret = step()
        desk.news, desk.confirming = (f"{name} {news}", "success"), None
        desk.forms += 1
        st.session_state.pop(_NEW_LINK, None)
        if isinstance(secret, str):
            st.session_state[_NEW_LINK] = name, secret
        st.rerun()
