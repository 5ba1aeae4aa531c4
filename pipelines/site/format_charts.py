"""The format lab's two charts."""

from textwrap import fill as wrapped

import polars as pl

from ladder.simulation.outcomes import NOISE
from ladder.tournament.catalogue import format_title
from pipelines.site.charts import COLOURS, Chart, Spec, quantity

_KINDS = ("By computer", "On paper")
_LABEL_WIDTH = 22  # Characters on a line, so that a phone has room for the bars.
_INK = "currentColor"  # The page's text colour, light or dark.


def loss_bars(table: pl.DataFrame) -> Chart:
    """A bar for each format, best first, with marks at two standard errors."""
    loss, margin = pl.col("loss"), NOISE * pl.col("loss_se")
    kind = pl.when("needs_computer").then(pl.lit(_KINDS[0])).otherwise(pl.lit(_KINDS[1]))
    titles = pl.Series([wrapped(format_title(name), _LABEL_WIDTH) for name in table["format"]])
    bars = table.with_columns(format=titles).select(
        "format", "loss", low=loss - margin, high=loss + margin, kind=kind
    )
    labels = {
        "labelLimit": 200,
        "labelExpr": "split(datum.label, '\\n')",
        "labelOffset": {"expr": "indexof(datum.label, '\\n') < 0 ? 0 : -7"},
    }
    order = bars["format"].to_list()
    figures = {"loss": "Loss", "low": "At least", "high": "At most"}
    row = {
        "y": {"field": "format", "sort": order, "title": None, "axis": labels},
        "tooltip": [
            {"field": "format", "title": "Format"},
            *(quantity(field, title=title, format=".2f") for field, title in figures.items()),
        ],
    }
    colour = {
        "field": "kind",
        "title": None,
        "scale": {"domain": _KINDS, "range": [COLOURS[4], COLOURS[1]]},
        "legend": {"orient": "bottom", "direction": "vertical"},
    }
    length = quantity("loss", title="Loss (lower is better)", axis={"tickCount": 5})
    tick = {"type": "tick", "color": _INK, "thickness": 1.5, "size": 10, "opacity": 1}
    layers: list[Spec] = [
        {
            "mark": {"type": "bar", "size": 18, "opacity": 0.8},
            "encoding": row | {"x": length, "color": colour},
        },
        {
            "mark": {"type": "rule", "color": _INK, "strokeWidth": 1.5},
            "encoding": row | {"x": quantity("low"), "x2": {"field": "high"}},
        },
        *({"mark": tick, "encoding": row | {"x": quantity(end)}} for end in ("low", "high")),
    ]
    return Chart(bars, layers, "The loss of each format", {"step": 32})


def heat_map(heat: pl.DataFrame) -> Chart:
    """True rank down the side, and finishing place along the top."""

    def span(name: str) -> pl.Expr:
        first, last = pl.col(f"{name}_from"), pl.col(f"{name}_to")
        return (
            pl.when(first == last)
            .then(first.cast(pl.String))
            .otherwise(pl.format("{}–{}", first, last))
        )

    cells = heat.select("share", rank=span("rank"), place=span("place"))
    order = cells["rank"].unique(maintain_order=True).to_list()
    labels = order[:: -(-len(order) // (5 if "–" in order[0] else 10))]
    side: Spec = {"type": "ordinal", "sort": order, "axis": {"values": labels}}
    top = side | {"axis": {"values": labels, "orient": "top", "labelAngle": 0}}
    legend = {"format": ".0%", "orient": "bottom", "gradientLength": 220, "tickCount": 4}
    # A square root, or one sure winner would wash out the rest of the field.
    shades = {"scheme": "viridis", "type": "sqrt"}
    encoding = {
        "x": top | {"field": "place", "title": "Finishing place"},
        "y": side | {"field": "rank", "title": "True rank"},
        "color": quantity("share", title="How often", scale=shades, legend=legend),
        "tooltip": [
            {"field": "rank", "title": "True rank"},
            {"field": "place", "title": "Finishes"},
            quantity("share", title="How often", format=".1%"),
        ],
    }
    description = "How often each true rank finishes in each place"
    return Chart(cells, [{"mark": "rect", "encoding": encoding}], description, 440)
