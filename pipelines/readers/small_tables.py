"""Score sheets and other small tables, read with the same patience as standings."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from ladder.wording import listing, quote
from pipelines.readers.exports.entrants import Export
from pipelines.readers.files import content_of
from pipelines.readers.findings import Findings, quoted
from pipelines.readers.formats import as_written
from pipelines.readers.layout.headers import table_under
from pipelines.readers.layout.table import Table, headerless
from pipelines.readers.sheet import Line, Sheet, matching, per_value
from pipelines.readers.words.numerals import is_nothing, number_of, numbers_of
from pipelines.readers.words.prose import TOTAL
from pipelines.readers.words.vocabulary import kind_of, word_key

Wanted = Sequence[str] | Mapping[str, Sequence[str]]

_SYNONYMS = {
    "player": ("full_name", "player", "name", "handle"),
    "score": ("points", "total", "match_points", "game_points"),
    "points": ("points", "total", "match_points"),
    "place": ("final", "place"),
    "faction": ("faction", "deck"),
    "club": ("club", "team"),
    **{kind: (kind,) for kind in ("rating", "region", "event", "date", "rounds")},
}


def read_table(
    path: Path,
    required: Wanted,
    optional: Wanted = (),
    *,
    numbers: Sequence[str] = (),
    name: str | None = None,
) -> pl.DataFrame:
    """`row` and the wanted columns: text, or floats for `numbers`. A mapping adds synonyms."""
    return table_in(name or path.name, content_of(path, name), required, optional, numbers=numbers)


def table_in(
    name: str,
    content: bytes,
    required: Wanted,
    optional: Wanted = (),
    *,
    numbers: Sequence[str] = (),
) -> pl.DataFrame:
    """`read_table` for a file's name and bytes."""
    findings = Findings(name)
    needed = _with_synonyms(required)
    written = as_written(content, findings)
    sheets = [] if isinstance(written, Export) else written
    table, found = _locate(sheets, needed, _with_synonyms(optional), numbers, findings)
    rows = table.body.select("row", *(pl.col(str(n)).alias(column) for column, n in found.items()))
    first = next(iter(needed))
    repeated = rows[first].cast(pl.String).eq_missing(table.heading.cells[found[first]])
    rows = rows.filter(~repeated & pl.any_horizontal(pl.col(list(needed)).is_not_null()))
    if numbers and rows.height and matching(rows[first].tail(1), TOTAL).all():
        rows = rows.head(-1)
    width = table.sheet.field_counts.get(table.heading.row, len(table.header))
    if extra := [str(n) for n in table.filled if n >= width]:
        raise findings.refusal(
            "there are more cells than the header has columns.",
            "Put quotation marks around any cell that holds the separator, such as 7,5.",
            table.body.filter(pl.any_horizontal(pl.col(extra).is_not_null()))["row"],
        )
    converted = [numbers_in(rows, column, findings) for column in numbers if column in found]
    return rows.with_columns(pl.exclude("row").cast(pl.String)).with_columns(converted)


def _with_synonyms(wanted: Wanted) -> dict[str, Sequence[str]]:
    return dict(wanted) if isinstance(wanted, Mapping) else dict.fromkeys(wanted, ())


def _locate(
    sheets: list[Sheet],
    needed: dict[str, Sequence[str]],
    optional: dict[str, Sequence[str]],
    numbers: Sequence[str],
    findings: Findings,
) -> tuple[Table, dict[str, int]]:
    def fit(line: Line) -> float:
        found = _columns_in(line, wanted)
        return 1 if found.keys() >= needed.keys() else len(found) / len(wanted)

    wanted = needed | optional
    nearest: dict[str, int] = {}
    for sheet in sorted(sheets, key=lambda sheet: sheet.hidden):
        if table := table_under(sheet, fit):
            found = _columns_in(table.heading, wanted)
            if found.keys() >= needed.keys():
                return table, found
            nearest = max(nearest, found, key=len)
    if sheets and not nearest:
        table = headerless(sheets[0])
        found = dict(zip(needed, table.filled, strict=False))
        numeric = [table.sample(found[column])[0] for column in numbers if column in found]
        if len(table.filled) == len(needed) and all(
            number_of(cell) is not None for cell in numeric
        ):
            return table, found
    missing = [column for column in needed if column not in nearest]
    raise findings.refusal(
        f"it has no column headed {quoted(missing).replace(' and ', ' or ')}.",
        f"The first row should name the columns: {listing(needed)}.",
    )


def _columns_in(line: Line, wanted: dict[str, Sequence[str]]) -> dict[str, int]:
    """Exact headers are given out first, so that a synonym never takes another's column."""
    keys, kinds = list(map(word_key, line.cells)), list(map(kind_of, line.cells))
    found = {column: keys.index(word_key(column)) for column in wanted if word_key(column) in keys}
    for column, others in wanted.items():
        matches = [n for other in others for n, key in enumerate(keys) if key == word_key(other)]
        matches += [
            n for kind in _SYNONYMS.get(column, ()) for n in range(len(keys)) if kinds[n] == kind
        ]
        if column not in found and (free := [n for n in matches if n not in found.values()]):
            found[column] = free[0]
    return {column: found[column] for column in wanted if column in found}


def numbers_in(rows: pl.DataFrame, column: str, findings: Findings) -> pl.Series:
    cells = rows[column]
    numbers = per_value(
        cells, lambda values: pl.Series(numbers_of(values.to_list()), dtype=pl.Float64)
    )
    unread = rows.filter(numbers.is_null() & cells.is_not_null()).select("row", column).rows()
    if wrong := [
        (row, cell)
        for row, cell in unread
        if cell.lower() == "nan"
        or not (is_nothing(cell) or cell.lower() in ("unrated", "unr", "new"))
    ]:
        raise findings.refusal(
            f"the {column} {quote(wrong[0][1])} is not a number.",
            "Write a number there.",
            [row for row, _ in wrong],
        )
    return numbers
