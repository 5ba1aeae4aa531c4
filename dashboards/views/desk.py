"""The maintainers' desk."""

import streamlit as st

from dashboards.access import require_maintainer, sign_out_button
from dashboards.ui.session import current_league
from dashboards.ui.text import heading

league = current_league()
title = st.container(horizontal=True, vertical_alignment="center", wrap=False)
with title:
    heading("Maintainers' desk")
require_maintainer(league)
with title:
    sign_out_button()

# Imported past the gate, so that a passing visitor does not make the server load every step.
from dashboards.desk.page import show_desk  # noqa: E402

show_desk(league)
