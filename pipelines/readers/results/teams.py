"""Team and doubles events: one row for each member, and one place for each team."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import polars as pl

from pipelines.readers.findings import Findings
from pipelines.readers.layout.columns import Columns
from pipelines.readers.layout.scores import main_scores
from pipelines.readers.results.players import labels, read_names
from pipelines.readers.sheet import share
from pipelines.readers.words.marks import ABSENT
from pipelines.readers.words.numerals import is_nothing
from pipelines.readers.words.pairs import members_in, with_shared_surname


class Entry(NamedTuple):
    """A row of a team event."""

    at: int
    event_no: int
    team: str | None
    place: str | None
    names: list[str]


def with_members(rows: pl.DataFrame, columns: Columns, findings: Findings) -> pl.DataFrame:
    """Adds `team`. A row that names several members is repeated, with one of them in `typed`."""
    if not rows["in_teams"].any():
        return rows
    rows = rows.with_row_index("at")
    entries = _entries(rows.filter("in_teams"), columns, findings)
    members = pl.DataFrame(
        members_of(entries, findings),
        {"at": pl.UInt32, "member": pl.String, "team": pl.String, "is_partner": pl.Boolean},
        orient="row",
    )
    rows = rows.join(members, on="at", how="left", maintain_order="left_right")
    typed = pl.coalesce("member", pl.col("typed").cast(pl.String))
    return rows.with_columns(typed=typed).drop("at", "member")


def members_of(entries: list[Entry], findings: Findings) -> list[tuple[int, str, str, bool]]:
    """For each member: their entry's `at`, their name, their team's, and whether another member
    comes before them in that entry."""
    teams = [
        team
        for _, event in groupby(sorted(entries, key=lambda e: e.event_no), lambda e: e.event_no)
        for team in _teams(list(event))
    ]
    if all(sum(len(entry.names) for entry in team) == 1 for team in teams):
        findings.doubt("No team's members are named, so each team is listed as one player.")
    return [
        (entry.at, name, team_name, number > 0)
        for team, team_name in zip(teams, _team_names(teams), strict=True)
        for entry in team
        for number, name in enumerate(entry.names)
    ]


def are_full_names(typed: pl.Series) -> bool:
    """Among handles, a single word is a whole name."""
    return share(typed.str.contains(r"\w \w+$")) >= 0.8


def members_named(cell: str, in_full: bool, findings: Findings) -> list[str]:
    names = members_in(cell)
    if in_full and (completed := with_shared_surname(names)) != names:
        findings.note('In a pair such as "Ann & Bo Birch", both were given the surname.')
        return completed
    return names


def partner_names(rows: pl.DataFrame, columns: Columns) -> list[pl.Series]:
    """For each further player's column or columns, the name on each row."""
    return [
        rows.select(
            pl.concat_str(map(str, parts), separator=" ", ignore_nulls=True).replace("", None)
        ).to_series()
        for parts in columns.partners
    ]


def entrants_in(rows: pl.DataFrame, columns: Columns, findings: Findings) -> pl.DataFrame:
    """Those who get a place: single players, and one row to stand for each team."""
    if "team" not in rows.columns:
        return rows
    team, is_member = ("event_no", "team"), pl.col("team").is_not_null()
    has_places = columns.get("place") is not None
    result = rows["written"] if has_places else main_scores(rows, columns)
    present = pl.col("mark").fill_null(0) < ABSENT
    rows = rows.with_columns(result=result).with_columns(
        results=pl.col("result").drop_nulls().n_unique().over(team),
        # The first member who came, and whose row has the team's result if any has.
        standing=(present * 2 + pl.col("result").is_not_null()),
    )
    findings.faults_by_cell(
        rows.filter(is_member & (pl.col("results") > 1)).select("row", cell="team"),
        f"has members with different {'places' if has_places else 'scores, and no place'}.",
        "Give each member the team's place, and each team a name of its own.",
    )
    stands = (pl.int_range(pl.len()) == pl.col("standing").arg_max()).over(team)
    mark = pl.when(is_member & present).then(pl.col("mark").filter(present).max().over(team))
    rows = rows.with_columns(mark=pl.coalesce(mark, "mark"))
    return rows.filter(~is_member | stands).drop("result", "results", "standing")


def with_team_places(rows: pl.DataFrame, entrants: pl.DataFrame) -> pl.DataFrame:
    """`entrants` once they are placed, with each team as its members again."""
    if "team" not in rows.columns:
        return entrants
    is_member = pl.col("team").is_not_null()
    places = entrants.filter(is_member).select("event_no", "team", "place")
    members = rows.filter(pl.col("mark").fill_null(0) < ABSENT).join(
        places, on=["event_no", "team"], maintain_order="left"
    )
    return pl.concat([entrants.filter(~is_member).select(members.columns), members])


def _entries(rows: pl.DataFrame, columns: Columns, findings: Findings) -> list[Entry]:
    frame = rows.select(
        "at",
        "event_no",
        team=_down_the_event(rows, columns.get("team"), only_if_sparse=True),
        place=_down_the_event(rows, columns.get("place")),
        typed=pl.col("typed").cast(pl.String),
    )
    # Where a team's members have a row each, "Salt & Pepper" is one of them.
    one_row = pl.col("team").is_null() | (pl.col("typed").n_unique().over("event_no", "team") == 1)
    partners = partner_names(rows, columns)
    in_full = are_full_names(frame["typed"])
    entries = []
    for (at, event, team, place, typed, may_split), *others in zip(
        frame.with_columns(split=one_row).iter_rows(), *partners, strict=True
    ):
        names = [cell for cell in (typed, *others) if cell and not is_nothing(cell)] or ["?"]
        if may_split and len(names) == 1:
            names = members_named(names[0], in_full, findings)
        entries.append(Entry(at, event, team, place, names))
    return entries


def _down_the_event(
    rows: pl.DataFrame, index: int | None, only_if_sparse: bool = False
) -> pl.Series | pl.Expr:
    """A team's name and place are often written on its first row only."""
    if index is None:
        return pl.lit(None, pl.String)
    frame = rows.select("event_no", cell=labels(rows[str(index)]))
    filled = pl.col("cell").forward_fill()
    if only_if_sparse:
        filled = pl.when(pl.col("cell").is_null().mean() >= 0.5).then(filled).otherwise("cell")
    return frame.select(filled.over("event_no")).to_series()


def _teams(event: list[Entry]) -> Iterable[list[Entry]]:
    """Rows that share a team's name. With none, a row of names, or lone names on one place."""
    groups: dict[tuple[str, object], list[Entry]] = {}
    for entry in event:
        key: tuple[str, object] = ("row", entry.at)
        if entry.team:
            key = ("team", entry.team.casefold())
        elif entry.place and len(entry.names) == 1:
            key = ("place", entry.place)
        groups.setdefault(key, []).append(entry)
    sizes = Counter(len(group) for (by, _), group in groups.items() if by == "place")
    usual = min(sizes, key=lambda size: (-sizes[size], size), default=1)
    for (by, _), group in groups.items():
        # Two pairs that tie are four rows on one place.
        size = usual if by == "place" and len(group) % usual == 0 else len(group)
        yield from (group[start : start + size] for start in range(0, len(group), size))


def _team_names(teams: list[list[Entry]]) -> list[str]:
    """A team with no name goes by its members'."""
    typed = pl.Series([name for team in teams for entry in team for name in entry.names]).unique()
    shown = dict(zip(typed, read_names(typed)["player"], strict=True))
    return [
        team[0].team or " & ".join(shown[name] for entry in team for name in entry.names)
        for team in teams
    ]
