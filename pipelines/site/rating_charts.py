"""Charts of ratings over time, and of how well they predict."""

from collections.abc import Sequence
from datetime import timedelta

import polars as pl
from markupsafe import Markup

from pipelines.site.charts import COLOURS, Chart, Spec, quantity
from pipelines.site.phrases import day

GREY = "#8c8c8c"

MOST_DOTS = 60
_MARGIN = timedelta(days=10)
_SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down")
_SYMBOLS = "●■▲◆▼"
MOST_LINES = len(_SHAPES)
_RULE = {"type": "rule", "color": GREY, "strokeDash": [4, 4]}
_TIME_LABELS = {
    "year": "%Y",
    "quarter": "%b %Y",
    "month": "%b %Y",
    "week": "%e %b",
    "date": "%e %b",
}


def history_chart(histories: Sequence[tuple[str, pl.DataFrame]], start: float) -> Chart:
    """A line for each name and its dates and ratings, in the order of `COLOURS`."""
    points = pl.concat(
        history.with_columns(line=pl.lit(number), player=pl.lit(name))
        for number, (name, history) in enumerate(histories)
    )
    days = points["date"].to_list()
    points = points.with_columns(
        pl.col("rating").round(),
        # Noon with no zone is that same date on every visitor's clock.
        date=pl.col("date").dt.to_string("%Y-%m-%dT12:00:00"),
        day=pl.Series([day(when) for when in days]),
    )
    span = [f"{when}T12:00:00" for when in (min(days) - _MARGIN, max(days) + _MARGIN)]
    axis = {"format": _TIME_LABELS, "tickCount": 5, "labelSeparation": 12, "labelOverlap": True}
    x = {"field": "date", "type": "temporal", "title": None, "scale": {"domain": span}}
    y = quantity("rating", title=None, scale={"zero": False})
    lines = list(range(len(histories)))
    course = {
        "x": x | {"axis": axis},
        "y": y | {"axis": {"format": "d", "tickCount": 5, "tickMinStep": 1}},
        "color": _by_line(lines, COLOURS),
    }
    tooltip = [
        {"field": "player", "title": "Player"},
        {"field": "day", "title": "Date"},
        quantity("rating", title="Rating", format="d"),
    ]
    layers: list[Spec] = [
        {"data": {"values": [{"rating": start}]}, "mark": _RULE, "encoding": {"y": y}},
        {"mark": {"type": "line", "strokeWidth": 2, "strokeJoin": "round"}, "encoding": course},
        {
            "transform": [
                {"joinaggregate": [{"op": "count", "as": "dots"}], "groupby": ["line"]},
                {"filter": f"datum.dots <= {MOST_DOTS}"},
            ],
            "mark": {"type": "point", "filled": True, "size": 45, "opacity": 1},
            "encoding": course | {"shape": _by_line(lines, _SHAPES)},
        },
        # Unseen, and as large as a fingertip.
        {
            "mark": {"type": "circle", "size": 600, "opacity": 0},
            "encoding": course | {"tooltip": tooltip},
        },
    ]
    return Chart(
        points.select("line", "player", "date", "day", "rating"), layers, "Rating over time"
    )


def line_key(line: int, name: str = "") -> Markup:
    """The mark of one line of the history chart, for a legend that shows names as typed."""
    key = Markup('<span class="ld-key" style="color:{}">{}</span><bdi>{}</bdi>')
    return key.format(COLOURS[line], _SYMBOLS[line], name)


def calibration_chart(bands: pl.DataFrame) -> Chart:
    """The share of the field that players were expected to beat, against the share they did."""

    def share(field: str, title: str) -> Spec:
        axis = {"format": ".0%", "tickCount": 5}
        return quantity(field, title=title, scale={"domain": [0, 1]}, axis=axis)

    axes = {"x": share("expected", "Expected to beat"), "y": share("actual", "Did beat")}
    perfect = [{"expected": end, "actual": end} for end in (0, 1)]
    models = bands["model"].unique(maintain_order=True).to_list()
    legend = {"field": "model", "legend": {"title": None, "orient": "top"}}
    marks = {
        "color": _by_line(models, COLOURS) | legend,
        "shape": _by_line(models, _SHAPES) | legend,
        "tooltip": [
            {"field": "expected", "title": "Expected to beat", "format": ".0%"},
            {"field": "actual", "title": "Did beat", "format": ".0%"},
            {"field": "results", "title": "Results", "format": ","},
        ],
    }
    layers: list[Spec] = [
        {"data": {"values": perfect}, "mark": _RULE | {"type": "line"}, "encoding": axes},
        {"mark": {"type": "point", "filled": True, "size": 90}, "encoding": axes | marks},
    ]
    return Chart(bands, layers, "Expected against actual finishes")


def _by_line(lines: Sequence[object], looks: Sequence[str]) -> Spec:
    scale = {"domain": lines, "range": list(looks[: len(lines)])}
    return {"field": "line", "type": "nominal", "legend": None, "scale": scale}
