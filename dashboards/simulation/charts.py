"""The format lab's two charts."""

from textwrap import fill as wrapped
from typing import Any

import altair as alt
import polars as pl

from ladder.simulation.outcomes import NOISE
from ladder.tournament.catalogue import format_title
from pipelines.site.rating_charts import COLOURS

_KINDS = ("By computer", "On paper")
_LABEL_WIDTH = 22  # Characters on a line, so that a phone has room for the bars.
_INK = "currentColor"  # The page's text colour, light or dark.


def loss_bars(table: pl.DataFrame) -> Any:
    """A bar for each format, best first, with marks at two standard errors."""
    loss, margin = pl.col("loss"), NOISE * pl.col("loss_se")
    kind = pl.when("needs_computer").then(pl.lit(_KINDS[0])).otherwise(pl.lit(_KINDS[1]))
    titles = pl.Series([wrapped(format_title(name), _LABEL_WIDTH) for name in table["format"]])
    bars = table.with_columns(format=titles).select(
        "format", "loss", low=loss - margin, high=loss + margin, kind=kind
    )
    base = alt.Chart(bars, height=alt.Step(32)).encode(
        y=alt.Y("format:N", sort=bars["format"].to_list(), title=None).axis(
            labelLimit=200,
            labelExpr="split(datum.label, '\\n')",
            labelOffset=alt.expr("indexof(datum.label, '\\n') < 0 ? 0 : -7"),
        ),
        tooltip=[
            alt.Tooltip("format:N", title="Format"),
            alt.Tooltip("loss:Q", title="Loss", format=".2f"),
            alt.Tooltip("low:Q", title="At least", format=".2f"),
            alt.Tooltip("high:Q", title="At most", format=".2f"),
        ],
    )
    colour = alt.Color("kind:N", title=None).scale(domain=_KINDS, range=[COLOURS[4], COLOURS[1]])
    title = "Loss (lower is better)"
    fill = base.mark_bar(size=18, opacity=0.8).encode(
        x=alt.X("loss:Q", title=title).axis(tickCount=5),
        color=colour.legend(orient="bottom", direction="vertical"),
    )
    span = base.mark_rule(color=_INK, strokeWidth=1.5).encode(x="low:Q", x2="high:Q")
    ends = [
        base.mark_tick(color=_INK, thickness=1.5, size=10, opacity=1).encode(x=f"{end}:Q")
        for end in ("low", "high")
    ]
    return alt.layer(fill, span, *ends)


def heat_map(heat: pl.DataFrame) -> Any:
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
    return (
        alt.Chart(cells, height=440)
        .mark_rect()
        .encode(
            x=alt.X("place:O", sort=order, title="Finishing place").axis(
                orient="top", labelAngle=0, values=labels
            ),
            y=alt.Y("rank:O", sort=order, title="True rank").axis(values=labels),
            # A square root, or one sure winner would wash out the rest of the field.
            color=alt.Color("share:Q", title="How often")
            .scale(scheme="viridis", type="sqrt")
            .legend(format=".0%", orient="bottom", gradientLength=220, tickCount=4),
            tooltip=[
                alt.Tooltip("rank:N", title="True rank"),
                alt.Tooltip("place:N", title="Finishes"),
                alt.Tooltip("share:Q", title="How often", format=".1%"),
            ],
        )
    )
