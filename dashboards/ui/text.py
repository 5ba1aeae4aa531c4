"""Text on a page.

Streamlit reads Markdown in nearly every string, so a name could load an image or turn into a
link. Everything here is the escaped HTML of `pipelines.site.text` instead, with remedies worded
for a page.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from ladder.errors import Refusal
from ladder.messages import for_page
from pipelines.site import text as html
from pipelines.site.text import Figure, Tone


def heading(title: str, lead: str = "") -> None:
    st.html(html.heading(title, lead))


def subheading(title: str, lead: str = "") -> None:
    st.html(html.subheading(title, lead))


def paragraph(text: str) -> None:
    st.html(html.paragraph(for_page(text)))


def caption(text: str) -> None:
    st.html(html.caption(for_page(text)))


def bullets(lines: Iterable[str]) -> None:
    st.html(html.bullets(map(for_page, lines)))


def notice(text: str, tone: Tone = "info") -> None:
    st.html(html.notice(for_page(text), tone))


def figures(items: Iterable[Figure]) -> None:
    st.html(html.figures(items))


def actions(*links: tuple[str, str | None]) -> None:
    if row := html.actions(*links):
        st.html(row)


@contextmanager
def refusals_shown() -> Iterator[None]:
    """Show a refusal raised in the block as a message, and carry on after the block."""
    try:
        yield
    except Refusal as refusal:
        notice(refusal.message, "error")
