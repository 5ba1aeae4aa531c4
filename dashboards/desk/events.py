"""Events: find a stored one, to change it or withdraw it."""

from collections.abc import Mapping
from typing import Any

import streamlit as st
from markupsafe import Markup

from dashboards.desk import event_form
from dashboards.desk.memory import Desk
from dashboards.desk.rows import cards, entry
from dashboards.desk.saves import ask_first, confirmed, write
from dashboards.ui.addresses import event_address
from dashboards.ui.text import notice
from ladder.errors import Refusal
from ladder.wording import count
from pipelines.desk.event_drafts import EventDraft
from pipelines.site.phrases import day
from pipelines.site.text import link
from pipelines.steps.corrections import remove_event


def show(desk: Desk) -> None:
    if desk.event and not desk.event.is_current(desk.state):
        desk.close_event()
        notice(
            "Somebody changed that event while you had it open, so your changes were not "
            "published. Open it again to see how it stands.",
            "warning",
        )
    if desk.event:
        event_form.show(desk, desk.event)
        return
    if desk.records.events().is_empty():
        notice("There are no events yet. Load the first under “Add results”.")
        return
    text = st.text_input("Find an event", placeholder="Name or year", icon=":material/search:")
    events = desk.records.events(text)
    if events.is_empty():
        notice("No event matches that.")
    for card, event in cards(events, "desk-events"):
        with card:
            _event(desk, event)


def _event(desk: Desk, event: Mapping[str, Any]) -> None:
    def open_event() -> None:
        desk.close_event()
        try:
            desk.event = EventDraft.of(desk.state, event["event_id"])
        except Refusal as refusal:
            desk.news = refusal.message, "error"

    key = f"desk-withdraw-{event['event_id']}"
    name = Markup("<b>{}</b>").format(link(event["event"], event_address(event["event_id"])))
    size = f"{count(event['players'], 'player')}, {count(event['rounds'], 'round')}"
    with entry(name, f"{day(event['date'])}, {size}"):
        st.button("Open", key=f"desk-open-{event['event_id']}", on_click=open_event)
        ask_first(desk, "Withdraw", key)
    warning = "Ratings will be as if it had never been played. It can be undone under “Changes”."
    if confirmed(desk, key, warning, "Withdraw and publish"):
        write(desk, lambda: remove_event(desk.league, event["event_id"], event["date"]).lines())
