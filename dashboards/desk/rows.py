"""Lists in which every entry has a button, which a table cannot hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl
import streamlit as st
from markupsafe import Markup

PAGE_SIZE = 10


@contextmanager
def entry(title: str, note: str) -> Iterator[None]:
    """Two lines of text, with the block's buttons to their right."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        two_lines(title, note)
        yield


def two_lines(title: str, note: str) -> None:
    st.html(
        Markup('<div class="ld-text"><bdi>{}</bdi><p class="ld-caption">{}</p></div>').format(
            title, note
        )
    )


def one_page(table: pl.DataFrame, key: str) -> Iterator[dict[str, Any]]:
    """The rows of the page that is open. After the last comes the means to turn it."""
    pages = -(-table.height // PAGE_SIZE)
    key = f"{key}-of-{pages}"
    start = (st.session_state.get(key, 1) - 1) * PAGE_SIZE
    yield from table.slice(start, PAGE_SIZE).iter_rows(named=True)
    if pages > 1:
        with st.container(horizontal_alignment="center"):
            st.pagination(pages, key=key, max_visible_pages=5)
