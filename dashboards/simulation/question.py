"""The form in which a visitor describes their own event."""

from collections.abc import Callable

import streamlit as st

from ladder.simulation.fields import FEWEST_PLAYERS, PRESETS, Field, normal_field, uniform_field
from ladder.tournament.formats import LARGEST_TABLE, SMALLEST_TABLE, Ties
from pipelines.simulation.answers import VISITOR_PLAYERS, VISITOR_ROUNDS
from pipelines.simulation.findings import Findings
from pipelines.simulation.request import USUAL_ROUNDS, USUAL_TABLE, Request, parse_points

_LUCK = {"Half as much": 0.5, "As usual": 1.0, "Twice as much": 2.0}
_TIES: dict[str, Ties] = {"The better seed": "seed", "Drawing lots": "lot"}


def ask(published: Findings | None) -> Request | None:
    """The visitor's event, on the rerun in which they submit it."""
    fields: dict[str, Callable[[int], Field]] = {
        **({"As in this league's study": published.field.resized} if published else {}),
        "A bell curve of skill": normal_field,
        "Evenly spread skill": uniform_field,
        "One clear favourite": PRESETS["study-28"].resized,
    }
    usual = (28, USUAL_ROUNDS, USUAL_TABLE)
    if published:
        usual = (published.field.players, published.rounds, published.table_size)
    with st.form("event", border=False):
        left, middle, right = st.columns(3)
        players = left.number_input(
            "Players", FEWEST_PLAYERS, VISITOR_PLAYERS, min(usual[0], VISITOR_PLAYERS)
        )
        rounds = middle.number_input("Rounds", 1, VISITOR_ROUNDS, min(usual[1], VISITOR_ROUNDS))
        size = right.number_input("Players at a table", SMALLEST_TABLE, LARGEST_TABLE, usual[2])
        left, middle, right = st.columns(3)
        field = fields[left.selectbox("Who plays", fields)](players)
        luck = _LUCK[middle.selectbox("Luck in the game", _LUCK, index=1)]
        ties = _TIES[right.selectbox("Ties are settled by", _TIES)]
        points = st.text_input(
            "Points from first place to last", placeholder="From 10 down to 1", max_chars=60
        )
        if not st.form_submit_button("Compare formats", type="primary"):
            return None
    return Request(
        field,
        rounds,
        size,
        spread=field.spread * luck,
        points=parse_points(points) if points.strip() else None,
        ties=ties,
    )
