"""Generated histories of any size, and real ones, in the form that the ratings take.

`python -m tests.benchmarks.history FILE [RESULTS]` writes a generated one as CSV.
"""

import sys
from datetime import date
from itertools import product

import numpy as np
import polars as pl

LAST_DATE = date(2025, 6, 29)
FACTIONS = [
    f"{kind} {host}"
    for kind in ("Iron", "Ashen", "Verdant", "Sunken", "Gilded")
    for host in ("Legion", "Covenant", "Clans", "Court")
]
REGIONS = ["North", "South", "East", "West", "Midlands", "Coast", "Highlands", "Islands"]

_GIVEN = (
    "Al Bel Cor Dar El Fen Gal Hes Is Jor Kel Lor Mar Nev Or Per Quin Ros Syl Tam Ul Ver Wil Zan",
    "a an ara ek ena ian ic ida in is iva o olf on ora ric us wen win yth",
)
_FAMILY = (
    "Ash Black Bram Cold Crow Dun Elder Fair Fox Gold Grey Hart Hazel Iron Kings Lang Mill Moss "
    "North Oak Pen Raven Red Rook Salt Stone Thorn Under Wester White Winter Wood Yar Zeller",
    " a en er ing le",
    "beck berg borne bough bridge brook by combe croft dale field ford gate haven hill holm hurst "
    "kirk land low mere mont ridge shaw stead thwaite ton vale wall well wick worth",
)


def generate(results=1_000_000, seed=1, *, dates=None):
    """event, date, rounds, place, player, faction and region, for exactly so many results.

    A million results have 25,000 events, 100,000 players and 3,000 dates. Events and players grow
    with the results; dates stop at 3,000 unless given.
    """
    rng = np.random.default_rng(seed)
    events = max(1, results // 40)
    players = max(results // 10, min(results, 400))
    dates = min(events, dates or 3_000)

    shares = rng.lognormal(0, 0.7, events)
    sizes = np.minimum(12, results) + rng.multinomial(
        max(0, results - 12 * events), shares / shares.sum()
    )
    event = np.repeat(np.arange(events), sizes)
    player = _entrants(rng, event, players)
    showing = rng.normal(size=players)[player] + rng.normal(size=results)
    player = player[np.lexsort((-showing, event))]
    favourite = rng.integers(len(FACTIONS), size=players)[player]
    faction = np.where(
        rng.random(results) < 0.8, favourite, rng.integers(len(FACTIONS), size=results)
    )
    region = pl.Series(REGIONS)[rng.integers(len(REGIONS), size=events)]
    days_ago = dates - 1 - np.arange(events) * dates // events
    return pl.DataFrame(
        {
            "event": (region + " Open " + pl.Series(np.arange(events) + 1).cast(pl.String))[event],
            "date": (np.datetime64(LAST_DATE) - days_ago)[event],
            "rounds": rng.choice([3, 4, 5, 5, 6], events)[event],
            "place": np.arange(results) - (np.cumsum(sizes) - sizes)[event] + 1,
            "player": invented_names(players, rng)[player],
            "faction": pl.Series(FACTIONS)[faction],
            "region": region[event],
        }
    ).cast({"rounds": pl.Int32, "place": pl.Int32})


def invented_names(count, rng):
    """So many different full names, up to three million."""
    given, family = (
        pl.Series(sorted({"".join(p) for p in product(*(part.split(" ") for part in parts))}))
        for parts in (_GIVEN, _FAMILY)
    )
    picks = rng.choice(len(given) * len(family), count, replace=False)
    return given[picks % len(given)] + " " + family[picks // len(given)]


def numbered(history):
    """A history as `ladder.rating` takes it: events numbered in date order, players by name."""
    absent = [name for name in ("faction", "region") if name not in history.columns]
    for number, key in {"event_no": ["date", "event"], "player_no": ["player"]}.items():
        numbers = history.select(key).unique().sort(key).with_row_index(number)
        history = history.join(numbers, key, maintain_order="left")
    return history.with_columns(
        *(pl.lit(None, pl.String).alias(name) for name in absent),
        pl.col("rounds", "place").cast(pl.Int32),
    )


def read_history(path):
    """A CSV of event, date, rounds, place, player and perhaps faction, numbered."""
    text = pl.read_csv(path, infer_schema=False)
    return numbered(text.with_columns(pl.col("date").str.to_date("%Y-%m-%d")))


def _entrants(rng, event, players):
    """Who fills each seat. Everyone plays, some far more than others, and nobody twice at once."""
    keenness = rng.lognormal(0, 0.9, players)
    extra = rng.choice(players, len(event) - players, p=keenness / keenness.sum())
    player = rng.permutation(np.concatenate([np.arange(players), extra]))
    while True:
        twice = ~pl.Series(event * players + player).is_first_distinct().to_numpy()
        if not twice.any():
            return player
        player[twice] = rng.integers(players, size=twice.sum())


if __name__ == "__main__":
    generate(*map(int, sys.argv[2:3])).write_csv(sys.argv[1])
