"""Names, and what else a row says about its player."""

import re
from collections.abc import Callable

import polars as pl

from ladder.events import Column
from ladder.identity.keys import plain_key
from ladder.wording import quote
from pipelines.readers import limits
from pipelines.readers.findings import Findings
from pipelines.readers.layout.columns import EMAIL, Columns, status_columns
from pipelines.readers.layout.scores import score_columns
from pipelines.readers.sheet import (
    SPREADSHEET_ERROR,
    UNCALCULATED,
    coded,
    each,
    matching,
    per_value,
)
from pipelines.readers.words.decorations import undecorated
from pipelines.readers.words.marks import (
    ABSENT,
    DISQUALIFIED,
    DROPPED,
    MAYBE_MARKED,
    PLACEHOLDER,
    PLACEHOLDER_NAME,
    mark_of,
    without_marks,
)
from pipelines.readers.words.numerals import is_nothing, number_of, round_count
from pipelines.readers.words.pairs import JOINED, LISTED
from pipelines.readers.words.vocabulary import fold

_SUFFIX = r"(?i:jn?r|sn?r|ii|iii|iv|esq|phd|md)\.?"
_TITLE = r"(?i:(?:prof\.? ?)?dr|prof|mag|ing|di)\.?"
_PART = r"[\p{L}][\p{L}\p{M} .'’-]*"
_FLAGS = {"dropped": DROPPED, "disqualified": DISQUALIFIED, "absent": ABSENT}
_UNSET = ("no", "n", "false", "0", "nein", "non", "falsch", "faux")


def with_typed_names(rows: pl.DataFrame, columns: Columns, findings: Findings) -> pl.DataFrame:
    """Adds `typed`: what the row has where a name should be."""
    for index in columns.name_parts:
        find_errors(rows, index, "player", columns, findings)
    return rows.with_columns(typed=_typed(rows, columns))


def with_players(rows: pl.DataFrame, columns: Columns, findings: Findings) -> pl.DataFrame:
    """Turns `typed` into typed_name, player, key and paired, and brings `mark` up to date."""
    whole = columns.get("player")
    turn = whole is not None and columns.table.kinds[whole] != "handle"
    names = per_value(rows["typed"], lambda typed: read_names(typed, turn))
    marks = [rows["mark"], names["mark"], *_cell_marks(rows, columns)]
    mark = pl.max_horizontal(marks[n].alias(str(n)) for n in range(len(marks)))
    rows = rows.with_columns(*(it for it in names if it.name != "mark"), mark=mark)
    find_bad_names(rows, findings)
    return rows.drop("typed", "too_long", "is_address")


def read_names(typed: pl.Series, turn: bool = True) -> pl.DataFrame:
    """What each name says. With `turn`, "Ash, Ann" becomes "Ann Ash"."""
    too_long = typed.str.len_chars() > limits.NAME_LENGTH
    # An address beside a name is not for publishing.
    typed = typed.str.slice(0, 2 * limits.NAME_LENGTH)
    if typed.str.contains("@", literal=True).any():
        typed = typed.str.replace(rf"^(.*\w.*?)[ ,;-]+[<(\[]?{EMAIL}[>)\]]?", "${1}")
    names = typed.str.replace_all("  +", " ")
    marks = pl.Series([None], dtype=pl.Int8).new_from_index(0, len(names))
    if len(odd := names.str.contains(MAYBE_MARKED).arg_true()):
        stripped, found = zip(*map(without_marks, names.gather(odd)), strict=True)
        names = names.clone().scatter(odd, pl.Series(stripped))
        marks = marks.scatter(odd, pl.Series(found, dtype=pl.Int8))
    names = undecorated(names)
    paired, listed = names.str.contains(JOINED), names.str.contains(LISTED)
    if turn and len(commas := names.str.contains(",", literal=True).arg_true()):
        names = names.clone().scatter(commas, given_name_first(names.gather(commas)))
    marks = marks.scatter(names.str.contains(PLACEHOLDER_NAME).arg_true(), PLACEHOLDER)
    return pl.DataFrame(
        {
            "typed_name": typed,
            "player": names,
            "key": coded(plain_key(names)).to_physical(),
            "mark": marks,
            "paired": paired,
            "listed": listed,
            "too_long": too_long,
            "is_address": names.str.contains(f"^{EMAIL}$"),
        }
    )


def find_bad_names(rows: pl.DataFrame, findings: Findings) -> None:
    findings.fault(
        f"a name is too long: the limit is {limits.NAME_LENGTH} characters.",
        "Shorten it.",
        rows["row"].filter(rows["too_long"]),
        "player",
    )
    findings.fault(
        "a player's name is an e-mail address, and names are published.",
        "Write the player's name instead.",
        rows["row"].filter(rows["is_address"]),
        "player",
    )


