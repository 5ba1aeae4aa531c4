"""Tables that read well on a phone, and their downloads."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import polars as pl
import streamlit as st
from markupsafe import Markup, escape

from pipelines.snapshot.phrases import day, signed, whole
from pipelines.tables import to_csv

Row = Mapping[str, Any]
PAGE_SIZE = 50

# Without this mark Excel takes UTF-8 for the system's code page, and garbles every accent.
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def plain(value: Any) -> str:
    """A value as a player would write it: whole numbers, and dates in words."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, float):
        return whole(value)
    return day(value) if isinstance(value, date) else str(value)


def change(value: float) -> Markup:
    """A gain or loss, marked by its sign as well as its colour."""
    direction = "up" if round(value) > 0 else "down" if round(value) < 0 else "level"
    return Markup('<span class="ld-{}">{}</span>').format(direction, signed(value))


@dataclass(frozen=True)
class Column:
    """How to show one column of a frame."""

    name: str
    title: str
    show: Callable[[Any], str] = plain  # never given a null
    beside: Callable[[Row], str] | None = None  # marks that follow the value
    below: Callable[[Row], str] | None = None  # a second, quieter line
    link: Callable[[Row], str | None] | None = None  # a tap anywhere on the row follows it
    wide_only: bool = False  # left out on a phone
    strong: bool = False


def show_table(
    frame: pl.DataFrame,
    columns: Sequence[Column],
    *,
    key: str | None = None,
    divider: tuple[int, str] | None = None,
) -> None:
    """Show a frame. With a key it is shown a page at a time.

    A divider is a labelled line under the given number of rows.
    """
    start = page_start(frame.height, key) if key else 0
    rows = frame.slice(start, PAGE_SIZE if key else None)
    styles = [_style(column, frame.schema[column.name]) for column in columns]
    head = "".join(
        f'<th scope="col" class="{style}">{escape(column.title)}</th>'
        for column, style in zip(columns, styles, strict=True)
    )
    body = []
    for number, row in enumerate(rows.iter_rows(named=True), start + 1):
        cells = (
            f'<td class="{style}">{_cell(column, row)}</td>'
            for column, style in zip(columns, styles, strict=True)
        )
        body.append(f"<tr>{''.join(cells)}</tr>")
        if divider and divider[0] == number:
            label = escape(divider[1])
            body.append(f'<tr class="ld-divider"><td colspan="{len(columns)}">{label}</td></tr>')
    st.html(
        f'<div class="ld-table"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(body)}</tbody></table></div>"
    )
    if key:
        pager(frame.height, key)


def page_start(total: int, key: str) -> int:
    """The number of rows before the page that the visitor has turned to."""
    page = st.session_state.get(key, 1)
    return (page - 1) * PAGE_SIZE if page <= _page_count(total) else 0


def pager(total: int, key: str) -> None:
    if total > PAGE_SIZE:
        with st.container(horizontal_alignment="center", key=f"pager-{key}"):
            st.pagination(_page_count(total), key=key, max_visible_pages=5)


def download_csv(
    table: pl.DataFrame | Callable[[], pl.DataFrame],
    file_name: str,
    label: str = "Download CSV",
) -> None:
    """A download button. Nothing is computed or sent until it is pressed."""
    st.download_button(
        label,
        lambda: _BYTE_ORDER_MARK + to_csv(table() if callable(table) else table),
        file_name=file_name,
        mime="text/csv",
        key=f"download-{file_name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def _page_count(total: int) -> int:
    return max(1, -(-total // PAGE_SIZE))


def _style(column: Column, kind: pl.DataType) -> str:
    styles = {
        "ld-number": kind.is_numeric(),
        "ld-words": kind == pl.String,
        "ld-wide": column.wide_only,
        "ld-strong": column.strong,
    }
    return " ".join(style for style, applies in styles.items() if applies)


def _cell(column: Column, row: Row) -> str:
    value = row[column.name]
    cell = "–" if value is None else f"<bdi>{escape(column.show(value))}</bdi>"
    if column.link and (target := column.link(row)):
        cell = f'<a href="{escape(target)}">{cell}</a>'
    if column.beside and (marks := column.beside(row)):
        cell += f" {escape(marks)}"
    if column.below and (note := column.below(row)):
        cell += f"<small>{escape(note)}</small>"
    return cell
