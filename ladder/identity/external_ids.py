"""Which ids in the organizers' files can be believed.

An "id" column may hold seat numbers, or registration codes that are new at every event.
Believing those would join strangers and split everybody else.
"""

import polars as pl

from ladder.identity.arrays import numbered

# More names than this under one id make it a placeholder, such as 99999.
_MOST_NAMES = 3


def judge_ids(rows: pl.DataFrame) -> tuple[pl.Series, pl.DataFrame]:
    """Judge rows of event_no, group and external_id.

    Returns each row's id, or null where it means nothing outside its event; and the rows
    (external_id, row) whose id hints that two names are one person without proving it.
    """
    typed = rows["external_id"]
    if not typed.count():
        return typed, pl.DataFrame(schema={"external_id": pl.String, "row": pl.UInt32})
    ids, id_no = numbered(typed)
    given = (
        rows.select("event_no", "group", id_no=id_no)
        .with_row_index("row")
        .with_columns(filled=pl.col("id_no").is_not_null().mean().over("event_no"))
        .drop_nulls("id_no")
    )
    given = given.with_columns(issuer=numbered(issuer_of(ids))[1].gather(given["id_no"]))
    # First the events whose ids are other people's elsewhere, then those whose people have
    # other ids elsewhere. A column that is filled for namesakes alone is meant to be like that.
    given = given.filter(~_contradicted(given, ["id_no"], at_least=2))
    renumbered = _contradicted(given, ["group", "issuer"], at_least=3)
    given = given.filter(~renumbered | (given["filled"] < 0.5))

    telling = ids.str.replace(r"^.*:", "").str.contains(r"[1-9].{3}|.{3}[1-9]")
    given = given.with_columns(
        names=pl.col("group").n_unique().over("id_no"),
        once=(pl.len().over("id_no", "event_no") == 1).all().over("id_no"),
        telling=telling.gather(given["id_no"]),
    )
    plausible = given.filter("once", pl.col("names") <= _MOST_NAMES)
    believed = pl.col("telling") | (pl.col("names") == 1)
    kept = plausible.filter(believed)["row"]
    hints = plausible.filter(~believed)["row"]
    return (
        typed.clear(len(typed)).scatter(kept, typed.gather(kept)),
        pl.DataFrame({"external_id": typed.gather(hints), "row": hints}),
    )


def issuer_of(ids: pl.Series) -> pl.Series:
    """'startgg' for 'startgg:123'. One person may well have an id from each issuer."""
    return ids.str.extract(r"^([^:]+):").fill_null("")


def _contradicted(given: pl.DataFrame, by: list[str], at_least: int) -> pl.Series:
    """Whether most of the event's rows pair name and id otherwise than the rows alike in `by`."""
    counts = given.select(
        "event_no", others=pl.len().over(by) - 1, agreeing=pl.len().over("id_no", "group") - 1
    )
    against = (2 * pl.col("agreeing") < pl.col("others")).sum().over("event_no")
    comparable = (pl.col("others") > 0).sum().over("event_no")
    return counts.select((against >= at_least) & (2 * against > comparable)).to_series()
