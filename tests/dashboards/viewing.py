"""Running the dashboard's pages without a browser."""

from pathlib import Path

import lxml.html
from streamlit.testing.v1 import AppTest

import dashboards

APP = Path(dashboards.__file__).with_name("app.py")


def open_view(name, **parameters):
    """Run a page of the league in LADDER_LEAGUE, with these query parameters."""
    app = AppTest.from_file(str(APP), default_timeout=120)
    app.query_params.update(parameters)
    app.switch_page(f"views/{name}.py").run()
    assert not app.exception, app.exception
    return app


def markup(app):
    """Everything that the page wrote as HTML, as one tree."""
    bodies = (element.proto.body for element in app.get("html"))
    shown = "".join(body for body in bodies if not body.startswith(("<style", "<script")))
    return lxml.html.fromstring(f"<main>{shown}</main>")


def words(app):
    """The text of everything written with `dashboards.ui`."""
    return _text(markup(app))


def table_rows(app, table=0):
    """The text of each cell of one of the page's tables."""
    rows = markup(app).xpath("//table")[table].xpath("tbody/tr")
    return [[_text(cell) for cell in row] for row in rows]


def _text(element):
    return " ".join(" ".join(element.itertext()).split())
