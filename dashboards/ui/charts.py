"""What all charts share."""

from typing import Any

import streamlit as st

# Okabe and Ito's palette, as in the theme: colour-blind-safe, and legible on light and dark.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#b8a800")
GREY = "#8c8c8c"


def show_chart(chart: Any, description: str) -> None:
    """Show an Altair chart at the page's width. The description is read to blind visitors."""
    st.altair_chart(chart, width="stretch", alt=description)
