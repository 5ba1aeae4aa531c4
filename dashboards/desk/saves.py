"""The one way in which the desk changes anything."""

import logging
from collections.abc import Callable, Iterable

import streamlit as st

from dashboards.access import author, check_maintainer
from dashboards.cookies import run_script
from dashboards.desk.memory import Desk
from dashboards.ui.addresses import event_address
from dashboards.ui.text import notice, paragraph
from ladder.errors import Refusal
from ladder.messages import Message
from pipelines.league.author import made_by
from pipelines.league.failed_runs import explain
from pipelines.league.shortfalls import watching_for_shortfall
from pipelines.site.text import link
from pipelines.steps.status import league_status

_AT_THE_DESK = "the desk"  # A shared password does not say who is using it.
_UNFINISHED = "That did not finish. “Changes” shows whether anything was stored."


def write(desk: Desk, step: Callable[[], Iterable[str]], doing: str = "Publishing…") -> None:
    """Take a step if the visitor is still a maintainer, then start the page again with its news."""
    last_run = league_status(desk.league).last_run
    with st.spinner(doing):
        refusal = _take(desk, step)
    status = league_status(desk.league)
    if refusal and not (status.failed and status.last_run != last_run):
        notice(refusal.message, "error")
        return
    if refusal:  # The failed run is reported at the top, with its reason.
        desk.news = _UNFINISHED, "error"
    st.rerun()


def _take(desk: Desk, step: Callable[[], Iterable[str]]) -> Refusal | None:
    try:
        check_maintainer(desk.league)
        with made_by(author(desk.league) or _AT_THE_DESK), watching_for_shortfall() as shortfall:
            news = Message.of_lines(step())
        desk.news = news, "warning" if shortfall.found else "success"
    except Refusal as refusal:
        return refusal
    except Exception as error:
        logging.getLogger(__name__).exception("A change made at the desk failed")
        return Refusal(f"{_UNFINISHED}\n{explain(error)}")
    desk.confirming = None
    desk.forms += 1
    return None


def show_news(desk: Desk) -> None:
    """Say once what the last change did. Its button may have been far down the page."""
    if desk.news is None:
        return
    notice(*desk.news)
    if desk.new_event_id:
        paragraph(link("See the event's page", event_address(desk.new_event_id)))
    run_script(f'document.querySelector(".stMain")?.scrollTo(0, 0) // change {desk.forms}')
    desk.news = desk.new_event_id = None


def ask_first(desk: Desk, label: str, key: str) -> None:
    """A button whose change is made only once it is `confirmed`."""
    st.button(label, key=key, on_click=setattr, args=(desk, "confirming", key))


def confirmed(desk: Desk, key: str, warning: str, label: str) -> bool:
    if desk.confirming != key:
        return False
    notice(warning, "warning")
    with st.container(horizontal=True):
        agreed = st.button(label, key=f"{key}-yes", type="primary")
        st.button("Cancel", key=f"{key}-no", on_click=setattr, args=(desk, "confirming", None))
    return agreed
