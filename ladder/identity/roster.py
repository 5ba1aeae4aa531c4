"""The standings boiled down to entries: each way in which files or decisions name somebody."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np
import polars as pl

from ladder.identity.arrays import numbered, places_in, repeated
from ladder.identity.decisions import Decision, Mention, Split, mentions_in
from ladder.identity.external_ids import judge_ids
from ladder.identity.keys import plain_key
from ladder.identity.spellings import Spellings, group_spellings, label_numbers

MENTION = pl.Schema(dict.fromkeys(["name", "club", "external_id", "branch"], pl.String))
_QUALIFIERS = ["club", "external_id", "branch"]


@dataclass(frozen=True)
class Roster:
    spellings: Spellings
    # By entry_no: the MENTION columns, name_no, plain, written, group, club_no, results, first.
    # No entry is in an event twice. Each mention in a decision has one too, without results, which
    # is matched as a row of a later file would be.
    entries: pl.DataFrame
    rows: pl.DataFrame  # aligned with the standings: entry_no, event_no, date, region
    entry_of: dict[Mention, int]
    lasting_ids: pl.Series  # ids that mean one person, under whatever name
    id_hints: pl.DataFrame  # external_id, entry_no: ids that may


def build_roster(standings: pl.DataFrame, decisions: Sequence[Decision]) -> Roster:
    mentions = list(dict.fromkeys(m for decision in decisions for m in mentions_in(decision)))
    mentioned = pl.DataFrame([astuple(m) for m in mentions], MENTION, orient="row")
    splits = [decision for decision in decisions if isinstance(decision, Split)]
    quoted = pl.Series([r.player.name for s in splits for r in s.results], dtype=pl.String)
    names = pl.concat([standings["player"].unique(), mentioned["name"], quoted]).unique().sort()
    spellings = group_spellings(names)
    classes = spellings.names.select("name_no", "plain", "written", "group")

    rows = standings.select("date", "region", "club", "external_id").with_columns(
        event_no=numbered(standings["event_id"])[1],
        name_no=places_in(names, standings["player"]),
        branch=pl.lit(None, pl.String),
    )
    rows = rows.with_columns(group=classes["group"].gather(rows["name_no"]))
    believed, hints = judge_ids(rows)
    # An id that only tells two rows of one event apart must not join anyone to a third.
    lasting = believed.drop_nulls().unique()
    rows = _set_twins_apart(rows, believed, classes["plain"], standings["place"])
    lasting = lasting.filter(~lasting.is_in(_unbelieved(rows, believed).implode()))
    if splits:
        rows = _apply_splits(rows, standings, splits, spellings.names)

    entries, entry_no = _entries_of(rows)
    known_id = pl.col("external_id").is_in(entries["external_id"].drop_nulls().implode())
    mentioned = mentioned.with_columns(
        name_no=places_in(names, mentioned["name"]),
        external_id=pl.when(known_id).then("external_id"),
    )
    entry_of = {mention: entries.height + n for n, mention in enumerate(mentions)}
    entries = pl.concat([entries, mentioned.drop("name")], how="diagonal")
    entries = entries.with_row_index("entry_no").with_columns(
        *classes.drop("name_no")[entries["name_no"]],
        pl.col("results").fill_null(0),
        name=names.gather(entries["name_no"]),
        club_no=label_numbers(entries["club"]),
    )
    return Roster(
        spellings,
        entries,
        rows.select(entry_no.alias("entry_no"), "event_no", "date", "region"),
        entry_of,
        lasting,
        hints.select("external_id", entry_no=entry_no.gather(hints["row"])).unique(),
    )


def _unbelieved(rows: pl.DataFrame, believed: pl.Series) -> pl.Series:
    return rows["external_id"].filter(believed.is_null()).drop_nulls()


def _entries_of(rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The distinct entries in an order that ignores that of the rows, and each row's entry."""
    key = rows["name_no"]
    for column in _QUALIFIERS:
        if rows[column].count():
            distinct, places = numbered(rows[column])
            pair = key.cast(pl.UInt64) * (len(distinct) + 1) + (places + 1).fill_null(0)
            key = numbered(pair)[1]
    entries = (
        rows.select("date", key=key)
        .with_row_index("row")
        .group_by("key")
        .agg(pl.col("row").first(), results=pl.len(), first=pl.col("date").min())
        .sort("key")
    )
    described = rows.select("name_no", *_QUALIFIERS)[entries["row"]]
    return described.hstack(entries.select("results", "first")), places_in(entries["key"], key)


def _set_twins_apart(
    rows: pl.DataFrame, believed: pl.Series, plain: pl.Series, place: pl.Series
) -> pl.DataFrame:
    """Keep the believed ids, and any id that is all that separates two rows of one event."""
    suspects = repeated(rows["event_no"].to_numpy(), rows["group"].to_numpy())
    if not len(suspects):
        return rows.with_columns(external_id=believed)
    twins = rows[suspects].with_columns(row=suspects, believed=believed.gather(suspects))
    twins = twins.with_columns(
        plain=plain.gather(twins["name_no"]),
        club_no=label_numbers(twins["club"]),
        place=place.gather(suspects),
    )
    alike = ["event_no", "plain", "club_no"]
    needed = pl.len().over(*alike, "believed") > 1
    twins = twins.with_columns(
        external_id=pl.when(needed).then("external_id").otherwise("believed")
    ).sort("place", "name_no", "club")
    # Loading refuses rows that nothing separates. Should two get by, they are still two people.
    nth = pl.int_range(1, pl.len() + 1).over(*alike, "external_id")
    twins = twins.with_columns(branch=pl.when(nth > 1).then(pl.format("twin {}", nth)))
    return rows.with_columns(
        external_id=believed.clone().scatter(twins["row"], twins["external_id"]),
        branch=rows["branch"].clone().scatter(twins["row"], twins["branch"]),
    )


def _apply_splits(
    rows: pl.DataFrame, standings: pl.DataFrame, splits: list[Split], names: pl.DataFrame
) -> pl.DataFrame:
    """Put each result that a split moved on that split's branch. The latest split counts."""
    wanted = pl.DataFrame(
        [
            (r.event, r.date, r.player.name, r.player.club, r.player.external_id, split.branch)
            for split in splits
            for r in split.results
        ],
        {"event": pl.String, "date": pl.Date, **MENTION},
        orient="row",
    ).with_row_index("order")
    wanted = wanted.with_columns(event=plain_key(wanted["event"]))
    wanted = wanted.join(names.select("name", "name_no", "group"), on="name")
    near = np.flatnonzero(rows["group"].is_in(wanted["group"].implode()))
    found = rows[near].with_columns(
        row=near,
        event=plain_key(standings["event"].gather(near)),
        external_id=standings["external_id"].gather(near),
    )
    # A corrected file may write the row another way. Among namesakes, the closest row is meant.
    closeness = [
        pl.col(column).eq_missing(pl.col(f"{column}_right"))
        for column in ("external_id", "club", "name_no")
    ]
    moved = (
        wanted.join(found, on=["event", "date", "group"])
        .sort(*closeness, "name_no_right", "club_right", "external_id_right", "branch_right")
        .unique("order", keep="last")
        .sort("order")
        .unique("row", keep="last")
    )
    blank = moved["branch"].clear(moved.height)
    return rows.with_columns(
        rows[column].clone().scatter(moved["row"], values)
        for column, values in zip(_QUALIFIERS, (blank, blank, moved["branch"]), strict=True)
    )
