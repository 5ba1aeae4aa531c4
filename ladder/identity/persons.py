"""Which entries are one person: all that names, ids and decisions connect, unless they clash."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ladder.identity.arrays import components, repeated
from ladder.identity.brackets import bracket_claims
from ladder.identity.decisions import Decision, Distinct, Merge, Rename, Split, mentions_in
from ladder.identity.external_ids import issuer_of
from ladder.identity.namesakes import BY_ID_OR_CLUB, BY_NAME, Claim, sort_out
from ladder.identity.roster import Roster
from ladder.identity.spellings import label_numbers

# A name with more results than this on one date is a placeholder, and is not compared with itself.
_MOST_ON_ONE_DATE = 10


def join_entries(
    roster: Roster, decisions: Sequence[Decision], quoted: pl.DataFrame, guesses: list[Claim]
) -> pl.DataFrame:
    """For each entry: `person`, shared by one person's entries, and whether it was `contested`.

    `quoted` pairs each entry that gives one of our own player ids with the entry that it names.
    """
    same, apart = _claims(roster, decisions)
    by_brackets, not_by_brackets = bracket_claims(roster.entries, roster.brackets)
    same += guesses + by_brackets
    apart += _club_clashes(roster) + not_by_brackets
    entries = roster.entries.with_columns(issuer=issuer_of(roster.entries["external_id"]))
    group = entries["group"].to_numpy()
    by_id = entries.filter("lasting").select(
        "entry_no", pl.min("entry_no").over("id_no").alias("to")
    )
    edges = np.vstack([by_id.to_numpy(), np.array([c[:2] for c in same], int).reshape(-1, 2)])
    circle = components(roster.spellings.names.height, *group[edges.T])[group]

    # One of our ids picks among namesakes. Beside a stranger's name it is more likely a slip.
    pins = [(a, b, BY_ID_OR_CLUB) for a, b in quoted.rows() if circle[a] == circle[b]]
    is_ours = pl.col("entry_no").is_in(quoted["entry_no"].implode())
    entries = entries.with_columns(
        circle=circle,
        # A player has several of our ids, so two of them do not make two people.
        rival_id=pl.when(is_ours).then(pl.lit("ours")).otherwise("external_id"),
    )
    contested = np.isin(circle, _contested_circles(entries, roster.rows, apart))
    person = entries.select(pl.min("entry_no").over("circle")).to_series()
    if contested.any():
        rows = roster.rows.filter(contested[roster.rows["entry_no"].to_numpy()])
        events = rows.group_by("entry_no").agg(events="event_no")
        rivals = entries.filter(contested).join(
            events, on="entry_no", how="left", maintain_order="left"
        )
        person = person.scatter(rivals["entry_no"], sort_out(rivals, same + pins, apart))
    return pl.DataFrame({"person": person, "contested": contested})


def _claims(roster: Roster, decisions: Sequence[Decision]) -> tuple[list[Claim], list[Claim]]:
    same: list[Claim] = []
    apart: list[Claim] = []
    for weight, decision in enumerate(decisions):
        if isinstance(decision, Merge | Split | Rename | Distinct):
            first, *others = (roster.entry_of[mention] for mention in mentions_in(decision))
            claims = apart if isinstance(decision, Distinct) else same
            # A chosen name draws later results like any spelling, and overrules nothing.
            force = BY_NAME if isinstance(decision, Rename) else weight
            claims += [(first, other, force) for other in others]
    return same, apart


def _club_clashes(roster: Roster) -> list[Claim]:
    """One name playing for two clubs on one day is two people, unless it is in one region."""
    entries = roster.entries.select("group", "external_id", club_no="stated_club_no")
    if not entries["club_no"].count():
        return []
    rows = roster.rows.filter(entries["club_no"].gather(roster.rows["entry_no"]).is_not_null())
    group = entries["group"].gather(rows["entry_no"])
    rows = rows[repeated(group.to_numpy(), rows["date"].to_physical().to_numpy())]
    rows = rows.with_columns(*entries[rows["entry_no"]], region=label_numbers(rows["region"]))
    rows = (
        rows.drop("event_no").unique().filter(pl.len().over("group", "date") <= _MOST_ON_ONE_DATE)
    )
    clashes = rows.join(rows, on=["group", "date"]).filter(
        pl.col("club_no") < pl.col("club_no_right"),
        (pl.col("region") != pl.col("region_right")).fill_null(True),
        (pl.col("external_id") != pl.col("external_id_right")).fill_null(True),
    )
    return [(a, b, BY_ID_OR_CLUB) for a, b in clashes.select("entry_no", "entry_no_right").rows()]


def _contested_circles(entries: pl.DataFrame, rows: pl.DataFrame, apart: list[Claim]) -> list[int]:
    """The sets of connected entries in which something speaks against their being one person."""
    circle = entries["circle"].to_numpy()
    of_row = circle[rows["entry_no"].to_numpy()]
    ids = entries.drop_nulls("rival_id").select("circle", "issuer", "rival_id").unique()
    return [
        *np.unique(of_row[repeated(of_row, rows["event_no"].to_numpy())]),
        *ids.filter(pl.len().over("circle", "issuer") > 1)["circle"].unique(),
        *entries.drop_nulls("branch")["circle"],
        *(circle[a] for a, b, _ in apart if circle[a] == circle[b]),
    ]
