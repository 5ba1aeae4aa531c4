"""Which column holds the place, among row numbers, seeds, Swiss ranks and top cuts."""

import re
from itertools import pairwise

import polars as pl

from pipelines.readers.layout.columns import Columns, ask
from pipelines.readers.layout.scores import score_columns, scores_in
from pipelines.readers.layout.table import Table
from pipelines.readers.report import Report, quote
from pipelines.readers.sheet import each
from pipelines.readers.words.marks import mark_of
from pipelines.readers.words.numerals import is_nothing, place_of, stage_of
from pipelines.readers.words.vocabulary import PLACE_KINDS, fold

_SIGN_UP = re.compile(
    r"sign(ed)?.?ups?|regist(ered|rations?)|entry list|entrants|attendees|seedings?|waiting list"
    r"|starting (rank|list)\b(?! cross)|anmeld|teilnehmerliste|startliste|inscri(t|pc|pt)|roster"
)
_RESULTS = re.compile(
    r"result|standing|final|placing|ergebnis|classement|clasifica|classifica|uitslag"
)


def find_places(columns: Columns, report: Report) -> None:
    """Give the roles "place" and "cut". With neither, places come from scores."""
    table = columns.table
    columns.take("cut", [n for n in columns.free("cut") if _readable(table, n)])
    if "place" not in columns.chosen:
        tiers = [_one_of(columns, kind, report) for kind in ("final", "place", "swiss")]
        ranked = [index for index in tiers if index is not None]
        if len(ranked) > 1 and columns.get("cut") is None and _is_cut(columns, ranked[0]):
            columns.take("cut", [ranked.pop(0)])
        columns.take("place", ranked or _unnamed_place(columns, report))
        if columns.get("place") is None and not score_columns(columns):
            # Its cells will be refused one by one, which says more than "no places".
            columns.take("place", columns.free("final", "place", "swiss"))
    _refuse_sign_up(columns, report)


def _one_of(columns: Columns, kind: str, report: Report) -> int | None:
    table = columns.table
    candidates = [n for n in columns.free(kind) if _readable(table, n) or _mangled(table, n)]
    if len(candidates) > 1:
        # "Ranking" beside "Place" is often a world ranking.
        fitting = [n for n in candidates if _fits_field(_places(columns, n), table.body.height)]
        candidates = fitting or candidates
        if any(_places(columns, n) != _places(columns, candidates[0]) for n in candidates[1:]):
            problem = "more than one column could hold the final place, and they disagree"
            raise ask(table, "place", problem, candidates, report)
    return candidates[0] if candidates else None


def _unnamed_place(columns: Columns, report: Report) -> list[int]:
    """A column such as "#" is the place if something besides its numbers says so."""
    table = columns.table
    numbered = [n for n in columns.free("number", None) if _readable(table, n)]
    numbered = [n for n in numbered if _is_ranking(_places(columns, n), table.body.height)]
    for index in numbered:
        if _is_written_as_places(columns, index) or _follows_scores(columns, index):
            return [index]
    if not numbered or score_columns(columns) or _is_sign_up(columns):
        return []
    first = numbered[0] == table.filled[0] and table.kinds[numbered[0]] == "number"
    if len(numbered) == 1 and (
        (not table.heading.filled and numbered[0] == table.filled[0])
        or (first and _RESULTS.search(_title(table, report)))
    ):
        return numbered
    label = quote(table.header[numbered[0]])
    problem = f"no column is headed Place, and {label} might only number the rows"
    raise ask(table, "place", problem, numbered, report)


def _readable(table: Table, index: int) -> bool:
    cells = [cell for cell in table.sample(index) if not is_nothing(cell) and not mark_of(cell)]
    cells = [cell for cell in cells if cell.lower() not in ("0", "no", "false")]
    return sum(place_of(cell) is not None for cell in cells) * 2 > len(cells)


def _mangled(table: Table, index: int) -> bool:
    """Places that a spreadsheet has turned into dates, errors or zeros still claim their column."""
    cells = table.sample(index)
    return any(cell[0] == "#" or place_of(cell) in (0, 1) for cell in cells)


