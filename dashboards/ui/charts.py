"""Drawing a chart."""

import streamlit as st

from pipelines.site.charts import Chart


def show_chart(chart: Chart) -> None:
    spec = {"layer": chart.layers, "height": chart.height}
    st.vega_lite_chart(chart.data, spec, width="stretch", alt=chart.description)
