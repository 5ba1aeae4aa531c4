"""The dashboard's entry point, which Streamlit runs afresh for every interaction."""

from dashboards.ui.frame import show_page

show_page()
