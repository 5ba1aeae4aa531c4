"""The curves that models apply on every date.

Polars plans a query for each `exp` or `sqrt`, which takes ten times as long as a date's sums. NumPy
reads the same memory. It is imported late because showing the classic ladder needs none of this.
"""

import polars as pl


def logistic(values: pl.Series, slope: float) -> pl.Series:
    """1 / (1 + e ** (-slope * value)), in a form that cannot overflow."""
    import numpy as np

    return pl.Series(np.tanh(values.to_numpy() * (slope / 2)) / 2 + 0.5)


def fading(days: pl.Series, half_life: float) -> pl.Series:
    """The share of anything that is left after so many days."""
    import numpy as np

    return pl.Series(np.exp2(days.to_numpy() / -half_life))


def square_root(values: pl.Series) -> pl.Series:
    import numpy as np

    return pl.Series(np.sqrt(values.to_numpy()))
