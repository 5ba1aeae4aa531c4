"""One player, at a link that lasts."""

import polars as pl
import streamlit as st
from markupsafe import Markup

from dashboards.ui.addresses import LINKS, address
from dashboards.ui.charts import show_chart
from dashboards.ui.results import show_results
from dashboards.ui.session import live_snapshot, name_the_tab
from dashboards.ui.tables import download_csv, show_parts
from dashboards.ui.text import actions, heading, notice
from ladder.rating.models import MODELS
from pipelines.site.player_page import RESULT_COLUMNS, above_chart, below_chart, below_results
from pipelines.site.player_races import player_races
from pipelines.site.rating_charts import history_chart
from pipelines.snapshot.player import Player, player_at
from pipelines.snapshot.profiles import profiles_from
from pipelines.snapshot.reader import Snapshot
from pipelines.snapshot.scored_results import results_of


def show_player(snapshot: Snapshot, player: Player, model: str) -> None:
    rules, numbers = snapshot.rules, [player.player_no]
    name_the_tab(player.player, rules.league.name)
    results = results_of(snapshot, numbers, model)
    [profile] = profiles_from(snapshot, numbers, results, model)
    show_parts(above_chart(profile, rules))
    if profile.history:
        history = pl.DataFrame(profile.history, ["date", "rating"], orient="row")
        show_chart(history_chart([(player.player, history)], rules.classic.start))
    races = player_races(snapshot, LINKS, numbers).get(player.player_no, Markup())
    show_parts(below_chart(profile, rules, LINKS, races))
    show_results(results, rules)
    download_csv(results.select(RESULT_COLUMNS), "results.csv")
    show_parts(below_results(rules))


snapshot = live_snapshot()
if player := player_at(snapshot, st.query_params.get("id", "")):
    asked = st.query_params.get("by", "")
    show_player(snapshot, player, asked if asked in MODELS else snapshot.rules.ranking.headline)
else:
    heading("No such player")
    notice("This link does not lead to a player. Part of it may have been cut off.")
    actions(("Search the ladder", address()))
