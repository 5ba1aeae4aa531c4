"""Which column holds the place, among row numbers, seeds, Swiss ranks and top cuts."""

import re
from collections.abc import Sequence
from itertools import pairwise

import polars as pl

from ladder.wording import quote
from pipelines.readers.findings import Findings
from pipelines.readers.layout.columns import Columns, ask, is_wordy, place_candidates
from pipelines.readers.layout.scores import (
    falling_column,
    main_scores,
    score_columns,
    scores_in,
    with_tie_breaks,
)
from pipelines.readers.layout.sign_ups import has_results_title, is_sign_up, refuse_without_results
from pipelines.readers.layout.table import Table
from pipelines.readers.sheet import each
from pipelines.readers.words.marks import mark_of
from pipelines.readers.words.numerals import is_nothing, is_ordinal, place_of, stage_of
from pipelines.readers.words.vocabulary import PLACE_KINDS, word_key

_Numbers = Sequence[float | None]


def find_places(columns: Columns, findings: Findings) -> None:
    """Give the roles "place" and "cut". With neither, places come from scores."""
    table = columns.table
    columns.take("cut", [n for n in columns.free("cut") if _orders_a_cut(columns, n)])
    if "place" not in columns.chosen:
        tiers = [_one_of(columns, kind, findings) for kind in ("final", "place", "swiss")]
        ranked = list(dict.fromkeys(index for index in tiers if index is not None))
        if len(ranked) > 1 and columns.get("cut") is None and _is_cut(columns, ranked[0]):
            columns.take("cut", [ranked.pop(0)])
        columns.take("place", ranked or _unnamed_place(columns, findings))
        if columns.get("place") is None and not score_columns(columns):
            # Its cells will be refused one by one, which says more than "no places".
            columns.take("place", columns.free("final", "place", "swiss"))
    if columns.get("place") is None:
        # Under any other title, names sorted by a number may be entrants with their ratings.
        if has_results_title(table, findings.source) and not is_sign_up(table):
            columns.take("points", [n for n in [falling_column(columns)] if n is not None])
        refuse_without_results(columns, findings)
    elif table.sheet.listed and "place" not in columns.confirmed and is_sign_up(table):
        # A pasted list is numbered whether it is of results or of entries.
        raise ask(table, "place", "its title says that this is a sign-up list", [0], findings)
    if columns.get("cut") is None and "cut" not in columns.chosen:
        _find_unnamed_cut(columns, findings)


def rival_places(columns: Columns) -> list[int]:
    """Other columns that rank some of the players in another way, and do not just count rows."""
    index = columns.get("place")
    assert index is not None
    outranked = ("place", "swiss") if columns.table.kinds[index] == "final" else ()
    rivals = []
    for other in place_candidates(columns):
        places = _places(columns, other)
        numbers = [place for place in places if place]
        counts_rows = numbers == list(range(1, len(places) + 1))
        is_named = columns.table.kinds[other] in PLACE_KINDS
        ranks = is_named or (len(numbers) > 1 and _is_full_ranking(numbers) and not counts_rows)
        if ranks and columns.table.kinds[other] not in outranked:
            rivals += [other] if places != _places(columns, index) else []
    return rivals


def _orders_a_cut(columns: Columns, index: int) -> bool:
    """A 1 for everyone who made the cut says nothing of how it ended."""
    numbers = [place for place in _places(columns, index) if place]
    return _readable(columns.table, index) and (len(set(numbers)) > 1 or numbers == [1])


def _find_unnamed_cut(columns: Columns, findings: Findings) -> None:
    """A few places under any header may be the top cut, unless another is plainly the final one."""
    table, place = columns.table, columns.get("place")
    kind = None if place is None else table.kinds[place]
    for index in columns.free(*([] if place is None else ["outcome"]), None):
        if table.kinds[index] is None and kind in ("final", "place"):
            break
        places = _places(columns, index)
        if not (1 in places and _orders_a_cut(columns, index) and _is_cut(columns, index)):
            continue
        few = [each for each in places if each]
        leads_rows = places[: len(few)] == list(range(1, len(few) + 1)) and len(few) > 1
        if table.kinds[index] is None and kind == "swiss":
            problem = f"{quote(table.header[index])} may be a top cut"
            raise ask(table, "cut", problem, [index], findings, or_none=True)
        if table.kinds[index] or leads_rows:
            columns.take("cut", [index])


def _one_of(columns: Columns, kind: str, findings: Findings) -> int | None:
    table = columns.table
    candidates = [n for n in columns.free(kind) if _readable(table, n) or _mangled(table, n)]
    if kind == "place":
        outcomes = [n for n in columns.free("outcome") if _readable(table, n)]
        candidates += [n for n in outcomes if _is_full_ranking(_places(columns, n))]
    candidates = list(dict.fromkeys(_with_guests(columns, n) for n in candidates))
    if len(candidates) > 1:
        # "Ranking" beside "Place" is often a world ranking.
        fitting = [n for n in candidates if _fits_field(_places(columns, n), table.body.height)]
        candidates = fitting or candidates
        # Beside a ranking of everyone, the others are of a category, or leave out the guests.
        whole = [n for n in candidates if not _is_partial(_places(columns, n))]
        if len(whole) == 1 and word_key(table.header[whole[0]]) == "overall":
            return whole[0]
        if any(_places(columns, n) != _places(columns, candidates[0]) for n in candidates[1:]):
            problem = "more than one column could hold the final place, and they disagree"
            raise ask(table, "place", problem, candidates, findings)
    return candidates[0] if candidates else None


