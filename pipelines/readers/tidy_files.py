"""Reading many tidy files at once, as the history that they make.

Reading costs nearly the same for 30 rows as for 3,000. A file is tidy if it is a CSV file of one
event, in which each column has a known header or holds only numbers, so that it depends on no
guess. It passes every check on a history, and counts as read only if each of its cells came through
as written. Any other is read alone.
"""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from ladder.errors import Refusal
from ladder.identity.keys import plain_key
from pipelines.readers.layout.columns import COLUMNS_NOTE
from pipelines.readers.layout.table import header_key
from pipelines.readers.reading import Reading, ReadOptions
from pipelines.readers.results.stated import FILE_NAME, taken_from
from pipelines.readers.standings import standings_in
from pipelines.readers.words.prose import is_no_person
from pipelines.readers.words.titles import in_file_name
from pipelines.readers.words.vocabulary import SCORE_KINDS, kind_of

LARGEST_TIDY_BYTES = 50_000
_OF_THE_EVENT = ("event", "date", "rounds")
_LABELS = ("faction", "region", "club")
# Kinds of header, and the column of the standings that must repeat their cells.
_KEPT_AS = (
    {kind: kind for kind in (*_OF_THE_EVENT, *_LABELS, "place")}
    | dict.fromkeys(("player", "name", "full_name"), "typed_name")
    | {"final": "place", "deck": "faction"}
)
_NEEDED = {"event", "date", "place", "typed_name"}
_COUNTS = ("draws", "losses", "played")
_OF_NUMBERS = (*SCORE_KINDS, *_COUNTS, "tiebreak", "rating", "seed", "round_result", None)
# Not 1.250, which is read to fit the other numbers of its column.
_NUMBER = re.compile(r"-?\d+(\.(\d\d?|\d{4,}))?%?|0\.\d+")
# Nor a name with a label, which is taken off if most others have one.
_LABELLED = re.compile(r"[(\[@#]| \d\d?[kdp]$")
_FEWEST_ROWS = 4
# One doubt has all the files of its batch read alone, so a batch is not very large.
_FILES_IN_A_BATCH = 40


@dataclass(frozen=True)
class _TidyFile:
    name: str
    content: bytes
    # With columns for the details that only its name gives.
    header: tuple[str, ...]
    rows: list[list[str]]
    from_name: dict[str, str]

    @property
    def own_notes(self) -> tuple[str, ...]:
        return (taken_from(FILE_NAME, self.from_name),) if self.from_name else ()


def read_tidy_files(files: Sequence[tuple[str, bytes]], options: ReadOptions) -> dict[int, Reading]:
    """By their position among (name, content), the readings of those that are tidy."""
    if options != ReadOptions(date_order=options.date_order, remembered=options.remembered):
        return {}
    by_header: dict[object, list[tuple[int, _TidyFile]]] = {}
    for position, (name, content) in enumerate(files):
        if file := _tidy_file(name, content, options):
            by_header.setdefault((file.header, len(file.from_name)), []).append((position, file))
    readings: dict[int, Reading] = {}
    for alike in by_header.values():
        for start in range(0, len(alike), _FILES_IN_A_BATCH):
            if len(batch := dict(alike[start : start + _FILES_IN_A_BATCH])) > 1:
                readings |= _read_batch(batch, options)
    return readings


def _tidy_file(name: str, content: bytes, options: ReadOptions) -> _TidyFile | None:
    if not name.lower().endswith(".csv"):
        return None
    try:
        lines = content.decode("utf-8-sig").splitlines()
        separator = max(",;", key="".join(lines[:1]).count)
        header, *rows = csv.reader(lines, delimiter=separator, strict=True)
    except (ValueError, csv.Error):
        return None
    even = len(rows) + 1 == len(lines) and all(len(row) == len(header) for row in rows)
    if not even or len(rows) < _FEWEST_ROWS or header_key(header) in options.remembered:
        return None
    kinds = set(map(kind_of, header))
    from_name = {key: text for key, text in in_file_name(name).items() if key not in kinds}
    header, rows = [*header, *from_name], [[*row, *from_name.values()] for row in rows]
    kept = [_KEPT_AS[kind] for kind in map(kind_of, header) if kind in _KEPT_AS]
    if not (set(kept) >= _NEEDED and len(set(kept)) == len(kept) and all(header)):
        return None
    columns = zip(map(kind_of, header), map(set, zip(*rows, strict=True)), strict=True)
    if not all(_is_plain(kind, cells) for kind, cells in columns):
        return None
    return _TidyFile(name, content, tuple(header), rows, from_name)


def _is_plain(kind: str | None, cells: set[str]) -> bool:
    """Whether a column means the same beside any other file's rows."""
    if kind in _OF_NUMBERS:
        is_unplayed = kind in SCORE_KINDS and len(cells) == 1
        return all(map(_NUMBER.fullmatch, cells)) and not is_unplayed
    column = _KEPT_AS.get(kind or "")
    if column in _OF_THE_EVENT:
        return len(cells) == 1 and all(cells)
    if column == "typed_name":
        return all(name and not (is_no_person(name) or _LABELLED.search(name)) for name in cells)
    if column in _LABELS:  # With no word in it, it may be passed over.
        return any(map(str.isalpha, "".join(cells)))
    return column == "place"


def _read_batch(files: dict[int, _TidyFile], options: ReadOptions) -> dict[int, Reading]:
    first = next(iter(files.values()))
    cells = [row for file in files.values() for row in file.rows]
    csv.writer(text := io.StringIO()).writerows([first.header, *cells])
    try:
        history = standings_in("history.csv", text.getvalue().encode(), options)
        # Without the added columns, the header is described as each of the files' would be.
        model = standings_in(first.name, first.content, options) if first.from_name else history
    except Refusal:
        return {}
    rows = history.rows.sort("row")
    events = rows.select(plain_key(rows["event"]), "date").n_unique()
    only_described = all(note.startswith(COLUMNS_NOTE) for note in history.notes)
    if not only_described or history.doubts or (rows.height, events) != (len(cells), len(files)):
        return {}
    described = tuple(note for note in model.notes if note.startswith(COLUMNS_NOTE))
    kinds = enumerate(map(kind_of, first.header))
    kept = {index: _KEPT_AS[kind] for index, kind in kinds if kind in _KEPT_AS}
    as_read = rows.select(pl.col(list(kept.values())).cast(pl.String).fill_null("")).rows()
    readings, start = {}, 0
    for position, file in files.items():
        as_written = [tuple(row[index] for index in kept) for row in file.rows]
        if as_read[start : start + len(file.rows)] == as_written:
            own = rows.slice(start, len(file.rows))
            own = own.with_columns(own["row"] - start).sort("place", "row")
            notes = (*described, *file.own_notes)
            readings[position] = replace(model, source=file.name, rows=own, notes=notes)
        start += len(file.rows)
    return readings
