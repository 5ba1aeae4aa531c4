"""Which events have so much in common that they may be one event, sent twice."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from ladder.identity.keys import plain_key
from pipelines.intake.stored_events import MONTH

# A probable correction has this share of identical results, in a field of at least this size.
IDENTICAL_SHARE = 0.8
SMALLEST_FIELD = 8
# Two events on one date overlap when more than this share of the smaller field is in both.
OVERLAP_SHARE = 0.5

_ANY = pl.lit(1)
_PAIRS_AT_ONCE = 300_000


@dataclass(frozen=True)
class Likeness:
    """How an event resembles an earlier one."""

    other: int  # that one's `number`
    identical: int  # results with the same player in the same place
    shared: int  # players in both, counted only if they are on one date
    copy: bool  # the same date and the same results
    probable: bool  # one is probably a correction of the other
    overlaps: bool
    edited: bool  # more is identical to the other as it was under this one's title


def likenesses(
    events: pl.DataFrame, results: pl.DataFrame, titles: pl.DataFrame, former_results: pl.DataFrame
) -> dict[int, list[Likeness]]:
    """For each arriving event, the earlier ones that it resembles, the closest first.

    `events` has number, arriving, event, date, players and teams. `results` has number, player and
    place. `titles` has number and title_id, with each name and date that an event has had,
    and `former_results` what it held under those.
    """
    results = _of_people(results)

    def in_common(
        groups: pl.DataFrame, *same: str, among: pl.DataFrame = results, least: pl.Expr = _ANY
    ) -> pl.DataFrame:
        about = events.select("number", "arriving", least=least)
        return _in_common(groups.join(about, on="number"), among, same)

    by_month = in_common(events.select("number", group=MONTH), "person", "place")
    # A club's nights all share a name, so only those that may be corrections are kept.
    by_name = in_common(
        events.select("number", group=plain_key(events["event"])),
        *("person", "place"),
        least=(IDENTICAL_SHARE * pl.max_horizontal("players", SMALLEST_FIELD)).floor(),
    )
    ever = pl.concat([results, _of_people(former_results)])
    by_title = in_common(titles.select("number", group="title_id"), "person", "place", among=ever)
    by_day = in_common(events.select("number", group="date"), "person")
    counts = pl.concat(
        [
            pl.concat([by_month, by_name]).rename({"common": "identical"}),
            by_title.rename({"common": "under_title"}),
            by_day.rename({"common": "shared"}),
        ],
        how="diagonal",
    )
    counts = counts.group_by("number", "other").max().fill_null(0)
    return _judged(counts, events)


def _of_people(results: pl.DataFrame) -> pl.DataFrame:
    """(number, place, person), where all the spellings of a name are one person."""
    names = results["player"].unique()
    people = pl.DataFrame({"spelling": names.hash(), "person": plain_key(names).hash()})
    results = results.select("number", "place", spelling=pl.col("player").hash())
    return results.join(people, on="spelling").drop("spelling")


def _in_common(groups: pl.DataFrame, results: pl.DataFrame, same: tuple[str, ...]) -> pl.DataFrame:
    """(number, other, common): how many results agree in `same`, between events of one group.

    Events are paired a few at a time, and a pair is kept only if it has the `least` in common.
    """
    groups = groups.filter((pl.len().over("group") > 1) & pl.col("arriving").any().over("group"))
    entries = (
        results.join(groups.select("number", "arriving", pl.col("group").hash()), on="number")
        .select("number", "arriving", entry=pl.struct("group", *same).hash())
        .filter(pl.col("entry").is_duplicated())
    )
    others = entries.select("entry", other="number").unique()
    least = groups.select("number", "least").unique("number")
    arriving = entries.with_columns(pairs=pl.len().over("entry")).filter("arriving").sort("number")
    arriving = arriving.with_columns(
        turn=pl.col("pairs").cast(pl.Int64).cum_sum() // _PAIRS_AT_ONCE
    )
    return pl.concat(
        some.select("number", "entry")
        .join(others, on="entry")
        .filter(pl.col("number") > pl.col("other"))
        .group_by("number", "other")
        .agg(common=pl.len())
        .join(least, on="number")
        .filter(pl.col("common") >= pl.col("least"))
        .drop("least")
        for some in arriving.with_columns(pl.min("turn").over("number")).partition_by("turn")
        or [arriving]
    )


def _judged(counts: pl.DataFrame, events: pl.DataFrame) -> dict[int, list[Likeness]]:
    others = events.select(
        other="number", other_date="date", other_players="players", other_teams="teams"
    )
    pairs = counts.join(events, on="number").join(others, on="other")
    # The same people often play singles and doubles on one day.
    pairs = pairs.filter(pl.col("teams") == pl.col("other_teams"))
    larger = pl.max_horizontal("players", "other_players")
    smaller = pl.min_horizontal("players", "other_players")
    # A few players can well finish in one order twice, but hardly under a stored event's old title.
    telling = (larger >= SMALLEST_FIELD) | (pl.col("under_title") > 0)
    identical = pl.max_horizontal("identical", "under_title")
    pairs = pairs.with_columns(
        copy=(pl.col("date") == pl.col("other_date")) & (pl.col("identical") >= larger),
        probable=telling & (identical / larger >= IDENTICAL_SHARE),
        edited=identical > pl.col("identical"),
        identical=identical,
        overlaps=pl.col("shared") > OVERLAP_SHARE * smaller,
        days_apart=(pl.col("date") - pl.col("other_date")).abs(),
    ).filter(pl.any_horizontal("copy", "probable", "overlaps"))
    pairs = pairs.sort("identical", "days_apart", "other", descending=[True, False, False])
    found = defaultdict(list)
    for number, *likeness in pairs.select(
        "number", "other", "identical", "shared", "copy", "probable", "overlaps", "edited"
    ).iter_rows():
        found[number].append(Likeness(*likeness))
    return found
