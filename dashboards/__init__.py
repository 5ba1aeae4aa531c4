"""The Streamlit dashboard. Pages hold no logic: they call the snapshot and the steps."""