def _is_partial(places: list[float | None]) -> bool:
    return None in places or (places.count(1) > 1 and 2 in places)


def _with_guests(columns: Columns, index: int) -> int:
    """The column, or one that ranks in the same order and has the guests whom it leaves blank."""
    places = _places(columns, index)
    has_gaps = 0 < places.count(None) <= len(places) / 2
    if not has_gaps or any(map(mark_of, columns.table.sample(index))):
        return index
    scores = _scores(columns)
    for other in place_candidates(columns):
        everyone = _places(columns, other)
        only_rows = columns.table.kinds[other] == "number" and scores is None
        is_whole = None not in everyone and _is_full_ranking(everyone)
        if is_whole and not only_rows and _passes_over_blanks(places, everyone, scores):
            return other
    return index


def _passes_over_blanks(places: _Numbers, everyone: _Numbers, scores: _Numbers | None) -> bool:
    """Ties would leave room for the blanks, or have the score of the row above."""
    order = sorted(range(len(places)), key=lambda at: everyone[at] or 0)
    written = [(place, everyone[at] or 0) for at in order if (place := places[at])]
    level = scores is not None and all(
        scores[at] == scores[above] for above, at in pairwise(order) if not places[at]
    )
    same_order = written == sorted(written)
    return same_order and not level and any(place < whole for place, whole in written)


def _scores(columns: Columns) -> list[float | None] | None:
    rows = _named_rows(columns)
    scores = with_tie_breaks(columns.table, rows, main_scores(rows, columns))
    return scores.to_list() if score_columns(columns) else None


def _unnamed_place(columns: Columns, findings: Findings) -> list[int]:
    """A column such as "#" is the place if something besides its numbers says so."""
    table = columns.table
    numbered = [n for n in columns.free("number", "outcome", None) if _readable(table, n)]
    numbered = [n for n in numbered if _is_ranking(_places(columns, n), table.body.height)]
    for index in numbered:
        if _is_written_as_places(columns, index) or _follows_scores(
            columns, index, score_columns(columns)
        ):
            return [_with_guests(columns, index)]
    if not numbered or score_columns(columns) or is_sign_up(table):
        return []
    # Counts of wins may start at 1 too, and they do not run through the whole field.
    numbered = [n for n in numbered if _is_full_ranking(_places(columns, n))] or numbered
    leads = numbered[0] == table.filled[0] and all(
        _places(columns, n) == _places(columns, numbered[0]) for n in numbered
    )
    titled = table.kinds[numbered[0]] == "number" and has_results_title(table, findings.source)
    if leads and (titled or (not table.heading.filled and _is_borne_out(columns, numbered[0]))):
        return numbered
    label = quote(table.header[numbered[0]])
    problem = f"no column is headed Place, and {label} might only number the rows"
    raise ask(table, "place", problem, numbered, findings)


def _is_borne_out(columns: Columns, index: int) -> bool:
    """With no header, whether the rows or some column of numbers go in the order of this one."""
    places = [place for place in _places(columns, index) if place]
    if all(after >= before or after == 1 for before, after in pairwise(places)):
        return True
    others = [n for n in columns.table.filled if n != index and not is_wordy(columns.table, n)]
    return places == sorted(places, reverse=True) or _follows_scores(columns, index, others)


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
    spread = len(set(numbers)) * 2 >= min(len(numbers), 24)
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
    if any(map(is_ordinal, cells)):
        return True
    places = [place for place in _places(columns, index) if place]
    # "7=" is a tie only where another row is 7 too. In go it is a score of seven and a half.
    tied = [place_of(cell) for cell in cells if re.search(r"(?i)^[t=]-?\d|\d=", cell)]
    if tied and places == sorted(places) and all(places.count(place or 0) > 1 for place in tied):
        return True
    return len(set(places)) < len(places) and _is_full_ranking(places)


def _is_full_ranking(places: Sequence[float | None]) -> bool:
    """Whether nearly every row has a number, and they run 1, 2, 2, 4."""
    numbers = sorted(place for place in places if place)
    steps = enumerate(pairwise([0, *numbers]), 1)
    runs = all(place in (at, before) for at, (before, place) in steps)
    return runs and len(set(numbers)) * 2 > len(numbers) >= 0.8 * len(places)


def _follows_scores(columns: Columns, index: int, scored: list[int]) -> bool:
    rows = _named_rows(columns).with_columns(
        number=each(_named_rows(columns)[str(index)], place_of, pl.Float64)
    )
    if not columns.table.of_kind("event", "date", "division"):
        rows = rows.sort("number")
    for score_column in scored:
        scores = scores_in(columns.table, rows, score_column)
        steps = pl.DataFrame({"number": rows["number"], "score": scores}).drop_nulls()
        changes = steps.select(pl.all().diff()).filter(pl.col("number") > 0)["score"]
        # A drop may be listed last whatever they scored.
        if (changes < 0).any() and (changes > 0).sum() <= (changes < 0).sum() // 10:
            return True
    return False
