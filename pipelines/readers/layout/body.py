"""Which rows under a header are players, and which are totals, headings and notes."""

import re
from dataclasses import dataclass

import polars as pl

from pipelines.readers import limits
from pipelines.readers.layout.columns import Columns
from pipelines.readers.layout.scores import score_columns, scores_in
from pipelines.readers.report import Report, quote
from pipelines.readers.sheet import Line, each, lines_of, matching
from pipelines.readers.words.marks import PLACEHOLDER_NAME, mark_of, without_marks
from pipelines.readers.words.numerals import is_ditto, is_nothing, number_of, place_of
from pipelines.readers.words.vocabulary import kind_of, word_key

TOTAL = (
    r"(?i)^((grand|sub) ?)?(totals?|sum|average|avg|mean|median|count|summe|gesamt|durchschnitt"
    r"|moyenne|totale|totaal|totalt|suma|razem|итого)( (points|players|score|entries))?\W*\d*$"
)
_NO_NAME = r"(?i)^([-–—_.?\s]+|n/a|null|#n/a)$"
_LABEL = re.compile(r"(?i)^(best |most |organi[sz]|(head )?judge|t\.?o\.?$)")
_PROSE = re.compile(r"^[*†#(]+ |^\*+\w+ \w+ \w|: |:$|https?://|www\.|\w \w+!$|(\S+ +){5}| = |©")


@dataclass(frozen=True)
class Body:
    # The table's columns, for players only, with the mark of any heading such as "Dropped".
    rows: pl.DataFrame
    # Headings, totals and notes, which may hold the event's details.
    skipped: list[Line]


def player_rows(columns: Columns, report: Report) -> Body:
    body = columns.table.body
    named = _any(
        [
            body[str(n)].is_not_null() & ~matching(body[str(n)], _NO_NAME)
            for n in _name_columns(columns)
        ]
    )
    placed = _has_result(columns)
    last_name = body[str(columns.name_parts[-1])]
    plain = named & placed & ~matching(last_name, TOTAL)
    odd = (~plain).arg_true()
    judge = _Judge(columns, body["row"], plain)
    keep, marks, skipped = [], {}, []
    for at, line, has_name in zip(odd, lines_of(body[odd]), named.gather(odd), strict=True):
        if judge.is_player(at, line, has_name):
            keep.append(at)
            marks[line.row] = judge.heading_mark
        else:
            skipped.append(line)
    if judge.nameless:
        raise report.refusal(
            "a result has no player's name.", "Fill in the name, or delete the row.", judge.nameless
        )
    if skipped:
        report.note("skipped, as a heading, a total or a note.", [line.row for line in skipped])
    rows = body.filter(plain.scatter(keep, True)) if len(odd) else body
    if rows.is_empty():
        raise report.refusal(
            "there are no players under the header.", "Add one row for each player."
        )
    _refuse_overflow(rows, columns, report)
    mark = pl.col("row").replace_strict(marks, default=None, return_dtype=pl.Int8)
    return Body(
        rows.with_columns(mark=mark if any(marks.values()) else pl.lit(None, pl.Int8)), skipped
    )


def _name_columns(columns: Columns) -> list[int]:
    handle = columns.get("handle")
    return columns.name_parts + ([] if handle is None else [handle])


def _any(flags: list[pl.Series]) -> pl.Series:
    return pl.select(pl.any_horizontal(flags)).to_series()


def _has_result(columns: Columns) -> pl.Series:
    table = columns.table
    if (place := columns.get("place")) is not None:
        return each(table.column(place), place_of, pl.Float64).is_not_null()
    return _any([scores_in(table, table.body, n).is_not_null() for n in score_columns(columns)])


