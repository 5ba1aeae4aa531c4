"""Entry lists, score sheets and other small tables, read with the same patience as standings."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import polars as pl

from ladder.wording import listing, quote
from pipelines.readers.files import content_of
from pipelines.readers.findings import Findings, quoted
from pipelines.readers.formats import read_sheets, sheets_as_written
from pipelines.readers.layout.columns import Columns, find_others, is_wordy
from pipelines.readers.layout.headers import TOP_ROWS
from pipelines.readers.layout.name_columns import find_names
from pipelines.readers.layout.table import Table, headerless
from pipelines.readers.results.players import labels, with_players, with_typed_names
from pipelines.readers.sheet import Line, Sheet, lines_of, matching, per_value
from pipelines.readers.words.entry_lines import entries_in
from pipelines.readers.words.marks import PLACEHOLDER
from pipelines.readers.words.numerals import is_nothing, number_of, numbers_of
from pipelines.readers.words.prose import TOTAL
from pipelines.readers.words.vocabulary import NAME_KINDS, kind_of, word_key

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
    table, found = _locate(
        sheets_as_written(content, findings), needed, _with_synonyms(optional), numbers, findings
    )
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
    converted = [_numbers(rows, column, findings) for column in numbers if column in found]
    return rows.with_columns(pl.exclude("row").cast(pl.String)).with_columns(converted)


def read_entry_list(path: Path, *, name: str | None = None) -> pl.DataFrame:
    """`row`, `player` and `rating`, and any faction, region, club and id."""
    return entry_list_in(name or path.name, content_of(path, name))


def entry_list_in(
    name: str, content: bytes, is_known: Callable[[str], bool] = lambda line: False
) -> pl.DataFrame:
    """`read_entry_list` for a file's name and bytes.

    `is_known` says that a line such as "Ace 1500" is a player's whole name, and holds no rating.
    """
    findings = Findings(name)
    columns = _entry_columns(read_sheets(content, findings), is_known, findings)
    table = columns.table
    parts = [str(index) for index in columns.name_parts]
    rows = table.body.filter(pl.any_horizontal(pl.col(parts).is_not_null()))
    rows = rows.filter(
        rows[parts[0]].cast(pl.String).ne_missing(table.heading.cells[int(parts[0])])
    )
    rows = with_typed_names(rows.with_columns(mark=pl.lit(None, pl.Int8)), columns, findings)
    rows = with_players(rows, columns, findings)
    for flaw in findings.flaws:
        raise findings.refusal(flaw.problem, flaw.remedies, flaw.rows)
    rows = rows.filter(pl.col("mark").ne_missing(PLACEHOLDER))
    if rows.is_empty():
        raise findings.refusal("it lists no players.", "Write one name on each line.")
    rating = columns.get("rating")
    rows = rows.with_columns(
        rating=pl.lit(None, pl.String) if rating is None else pl.col(str(rating))
    )
    extras = [
        labels(rows[str(index)]).alias(role)
        for role in ("faction", "region", "club", "id")
        if (index := columns.get(role)) is not None
    ]
    return rows.select("row", "player", _numbers(rows, "rating", findings), *extras)


def _with_synonyms(wanted: Wanted) -> dict[str, Sequence[str]]:
    return dict(wanted) if isinstance(wanted, Mapping) else dict.fromkeys(wanted, ())


def _locate(
    sheets: list[Sheet],
    needed: dict[str, Sequence[str]],
    optional: dict[str, Sequence[str]],
    numbers: Sequence[str],
    findings: Findings,
) -> tuple[Table, dict[str, int]]:
    nearest: dict[str, int] = {}
    for sheet in sorted(sheets, key=lambda sheet: sheet.hidden):
        for at, line in enumerate(lines_of(sheet.cells.head(TOP_ROWS))):
            found = _columns_in(line, needed | optional)
            if found.keys() >= needed.keys():
                return Table(sheet, line, sheet.cells.slice(at + 1), ()), found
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


def _numbers(rows: pl.DataFrame, column: str, findings: Findings) -> pl.Series:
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


def _entry_columns(
    sheets: list[Sheet], is_known: Callable[[str], bool], findings: Findings
) -> Columns:
    for sheet in sorted(sheets, key=lambda sheet: sheet.hidden):
        if sheet.as_typed:
            lines = [(row, [text]) for row, text in sheet.as_typed.items()]
            return _bare_list(Sheet.of("", lines), is_known, findings)
        top = lines_of(sheet.cells.head(TOP_ROWS))
        known = [_header_words(line) for line in top]
        if any(known):
            at = known.index(max(known))
            columns = Columns(Table(sheet, top[at], sheet.cells.slice(at + 1), ()), {})
            if columns.table.body.height:
                find_names(columns, findings)
                if (
                    columns.partners
                    and columns.table.column(columns.partners[0][0]).count() * 3
                    > columns.table.body.height
                ):
                    raise findings.refusal(
                        "it names two players in a row.", "Write one name on each line."
                    )
                find_others(columns)
                columns.take("rating", columns.free("rating"))
                return columns
            raise findings.refusal("it lists no players.", "Write one name on each line.")
    if not sheets or sheets[0].cells.is_empty():
        raise findings.refusal("it lists no players.", "Write one name on each line.")
    return _bare_list(sheets[0], is_known, findings)


def _header_words(line: Line) -> int:
    kinds = [kind_of(cell) for cell in line.filled]
    if not set(kinds) & (set(NAME_KINDS) - {"first_of"}) or any(
        number_of(cell) is not None for cell in line.filled
    ):
        return 0
    # Further down a bare list, "Coach" or "General" is somebody's handle.
    return sum(map(bool, kinds)) if len(kinds) > 1 or line.row < 4 else 0


def _bare_list(sheet: Sheet, is_known: Callable[[str], bool], findings: Findings) -> Columns:
    """Names with no header, perhaps each with a rating or a faction."""
    lines = [
        line
        for line in lines_of(sheet.cells)
        if not re.match(r"# |.*:$", line.filled[0]) or len(line.filled) > 1
    ]
    rows = []
    for line in lines:
        cells = line.filled
        if len(cells) == 1 and (rated := re.fullmatch(r"(.+?) ?[,;] ?(-?[\d.]+|)", cells[0])):
            cells = [rated[1], rated[2]]
        rows.append((line.row, [re.sub(r"^[-*•] +|^\d+[.)] +", "", cell) for cell in cells]))
    table = headerless(Sheet.of("", rows))
    names = [n for n in table.filled if is_wordy(table, n)] or table.filled
    if not names:
        raise findings.refusal("it lists no players.", "Write one name on each line.")
    if len(names) > 1 and not any(" " in cell for cell in table.sample(names[0])):
        raise findings.refusal(
            "it has several columns and no header.", 'Write "player" above the names.'
        )
    after = [n for n in table.filled if n > names[0] and not is_wordy(table, n)]
    typed = table.body.drop_nulls(str(names[0]))
    ratings = typed[str(after[0])].to_list() if len(after) == 1 else [None] * typed.height
    entries = entries_in(typed[str(names[0])].to_list(), is_known)
    read = [
        [e.name, given or e.rating, e.faction] for e, given in zip(entries, ratings, strict=True)
    ]
    roles = {"player": 0, "rating": 1} | ({"faction": 2} if any(e.faction for e in entries) else {})
    return Columns(headerless(Sheet.of("", zip(typed["row"], read, strict=True))), {}, roles)
