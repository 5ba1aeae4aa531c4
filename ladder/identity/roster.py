"""The standings boiled down to entries: each way in which files or decisions name somebody."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ladder.identity.arrays import numbered, places_in, repeated
from ladder.identity.brackets import brackets_off, known_clubs
from ladder.identity.decisions import Confirm, Decision, Mention, Merge, Rename, Split, mentions_in
from ladder.identity.external_ids import judge_ids
from ladder.identity.keys import plain_key
from ladder.identity.labels import merged_labels
from ladder.identity.placeholders import BRANCH, is_placeholder
from ladder.identity.spellings import Spellings, group_spellings, label_numbers

MENTION = pl.Schema(dict.fromkeys(["name", "club", "external_id", "branch"], pl.String))
_PAST_ANY_NUMBER = 2**32  # Multiplying by this packs two numbers into one.
_LAST_DAY = np.iinfo(np.int32).max


@dataclass(frozen=True)
class Roster:
    spellings: Spellings
    # By entry_no: the MENTION columns, name_no, plain, written, group, club_no, results, first,
    # stated_club_no, which is null if only brackets give this name that club,
    # and `lasting`, if the id means one person under whatever name. No entry is in an event twice.
    # Each mention in a decision has one too, without results, which is matched as a row of a later
    # file would be.
    entries: pl.DataFrame
    rows: pl.DataFrame  # aligned with the standings: entry_no, event_no, date, region
    entry_of: dict[Mention, int]
    id_hints: pl.DataFrame  # entry_no, other: they share an id that proves nothing
    clubs: pl.Series  # aligned with the standings: the club, or what brackets say in its place
    brackets: pl.DataFrame  # entry_no, bracket: what came off its name


def build_roster(standings: pl.DataFrame, decisions: Sequence[Decision]) -> Roster:
    mentions = list(dict.fromkeys(m for decision in decisions for m in mentions_in(decision)))
    mentioned = pl.DataFrame([vars(mention) for mention in mentions], MENTION)
    splits = [decision for decision in decisions if isinstance(decision, Split)]
    quoted = pl.Series([r.player.name for s in splits for r in s.results], dtype=pl.String)
    names, name_no = numbered(pl.concat([standings["player"], mentioned["name"], quoted]))
    spellings = group_spellings(names)
    classes = spellings.names.select("plain", "written", "group")

    ids, id_no = numbered(pl.concat([standings["external_id"], mentioned["external_id"]]))
    name_no, id_no = name_no.head(standings.height), id_no.head(standings.height)
    nobody = _placeholders(spellings.names, decisions).gather(name_no).arg_true()
    id_no = id_no.clone().scatter(nobody, None)
    brackets = brackets_off(standings)
    clubs = known_clubs(standings, brackets)
    rows = standings.select("date", clubs).with_columns(
        region=merged_labels(standings["region"], "region", decisions),
        event_no=numbered(standings["event_id"])[1],
        name_no=name_no,
        group=classes["group"].gather(name_no),
        id_no=id_no,
        branch=pl.lit(None, pl.String),
    )
    judged = judge_ids(rows, ids)
    rows = _set_twins_apart(rows, judged["believed"], classes["plain"], standings["place"])
    rows = _set_placeholders_apart(rows, standings, nobody)
    # An id that only tells two rows of one event apart must not join anyone to a third.
    local = rows["id_no"].filter(judged["believed"].is_null()).drop_nulls()
    # A mention loses its id when the rows do. An id that has gone from the files still counts,
    # or a decision about one namesake would pass to the other.
    ignored = id_no.filter(rows["id_no"].is_null()).drop_nulls().unique()
    ignored = ignored.filter(~ignored.is_in(rows["id_no"].unique().implode()))
    if splits:
        rows = _apply_splits(rows, standings, splits, spellings.names)

    entries, entry_no = _entries_of(rows)
    entry_of = {mention: entries.height + n for n, mention in enumerate(mentions)}
    mentioned = mentioned.select(
        "club",
        "branch",
        name_no=places_in(names, mentioned["name"]),
        id_no=places_in(ids, mentioned["external_id"]),
    ).with_columns(id_no=pl.when(~pl.col("id_no").is_in(ignored.implode())).then("id_no"))
    entries = pl.concat([entries, mentioned], how="diagonal")
    entries = entries.with_row_index("entry_no").with_columns(
        *classes[entries["name_no"]],
        pl.col("results").fill_null(0),
        name=names.gather(entries["name_no"]),
        external_id=ids.gather(entries["id_no"]),
        lasting=(~pl.col("id_no").is_in(local.implode())).fill_null(False),
        club_no=label_numbers(merged_labels(entries["club"], "club", decisions)),
    )
    entries = _with_stated_clubs(entries, entry_no, standings["club"], clubs)
    hints = pl.DataFrame({"entry_no": entry_no, "hint": judged["hint"]}).drop_nulls().unique()
    return Roster(
        spellings,
        entries,
        rows.select(entry_no.alias("entry_no"), "event_no", "date", "region"),
        entry_of,
        hints.join(hints.rename({"entry_no": "other"}), on="hint").drop("hint"),
        clubs,
        pl.DataFrame({"entry_no": entry_no, "bracket": brackets}).drop_nulls().unique(),
    )


def _with_stated_clubs(
    entries: pl.DataFrame, entry_no: pl.Series, stated: pl.Series, known: pl.Series
) -> pl.DataFrame:
    if stated.count() == known.count():
        return entries.with_columns(stated_club_no="club_no")

    def given(rows: pl.Series) -> pl.Expr:
        is_given = pl.col("entry_no").is_in(entry_no.filter(rows).unique().implode())
        return is_given.any().over("group", "club_no")

    counts = given(stated.is_not_null()) | ~given(known.is_not_null())
    return entries.with_columns(stated_club_no=pl.when(counts).then("club_no"))


def _entries_of(rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The distinct entries in an order that ignores that of the rows, and each row's entry."""
    key = rows["name_no"]
    for column in ("club", "id_no", "branch"):
        if rows[column].count():
            places = rows[column] if column == "id_no" else numbered(rows[column])[1]
            key = numbered(key.cast(pl.UInt64) * _PAST_ANY_NUMBER + (places + 1).fill_null(0))[1]
    keys = key.to_numpy()
    results = np.bincount(keys)
    example, first = np.zeros(len(results), np.uint32), np.full(len(results), _LAST_DAY, np.int32)
    example[keys] = np.arange(len(keys))
    np.minimum.at(first, keys, rows["date"].to_physical().to_numpy())
    used = results > 0  # a name that only a decision mentions has no rows
    entries = rows.select("name_no", "club", "id_no", "branch")[example[used]].with_columns(
        results=pl.Series(results[used], dtype=pl.UInt32),
        first=pl.Series(first[used]).cast(pl.Date),
    )
    return entries, pl.Series((used.cumsum() - 1).astype(np.uint32)[keys])


