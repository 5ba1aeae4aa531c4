"""What all charts share. The dashboard's are Vega-Lite; the site's is SVG, to need no script."""

from typing import Any, NamedTuple

import polars as pl

# Written out, since building one with Altair costs more than the page.
Spec = dict[str, Any]

# Okabe and Ito's palette, as in the theme: colour-blind-safe, and legible on light and dark.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#b8a800")


class Chart(NamedTuple):
    data: pl.DataFrame
    layers: list[Spec]
    description: str  # read to blind visitors
    height: int | Spec = 270


def quantity(field: str, **more: object) -> Spec:
    return {"field": field, "type": "quantitative", **more}
