"""What all charts share."""

from typing import Any

import streamlit as st


def show_chart(chart: Any, description: str) -> None:
    """Show an Altair chart at the page's width. The description is read to blind visitors."""
    st.altair_chart(chart, width="stretch", alt=description)