def _places(columns: Columns, index: int) -> list[float | None]:
    """The column's numbers, on the first rows that name a player."""
    rows = _named_rows(columns)
    return [place_of(cell) if cell else None for cell in rows[str(index)]]


def _named_rows(columns: Columns) -> pl.DataFrame:
    return columns.table.body.head(2000).drop_nulls(str(columns.name_parts[-1]))


def _fits_field(places: list[float | None], height: int) -> bool:
    numbers = [place for place in places if place and place != 999]
    return bool(numbers) and min(numbers) <= 2 and max(numbers) <= 2 * height


def _is_ranking(places: list[float | None], height: int) -> bool:
    numbers = [place for place in places if place is not None]
    spread = len(set(numbers)) * 3 >= min(len(numbers), 24)
    return (
        len(numbers) * 2 > len(places)
        and min(numbers) == 1
        and spread
        and _fits_field(places, height)
    )


def _is_cut(columns: Columns, index: int) -> bool:
    """Whether a column of places stops short, leaving the rest to the Swiss rank."""
    places = _places(columns, index)
    numbers = [place for place in places if place]
    staged = any(map(stage_of, columns.table.sample(index)))
    return staged or (len(numbers) < len(places) and max(numbers, default=0) <= len(numbers))


def _is_written_as_places(columns: Columns, index: int) -> bool:
    """Row numbers have no "2nd" and no ties."""
    cells = columns.table.sample(index)
    if any(re.search(r"(?i)\d(st|nd|rd|th)|^[t=]-?\d|\d=|🥇", cell) for cell in cells):
        return True
    numbers = sorted(place for place in _places(columns, index) if place)
    tied = len(set(numbers)) < len(numbers)
    return tied and all(
        place in (at, before) for at, (before, place) in enumerate(pairwise([0, *numbers]), 1)
    )


def _follows_scores(columns: Columns, index: int) -> bool:
    rows = _named_rows(columns).with_columns(
        number=each(_named_rows(columns)[str(index)], place_of, pl.Float64)
    )
    if not columns.table.of_kind("event", "date", "division"):
        rows = rows.sort("number")
    for score_column in score_columns(columns):
        scores = scores_in(columns.table, rows, score_column)
        steps = pl.DataFrame({"number": rows["number"], "score": scores}).drop_nulls()
        changes = steps.select(pl.all().diff()).filter(pl.col("number") > 0)["score"]
        # A drop may be listed last whatever they scored.
        if (changes < 0).any() and (changes > 0).sum() <= (changes < 0).sum() // 10:
            return True
    return False


def _title(table: Table, report: Report) -> str:
    above = " ".join(cell for line in table.above for cell in line.filled)
    return fold(f"{above} {table.sheet.name} {report.source}")


def _is_sign_up(columns: Columns) -> bool:
    table = columns.table
    above = fold(" ".join(cell for line in table.above for cell in line.filled))
    return "sign_up" in table.kinds or (bool(_SIGN_UP.search(above)) and not _RESULTS.search(above))


def _refuse_sign_up(columns: Columns, report: Report) -> None:
    table = columns.table
    if columns.get("place") is not None:
        # A pasted list is numbered whether it is of results or of entries.
        if table.sheet.listed and "place" not in columns.confirmed and _is_sign_up(columns):
            raise ask(
                table,
                "place",
                "its title says that this is a sign-up list, not places",
                [0],
                report,
            )
        return
    scores = score_columns(columns)
    # On a sign-up list, "Points" is the size of an army.
    army_sizes = _is_sign_up(columns) and all(table.kinds[n] == "points" for n in scores)
    if scores and (not army_sizes or "points" in columns.chosen):
        return
    if empty := [
        n for n, kind in enumerate(table.kinds) if kind in PLACE_KINDS and n not in table.filled
    ]:
        raise report.refusal(
            f"the place column {quote(table.header[empty[0]])} is empty, "
            "so the event looks unfinished.",
            "Fill in each player's final place.",
        )
    raise report.question(
        "it has no column of places, and no points or record to derive them from. "
        "It looks like a sign-up list, not final standings.",
        "Add a Place column, or name the right one with --place-column or --column points=HEADER.",
        "place",
        table.labels([n for n in table.filled if n not in columns.name_parts]),
        table.header,
    )
