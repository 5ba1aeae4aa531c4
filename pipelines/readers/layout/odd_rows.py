"""Rows that are not plainly a name with a result: drops, ties, totals, headings and notes."""

import re

import polars as pl

from pipelines.readers import limits
from pipelines.readers.layout.columns import Columns
from pipelines.readers.layout.scores import score_columns
from pipelines.readers.sheet import Line, lines_of
from pipelines.readers.words.dates import find_date
from pipelines.readers.words.marks import PLACEHOLDER_NAME, mark_of, without_marks
from pipelines.readers.words.numerals import is_ditto, is_nothing, number_of, place_of
from pipelines.readers.words.prose import TOTAL, is_remark, is_sentence
from pipelines.readers.words.vocabulary import kind_of, word_key

_LABEL = re.compile(r"(?i)^(best |most |organi[sz]|(head )?judge|t\.?o\.?$)")
_APPENDIX = re.compile(r"(?i)(tie-?break\w*|prizes?|awards?|notes?|legend|key|best \w+)\W*")


class OddRows:
    """Judges such rows from the top down, since a heading or a gap bears on what follows."""

    def __init__(self, columns: Columns, plain: pl.Series) -> None:
        self._columns, self._plain, self._rows = columns, plain, columns.table.body["row"]
        results = plain.arg_true()
        self._last_result = results[-1] if len(results) else len(plain)
        self._place = columns.get("place")
        self._results = score_columns(columns) if self._place is None else [self._place]
        self._header = [word_key(cell) for cell in columns.table.heading.cells]
        self._top = lines_of(columns.table.body.head(50))
        names = [self._name(line) for line in self._top[: self._last_result + 1]]
        self._capitalised = sum(n[:1].islower() or is_sentence(n) for n in names) * 10 < len(names)
        self._after_gap = self._closed = False
        # The mark of a heading such as "Dropped", for the rows under it.
        self.heading_mark: int | None = None
        # Rows that have a result and no name.
        self.nameless: list[int] = []

    def is_player(self, at: int, line: Line, has_name: bool) -> bool:
        gap = at > 0 and line.row - self._rows[at - 1] > 1
        if gap or (at and self._plain[at - 1]):
            self.heading_mark = None
        below = at > self._last_result
        self._after_gap = below and (self._after_gap or gap)
        name = self._name(line)
        result = next(filter(None, (line.cells[n] for n in self._results)), "")
        if self._is_header(line):
            return False
        if self._is_total(line, name, result, below):
            self._closed = below
            return False
        if (
            len(line.filled) == 1
            and not re.search(PLACEHOLDER_NAME, name)
            and (mark := mark_of(line.filled[0]))
        ):
            self.heading_mark = mark
            return False
        if not has_name:
            if self._lacks_name(line, result, below):
                self.nameless.append(line.row)
            return False
        if self.heading_mark or without_marks(name)[1] or any(map(mark_of, line.filled)):
            return not (len(line.filled) == 1 and is_remark(without_marks(name)[0]))
        if len(line.filled) == 1:
            return not (self._after_gap or self._is_prose(name, below) or self._heads_list(at))
        return not self._is_note(line, name, result, below)

    def opens_appendix(self, at: int, line: Line) -> bool:
        """A heading such as "Prizes", whose own numbered list is not of players."""
        lone = len(line.filled) == 1 and bool(_APPENDIX.fullmatch(line.filled[0]))
        return lone and self._columns.get("event") is None and self._heads_list(at)

    def _name(self, line: Line) -> str:
        return " ".join(filter(None, (line.cells[n] for n in self._columns.name_sources)))

    def _is_prose(self, text: str, below: bool) -> bool:
        return is_remark(text) or (
            below and (self._closed or (self._capitalised and is_sentence(text)))
        )

    def _is_header(self, line: Line) -> bool:
        shown = [n for n in (*self._columns.name_parts[:1], *self._results[:1]) if self._header[n]]
        return bool(shown) and all(word_key(line.cells[n]) == self._header[n] for n in shown)

    def _is_total(self, line: Line, name: str, result: str, below: bool) -> bool:
        if name.endswith(":") or kind_of(name) == "rounds":
            return (
                number_of(result) is not None and len(line.filled) == 2 and name == line.filled[0]
            )
        if not any(re.match(TOTAL, cell) for cell in line.filled[:3]):
            return False
        if name and not re.match(TOTAL, name):
            return bool(re.match(TOTAL, line.filled[0])) and (below or number_of(name) is not None)
        # "Total" can be a handle, and then it has a place in the field.
        place = place_of(result) if name and " " not in name and self._place is not None else None
        return place is None or place > len(self._rows)

    def _lacks_name(self, line: Line, result: str, below: bool) -> bool:
        if self._place is None:
            return not below and number_of(result) is not None
        place = place_of(result)
        if place is None:
            # In a history, an event and a date with nothing after them is a row cut short.
            details = [self._columns.get("event"), self._columns.get("date")]
            return all(n is not None and line.cells[n] for n in details) and not self._after_gap
        if self._after_gap and len(line.filled) == 1:
            return False
        # A template's spare rows have their place, and perhaps a score of 0. A total is larger.
        others = [cell for n, cell in enumerate(line.cells) if n != self._place]
        spare = all(cell == "0" or is_nothing(cell) for cell in others)
        return not (below and (spare or place > len(self._rows) + 1))

    def _heads_list(self, at: int) -> bool:
        """Whether the next row starts a new list: the header again, or a second first place."""
        following = lines_of(self._columns.table.body.slice(at + 1, 1))
        if not following or self._is_header(following[0]):
            return bool(following)
        if (place := self._place) is None:
            return False
        had_winner = any(place_of(line.cells[place]) == 1 for line in self._top[:at])
        return had_winner and place_of(following[0].cells[place]) == 1

    def _is_note(self, line: Line, name: str, result: str, below: bool) -> bool:
        if all(re.fullmatch(r"[(\[].*[)\]]", cell) or is_nothing(cell) for cell in line.filled):
            return True
        label = line.filled[0]
        if not below or place_of(result) is not None:
            return False
        if not result or is_nothing(result) or is_ditto(result):
            return self._closed or is_remark(label)
        if label != result and label != name:
            return is_remark(result) or (self._after_gap and len(line.filled) < 3)
        if re.match(r"[\d#=-]", label):
            return self._after_gap and find_date(label) is not None
        if self._after_gap or kind_of(label) or _LABEL.search(label) or label.count(" ") > 2:
            return True
        # "Wooden spoon, Di Dunn" names someone who has a place already.
        names = self._columns.table.column(self._columns.name_parts[0]).head(limits.PLAYERS)
        return (
            is_remark(label) or self._is_prose(name, below) or (names.cast(str) == name).sum() > 1
        )