def find_errors(
    rows: pl.DataFrame, index: int, cell: str, columns: Columns, findings: Findings
) -> pl.Series:
    """Where a needed column holds #REF! or a formula with no value. `cell` is what it gives."""
    is_broken = matching(rows[str(index)], SPREADSHEET_ERROR)
    if not is_broken.any():
        return is_broken
    broken = rows.select("row", str(index)).filter(is_broken)
    label = quote(columns.table.header[index])
    for error, numbers in broken.group_by(str(index), maintain_order=True).agg("row").iter_rows():
        problem, advice = f"{label} holds the spreadsheet error {error}.", "Mend that cell."
        if error == UNCALCULATED:
            problem = f"{label} has a formula that was saved without its value."
            advice = "Open the file in a spreadsheet program and save it again."
        findings.fault(problem, advice, numbers, cell)
    return is_broken


def labels(cells: pl.Series) -> pl.Series:
    """Factions, clubs and the like, without dashes for "none", errors or addresses."""

    def read(values: pl.Series) -> pl.Series:
        # List Fortress gives the whole squad as JSON.
        text = pl.coalesce(pl.first().str.extract(r'^\{.*?"faction": ?"([^"]+)"'), pl.first())
        useless = text.str.contains(
            rf"{SPREADSHEET_ERROR}|{EMAIL}|^\{{.*\}}$|(?i)^([-–—?.]+|n/a|none|null)$"
        )
        too_long = text.str.len_chars() > limits.NAME_LENGTH
        kept = pl.when(~useless & ~too_long).then(text.str.replace_all("  +", " "))
        return values.to_frame().select(kept).to_series()

    return per_value(cells, read)


def number_reader(column: Column) -> Callable[[str], float | None]:
    return round_count if column.dtype.is_integer() else number_of


def _typed(rows: pl.DataFrame, columns: Columns) -> pl.Series:
    parts = [rows[str(index)] for index in columns.name_parts]
    handle = columns.get("handle")
    if len(parts) == 1 and (handle is None or not parts[0].has_nulls()):
        return parts[0]
    if len(parts) > 1:
        parts = [
            each(part, lambda cell: None if cell in "-–—.?" else cell, pl.String) for part in parts
        ]
    name = pl.concat_str(parts, separator=" ", ignore_nulls=True).replace("", None)
    fallback = pl.lit("?") if handle is None else pl.col(str(handle)).cast(pl.String)
    return rows.select(name.fill_null(fallback)).to_series()


def given_name_first(names: pl.Series) -> pl.Series:
    name = pl.first().str.replace(rf"^([^,]+,[^,]+), ?{_TITLE}$", "${1}").str.strip_chars(", ")
    turned = (
        pl.when(
            name.str.contains(rf"^[^,]+, ?{_SUFFIX}$") | name.str.contains(r"^\p{Lu}[^,]*, ?\p{Ll}")
        )
        .then(name)
        .otherwise(
            name.str.replace(rf"^({_PART}), ?({_SUFFIX}), ?({_PART})$", "${3} ${1} ${2}")
            .str.replace(rf"^({_PART}), ?({_PART}), ?({_SUFFIX})$", "${2} ${1} ${3}")
            .str.replace(rf"^({_PART}), ?({_PART})( \(.*\))?$", "${2} ${1}${3}")
        )
    )
    tidy = turned.str.replace_all("  +", " ").str.strip_chars(" ")
    return names.to_frame().select(pl.when(tidy != "").then(tidy).otherwise(pl.first())).to_series()


def _cell_marks(rows: pl.DataFrame, columns: Columns) -> list[pl.Series]:
    """Marks in a status column, or written where a place or score would be."""
    table = columns.table
    results = [index for role in ("place", "cut") if (index := columns.get(role)) is not None]
    results += score_columns(columns)[:1]
    marks = []
    for index in {*results, *status_columns(columns)}:
        flag = _FLAGS.get(table.kinds[index] or "")
        read = (lambda cell, flag=flag: _flag(cell, flag)) if flag else _written_mark
        marks.append(each(rows[str(index)], read, pl.Int8))
    marks += [each(rows[str(n)], _inactive, pl.Int8) for n in columns.free("active")]
    if results and rows[str(results[0])].has_nulls():
        # A blank place must not repeat for a drop, wherever in the row that is said.
        for index in columns.free(None, "round_result"):
            found = each(rows[str(index)], _written_mark, pl.Int8)
            marks.append(found.set(found > DISQUALIFIED, None))
    return marks


def _inactive(cell: str) -> int | None:
    return DROPPED if fold(cell) in _UNSET else None


def _written_mark(cell: str) -> int | None:
    if not re.search(r"[^\W\d_]", cell):
        return None
    return mark_of(cell) or without_marks(cell)[1] or mark_of(re.sub(r"^[\d./ -]+", "", cell))


def _flag(cell: str, mark: int) -> int | None:
    return None if is_nothing(cell) or fold(cell) in _UNSET else mark_of(cell) or mark
