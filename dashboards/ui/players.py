"""How players appear in tables, and the controls that the players' pages share."""

import streamlit as st
from markupsafe import Markup

from dashboards.ui.addresses import player_address
from dashboards.ui.tables import Row, first_page
from dashboards.ui.text import badge
from ladder.rating import MODELS
from pipelines.snapshot.phrases import exact


def player_link(row: Row, model: str = MODELS[0]) -> str | None:
    """Hidden players and strangers have no page."""
    if row.get("hidden") or row["player_id"] is None:
        return None
    return player_address(row["player_id"], model)


def marks(row: Row) -> Markup:
    """Badges for a row of the ladder."""
    badges = []
    if row["tier"] is not None:
        tier = exact(row["tier"])
        badges.append(badge(f"{tier}+", "tier", f"Rated {tier} or more"))
    if row["rating"] is None:
        badges.append(badge("unrated", hint="No rated event yet"))
    elif row["rank"] is None:
        badges.append(badge("inactive", hint="No recent rated event"))
    elif row["provisional"]:
        badges.append(badge("provisional", hint="Based on few events"))
    return Markup(" ").join(badges)


def search_box(label: str) -> str:
    return st.text_input(
        label,
        key="q",
        type="search",
        placeholder=label,
        label_visibility="collapsed",
        max_chars=100,
        live=True,
        bind="query-params",
        on_change=first_page,
    ).strip()


def label_choice(label: str, key: str, options: list[str]) -> str | None:
    """A region or a faction to narrow a table to. A league that has none is not asked."""
    if not options:
        return None
    return st.selectbox(
        label,
        options,
        index=None,
        key=key,
        placeholder=f"All {key}s",
        bind="query-params",
        on_change=first_page,
    )


def model_choice() -> str:
    chosen = st.segmented_control(
        "Rating model",
        MODELS,
        default=MODELS[0],
        required=True,
        key="model",
        bind="query-params",
        on_change=first_page,
    )
    return chosen or MODELS[0]