def _placeholders(names: pl.DataFrame, decisions: Sequence[Decision]) -> pl.Series:
    """By name_no. A name that a maintainer has treated as one player's is no placeholder."""
    vouched = [
        mention.name
        for decision in decisions
        if isinstance(decision, Merge | Rename | Confirm)
        for mention in mentions_in(decision)
        if not mention.branch
    ]
    groups = names["group"].filter(names["name"].is_in(vouched))
    return is_placeholder(names["name"]) & ~names["group"].is_in(groups.implode())


def _set_placeholders_apart(
    rows: pl.DataFrame, standings: pl.DataFrame, nobody: pl.Series
) -> pl.DataFrame:
    """Put each of these rows on a branch of its own."""
    if nobody.is_empty():
        return rows
    held = standings[nobody].with_columns(at=nobody).sort("place", "player")
    nth = pl.int_range(1, pl.len() + 1).over("event_id")
    branches = held.select(pl.format(BRANCH + " {} {}", "event_id", nth)).to_series()
    return rows.with_columns(rows["branch"].clone().scatter(held["at"], branches))


def _set_twins_apart(
    rows: pl.DataFrame, believed: pl.Series, plain: pl.Series, place: pl.Series
) -> pl.DataFrame:
    """Keep the believed ids, and any id that is all that separates two rows of one event."""
    suspects = repeated(rows["event_no"].to_numpy(), rows["group"].to_numpy())
    if not len(suspects):
        return rows.with_columns(id_no=believed)
    twins = rows[suspects].with_columns(row=suspects, believed=believed.gather(suspects))
    twins = twins.with_columns(
        plain=plain.gather(twins["name_no"]),
        club_no=label_numbers(twins["club"]),
        place=place.gather(suspects),
    )
    alike = ["event_no", "plain", "club_no"]
    needed = pl.len().over(*alike, "believed") > 1
    twins = twins.with_columns(id_no=pl.when(needed).then("id_no").otherwise("believed"))
    # Loading refuses rows that nothing separates. Should two get by, they are still two people.
    nth = pl.int_range(1, pl.len() + 1).over(*alike, "id_no")
    twins = twins.sort("place", "name_no", "club").with_columns(
        branch=pl.when(nth > 1).then(pl.format("twin {}", nth))
    )
    return rows.with_columns(
        id_no=believed.clone().scatter(twins["row"], twins["id_no"]),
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
    near = rows["group"].is_in(wanted["group"].implode()).arg_true()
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
    changes = moved.select("branch", club=pl.lit(None, pl.String), id_no=pl.lit(None, pl.UInt32))
    return rows.with_columns(
        rows[values.name].clone().scatter(moved["row"], values) for values in changes
    )
