"""A file's sheets, parsed once and then read under as many choices as need trying."""

from dataclasses import replace
from itertools import takewhile

from pipelines.readers.findings import Findings
from pipelines.readers.layout.choice import choose_table
from pipelines.readers.layout.headers import is_header, tables_on
from pipelines.readers.layout.other_lists import hold_against_others
from pipelines.readers.layout.table import Table
from pipelines.readers.reading import ReadOptions
from pipelines.readers.sheet import Line, Sheet, lines_of

# Trying a choice costs a reading, so a long or a wide table gets few. For what it costs, a column
# is as good as so many rows more, and a table as so many columns.
_CELLS_TRIED, _ROWS_PER_COLUMN, _COLUMNS_PER_TABLE = 1_000_000, 500, 20
_FEWEST_TRIALS, MOST_TRIALS = 4, 80


class Book:
    def __init__(self, sheets: list[Sheet]) -> None:
        self._sheets = [replace(sheet, number=n) for n, sheet in enumerate(sheets, 1)]
        # By the headers that were asked for, which help to find the header row.
        self._tables: dict[frozenset[str], list[Table]] = {}

    @property
    def most_trials(self) -> int:
        shapes = (sheet.cells.shape for sheet in self._sheets)
        costs = ((n + _ROWS_PER_COLUMN) * (wide + _COLUMNS_PER_TABLE) for n, wide in shapes)
        return min(max(_CELLS_TRIED // max(costs, default=1), _FEWEST_TRIALS), MOST_TRIALS)

    def standings_table(self, options: ReadOptions, findings: Findings) -> tuple[Table, list[Line]]:
        """The standings, and the top of any sheet that may describe the event."""
        asked = frozenset(options.columns.values())
        if asked not in self._tables:
            self._tables[asked] = [t for sheet in self._sheets for t in tables_on(sheet, options)]
        if not (tables := self._tables[asked]):
            raise findings.refusal(
                "no standings were found: no header such as Place and Player, "
                "and no numbered list.",
                "Put those headers above the columns of places and names.",
            )
        table = choose_table(tables, options.sheet, findings)
        if options.sheet is None and options.field_size is None:
            hold_against_others(table, tables, findings)
        listing = {t.sheet.number for t in tables if t.of_kind("place", "final")}
        others = [
            lines_of(sheet.cells)
            for sheet in self._sheets[:10]
            if sheet.number not in (*listing, table.sheet.number)
            and sheet.cells.height < 30
            and not sheet.exported
        ]
        # From its own header down, a list of players says nothing of the event.
        tops = (takewhile(lambda line: not is_header(line), lines) for lines in others)
        return table, [line for top in tops for line in top]