class _Judge:
    """Goes down the rows that are not plainly a name with a result."""

    def __init__(self, columns: Columns, rows: pl.Series, plain: pl.Series) -> None:
        self.columns, self.rows, self.plain = columns, rows, plain
        results = plain.arg_true()
        self.last_result = results[-1] if len(results) else len(plain)
        self.names = _name_columns(columns)
        self.place = columns.get("place")
        self.results = score_columns(columns) if self.place is None else [self.place]
        self.header = [word_key(cell) for cell in columns.table.heading.cells]
        self.heading_mark: int | None = None
        self.in_notes = False
        self.nameless: list[int] = []

    def is_player(self, at: int, line: Line, has_name: bool) -> bool:
        after_gap = at > 0 and line.row - self.rows[at - 1] > 1
        if after_gap or (at and self.plain[at - 1]):
            self.heading_mark = None
        below = at > self.last_result
        self.in_notes = below and (self.in_notes or after_gap)
        name = " ".join(filter(None, (line.cells[n] for n in self.names)))
        result = next(filter(None, (line.cells[n] for n in self.results)), "")
        if self._is_header(line) or self._is_total(line, name, result, below):
            return False
        if (
            len(line.filled) == 1
            and mark_of(line.filled[0])
            and not re.match(PLACEHOLDER_NAME, name)
        ):
            self.heading_mark = mark_of(line.filled[0])
            return False
        if not has_name:
            if self._lacks_name(line, result, below):
                self.nameless.append(line.row)
            return False
        if self.heading_mark or without_marks(name)[1] or any(map(mark_of, line.filled)):
            return not (len(line.filled) == 1 and _PROSE.search(name))
        if len(line.filled) == 1:
            return not (self.in_notes or _PROSE.search(name) or self._heads_list(at))
        return not self._is_note(line, name, result, below)

    def _is_header(self, line: Line) -> bool:
        shown = [n for n in (*self.columns.name_parts[:1], *self.results[:1]) if self.header[n]]
        return bool(shown) and all(word_key(line.cells[n]) == self.header[n] for n in shown)

    def _is_total(self, line: Line, name: str, result: str, below: bool) -> bool:
        if not any(re.match(TOTAL, cell) for cell in line.filled[:3]):
            return False
        if name and not re.match(TOTAL, name):
            return bool(re.match(TOTAL, line.filled[0])) and (below or number_of(name) is not None)
        # "Total" can be a handle, and then it has a place in the field.
        place = place_of(result) if name and self.place is not None else None
        return place is None or place > len(self.rows)

    def _lacks_name(self, line: Line, result: str, below: bool) -> bool:
        if self.place is None:
            return not below and number_of(result) is not None
        if place_of(result) is None:
            # In a history, an event and a date with nothing after them is a row cut short.
            details = [self.columns.get("event"), self.columns.get("date")]
            return all(n is not None and line.cells[n] for n in details) and not self.in_notes
        if self.in_notes and len(line.filled) == 1:
            return False
        # A template's spare rows have their place, and perhaps a total of 0. A total is larger.
        blank = all(
            cell == "0" or is_nothing(cell) for n, cell in enumerate(line.cells) if n != self.place
        )
        return not (below and (blank or (place_of(result) or 0) > len(self.rows) + 1))

    def _heads_list(self, at: int) -> bool:
        """Whether the next row starts a new list: the header again, or a first place."""
        following = lines_of(self.columns.table.body.slice(at + 1, 1))
        if not following:
            return False
        restarts = self.place is not None and place_of(following[0].cells[self.place]) == 1
        return self._is_header(following[0]) or (restarts and at > 0)

    def _is_note(self, line: Line, name: str, result: str, below: bool) -> bool:
        if all(re.fullmatch(r"[(\[].*[)\]]", cell) or is_nothing(cell) for cell in line.filled):
            return True
        label = line.filled[0]
        if not result or is_nothing(result) or is_ditto(result):
            return below and bool(_PROSE.search(label))
        if not below or re.match(r"[\d#=-]", label) or place_of(result) is not None:
            return False
        if self.in_notes or kind_of(label) or _LABEL.search(label) or _PROSE.search(label):
            return True
        # "Wooden spoon, Di Dunn" names someone who has a place already.
        names = self.columns.table.column(self.names[0]).head(limits.PLAYERS).cast(pl.String)
        return label == result and (names == name).sum() > 1


def _refuse_overflow(rows: pl.DataFrame, columns: Columns, report: Report) -> None:
    """An unquoted separator in a cell pushes the rest of its row into the wrong columns."""
    table = columns.table
    width = table.sheet.field_counts.get(table.heading.row)
    extra = [str(n) for n in table.filled if width and n >= width]
    if not extra or not width:
        return
    last = width - 1
    numeric = sum(number_of(cell) is not None for cell in table.sample(last)) * 2 > len(
        table.sample(last)
    )
    harmless = table.kinds[last] == "status" or (numeric and columns.get("place") is not None)
    shifted = []
    for line in lines_of(rows.filter(pl.any_horizontal(pl.col(extra).is_not_null()))):
        fits = harmless and (not numeric or number_of(line.cells[last]) is not None)
        if not fits and not all(mark_of(cell) for cell in line.cells[width:] if cell):
            shifted.append(line.row)
    if shifted:
        raise report.refusal(
            f"there are more cells than the header has columns, past {quote(table.header[last])}.",
            "Put quotation marks around any cell that holds the separator, "
            "or give the extra column a header.",
            shifted,
        )
