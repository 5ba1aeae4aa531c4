"""Tables a page at a time, and their downloads."""

from collections.abc import Callable, Iterable, Sequence

import polars as pl
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboards.ui.controls import Controls
from pipelines.league.tables import to_spreadsheet
from pipelines.site.tables import Column, Part, Table

PAGE_SIZE = 50


def show_parts(parts: Iterable[Part], key: str | Controls | None = None) -> None:
    """Show fragments from `pipelines.site`. The key is for the pager of their long table."""
    for part in parts:
        if isinstance(part, Table):
            place, start, rows = paged(part.rows, key if part.paged else None)
            place.html(part.html(start, rows.height))
        elif part:
            st.html(part)


def show_table(
    frame: pl.DataFrame,
    columns: Sequence[Column],
    *,
    key: str | Controls | None = None,
    divider: tuple[int, str] | None = None,
) -> None:
    """Show a frame. With a key it is shown a page at a time.

    A divider is a labelled line under the given number of rows.
    """
    show_parts([Table(frame, columns, divider, paged=True)], key)


def paged(
    frame: pl.DataFrame, key: str | Controls | None, size: int = PAGE_SIZE
) -> tuple[DeltaGenerator, int, pl.DataFrame]:
    """Add a pager if one is needed. Gives a place above it, the rows skipped, and the page's rows.

    Given the page's controls as its key, the pager is kept in the address along with them.
    """
    if key is None or frame.height <= size:
        return st.container(), 0, frame
    name = key if isinstance(key, str) else key.pager
    with st.container(key=f"paged-{name}", horizontal_alignment="center"):
        place = st.container()
        page = st.pagination(
            -(-frame.height // size),
            key=name,
            max_visible_pages=5,
            bind=None if isinstance(key, str) else "query-params",
        )
    return place, (page - 1) * size, frame.slice((page - 1) * size, size)


def download_csv(
    table: pl.DataFrame | Callable[[], pl.DataFrame],
    file_name: str,
    label: str = "Download CSV",
) -> None:
    """A download button. Nothing is computed or sent until it is pressed."""
    st.download_button(
        label,
        lambda: to_spreadsheet(table() if callable(table) else table),
        file_name=file_name,
        mime="text/csv",
        key=f"download-{file_name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
