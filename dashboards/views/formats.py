"""The format lab: the league's published study, or the same for a visitor's own event."""

import polars as pl
import streamlit as st

from dashboards.live.start_link import start_address
from dashboards.simulation.question import ask
from dashboards.ui.charts import show_chart
from dashboards.ui.session import current_league
from dashboards.ui.tables import download_csv, show_parts
from dashboards.ui.text import actions, heading, notice, refusals_shown, subheading
from dashboards.visitors import page_turn
from ladder.tournament.catalogue import format_title
from pipelines.simulation.answers import answer_visitor
from pipelines.simulation.findings import Findings
from pipelines.simulation.published import published_findings
from pipelines.site import formats_page
from pipelines.site.format_charts import heat_map, loss_bars

_OWN = "own-format-study"


def offer_start(findings: Findings, name: str, label: str) -> None:
    """A link to the organizer's form, filled in with the event as it was simulated."""
    format = findings.of_format(name)
    address = start_address(
        name,
        rounds=findings.rounds,
        table_size=findings.table_size,
        ties=format.ties,
        points=format.points,
    )
    if address:
        actions((label, address))


def show_comparison(findings: Findings) -> None:
    table = findings.table()
    played = table.filter(pl.col("format") != "random-order")
    show_parts([formats_page.comparison_heading()])
    show_chart(loss_bars(played if played.height else table))
    show_parts(formats_page.comparison_parts(findings))
    download_csv(table, "formats.csv")


def show_finishes(findings: Findings) -> None:
    subheading(
        "Where does each player finish?",
        "Each row is a player, from the best down. The thinner the diagonal, the better.",
    )
    names = [row.format for row in findings.formats]
    name = st.selectbox(
        "Format", names, index=names.index(findings.recommended), format_func=format_title
    )
    show_chart(heat_map(findings.heat(name)))
    if name != findings.recommended:
        offer_start(findings, name, "Start an event in this format")
    download_csv(findings.matrix, "finishes.csv")


heading(formats_page.TITLE, formats_page.LEAD)
published = published_findings(current_league())
with st.expander("Try your own event", expanded=published is None), refusals_shown():
    if request := ask(published):
        st.session_state.pop(_OWN, None)
        with st.spinner("Playing tournaments..."), page_turn() as checkpoint:
            st.session_state[_OWN] = answer_visitor(request, checkpoint)

own = st.session_state.get(_OWN)
if findings := own or published:
    show_parts(
        formats_page.advice_parts(findings, "Your event" if own else formats_page.LEAGUE_STUDY)
    )
    offer_start(findings, findings.recommended, "Start this event")
    if own and published:
        st.button("Back to the league's study", on_click=lambda: st.session_state.pop(_OWN, None))
    show_comparison(findings)
    show_finishes(findings)
else:
    notice(f"{formats_page.NO_STUDY} You can still try your own event above.")
