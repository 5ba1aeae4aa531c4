"""Ids that last from one event to the next. A wrong one would split a person or join two."""

import polars as pl

from ladder import remedies
from ladder.wording import quote
from pipelines.readers.findings import Findings
from pipelines.readers.layout.columns import Columns
from pipelines.readers.results.players import labels
from pipelines.readers.sheet import per_value, repeated
from pipelines.readers.words.vocabulary import word_key

_ISSUERS = (
    "fide",
    "uscf",
    "ecf",
    "dwz",
    "egd",
    "ifpa",
    "naf",
    "wdd",
    "wdr",
    "dci",
    "konami",
    "gem",
    "bcp",
)
# What more people than this share in one event is not an id.
MOST_WITH_ONE_ID = 2
_NONE = r"(?i)^(0+|tbd|tba|unknown|new|guest|pending|no|x+)$"


def external_ids(rows: pl.DataFrame, columns: Columns, findings: Findings) -> pl.Series:
    index = columns.get("id")
    if index is None:
        return repeated(None, rows.height, pl.String)
    key = word_key(columns.label("id"))
    issuer = (
        "pokemon"
        if key == "popid"
        else next((i for i in _ISSUERS if i in key.split("id") or key.startswith(i)), "")
    )
    ids = per_value(labels(rows[str(index)]), lambda values: _tidy(values, issuer))
    if "is_partner" in rows.columns:  # A row's id is that of its first player.
        ids = rows.select(pl.when(pl.col("is_partner").ne_missing(True)).then(ids)).to_series()
    frame = rows.select("event_no", "key", id=ids)
    ids = frame.select(
        pl.when(pl.len().over("event_no", "id") <= MOST_WITH_ONE_ID).then("id")
    ).to_series()
    if "id" in columns.chosen or _lasts(frame.drop_nulls("id"), columns.table.kinds[index]):
        return ids
    findings.note(
        f"{quote(columns.label('id'))} may number this event's entries, so it only tells namesakes "
        "apart.",
        remedy=remedies.choose_column(
            "id", (columns.label("id"),), "If its ids last from event to event,"
        ),
    )
    return frame.select(pl.when(pl.len().over("event_no", "key") > 1).then(ids)).to_series()


def _tidy(values: pl.Series, issuer: str) -> pl.Series:
    text = pl.first().str.replace(r"^(\d+)\.0+$", "${1}")
    known = pl.when(~text.str.contains(_NONE)).then(f"{issuer}:" + text if issuer else text)
    return values.to_frame().select(known).to_series()


def _lasts(frame: pl.DataFrame, kind: str | None) -> bool:
    if kind == "lasting_id" or frame.is_empty():
        return True
    again = frame.filter(pl.col("id").is_duplicated())
    if frame["event_no"].n_unique() > 1 and again.height:
        # In a history, a lasting id comes back under much the same name.
        usual = again.group_by("id", "key").len().group_by("id").agg(pl.col("len").max() - 1)
        return int(usual["len"].sum()) * 2 >= again.height - usual.height
    numbers = frame["id"].cast(pl.Int64, strict=False)
    counts_entries = not numbers.has_nulls() and bool((numbers <= 3 * frame.height).all())
    return kind == "player_id" and not counts_entries
