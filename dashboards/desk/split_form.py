"""Giving some of a player's results to somebody else."""

from collections.abc import Mapping
from typing import Any

import polars as pl
import streamlit as st

from dashboards.desk.memory import Desk
from dashboards.desk.player_picker import another_player
from dashboards.desk.saves import write
from dashboards.ui.tables import show_table
from dashboards.ui.text import paragraph
from ladder.identity.directory import Player
from ladder.identity.splits import Selection
from pipelines.site.phrases import day
from pipelines.site.tables import Column
from pipelines.steps import names

_NAMESAKE, _NEW, _KNOWN = "Somebody with the same name", "A new player", "A player on the ladder"


def split(desk: Desk, player: Player) -> None:
    results = desk.records.results_of(player)
    if results.height < 2:
        paragraph("They have only one result. If it is somebody else's, use “Merge” or “Rename”.")
        return
    _move_results(desk, player, results)
    spellings = results["player"].unique(maintain_order=True).to_list()
    if len(spellings) > 1:
        with st.expander("Two of the spellings are two people"):
            _part_spellings(desk, spellings)


def _part_spellings(desk: Desk, spellings: list[str]) -> None:
    paragraph("Each keeps the results under their own spelling, including those still to come.")
    one = st.selectbox("One person", spellings)
    other = st.selectbox("Another person", [name for name in spellings if name != one])
    if st.button("Part them and publish"):
        write(desk, lambda: names.distinct(desk.league, one, other).lines)


def _move_results(desk: Desk, player: Player, results: pl.DataFrame) -> None:
    paragraph("For results that are somebody else's. Type a year, spelling or club to find them.")
    labels = {row["event_id"]: _label(row) for row in results.iter_rows(named=True)}
    event_ids = st.multiselect(
        "Results to move",
        labels,
        format_func=labels.__getitem__,
        key=desk.key(f"split-{player.id}"),
    )
    if not event_ids:
        return
    columns = [
        Column("event", "Event", below=lambda row: day(row["date"])),
        Column("typed_name", "Typed as"),
        Column("place", "Place"),
    ]
    show_table(results.filter(pl.col("event_id").is_in(event_ids)), columns, key=desk.key("moved"))
    owner = st.radio("Whose are they?", (_NAMESAKE, _NEW, _KNOWN), key=desk.key("owner"))
    to = None
    if owner == _NEW:
        to = st.text_input("Their name", max_chars=200, key=desk.key("new-name"))
    elif owner == _KNOWN:
        if not (other := another_player(desk, "Find that player", "split-to", player)):
            return
        to = other.id
    if st.button("Split and publish", type="primary"):
        which = Selection(event_ids=tuple(event_ids))
        write(desk, lambda: names.split(desk.league, player.id, which, to).lines)


def _label(result: Mapping[str, Any]) -> str:
    parts = (result[column] for column in ("event", "player", "club", "region"))
    return " · ".join([day(result["date"]), *filter(None, parts)])
