"""One file's bytes without the name: text in any encoding, a workbook, or an organizer's file."""

import csv
import io
import zipfile
import zlib
from collections.abc import Collection
from contextlib import closing, suppress
from enum import Enum, auto
from typing import NamedTuple, Protocol

import polars as pl

from ladder.errors import Refusal
from ladder.events import RESULT_COLUMNS
from ladder.identity.eraser import Eraser
from ladder.identity.keys import letters_of
from pipelines.readers.exports.entrants import Export
from pipelines.readers.files import OLE, ZIP
from pipelines.readers.findings import Findings
from pipelines.readers.formats import as_written
from pipelines.readers.sheet import Sheet
from pipelines.readers.sources.decoding import encoding_of
from pipelines.readers.words.marks import MARK_WORDS
from pipelines.steps.erasure.own_rows import OwnRows

DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)
# Text that is not Unicode does not say what it is, so the name is looked for in each of these.
_OLD_ENCODINGS = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "mac_roman", "cp850"]
_OLD_ENCODINGS += ["cp932", "gbk", "big5", "cp949", "latin-1"]
_PDF = b"%PDF"
_START_BYTES = 4096
_EXPORT = "export"
_RECORDS = (_EXPORT, "json")


class Fate(Enum):
    CLEAN = auto()  # It has no name in it, or none any more.
    FLATTENED = auto()  # Only its cells could be kept, as CSV text.
    DELETED = auto()
    OPAQUE = auto()  # There is no looking inside it, as with a picture.


class Erased(NamedTuple):
    content: bytes
    fate: Fate = Fate.CLEAN


class Rewriter(Protocol):
    def text(self, text: str) -> str: ...


class _Blanker(NamedTuple):
    own: OwnRows
    values: Collection[str] = ()

    def text(self, text: str) -> str:
        return self.own.blanked(text, self.values)


def erased_file(content: bytes, eraser: Rewriter) -> Erased:
    """A file that the name cannot be taken out of is to be deleted."""
    if content.startswith(ZIP):
        return _erased_zip(content, eraser)
    if _is_text(content):
        return Erased(erased_text(content, eraser))
    if any(eraser.text(text) != text for text in _texts_in(content)):
        return Erased(b"", Fate.DELETED)
    return Erased(content, Fate.OPAQUE)


def erased_standings(content: bytes, eraser: Eraser, own: OwnRows | None = None) -> Erased:
    """An organizer's file has more in the person's row than a name, which may be in two cells."""
    own = own or OwnRows(eraser.stand_in)
    erased = erased_file(content, eraser)
    try:
        sheets = sheets_in(erased.content or content)
    except Refusal:
        if any(map(eraser.is_scattered_in, _texts_in(erased.content))):
            return Erased(b"", Fate.DELETED)
        return erased_file(erased.content, _Blanker(own)) if erased.fate == Fate.CLEAN else erased
    read = [_cells(sheet) for sheet in sheets]
    wanted = [own.cleared(_erased_cells(cells, eraser)) for cells in read]
    is_named = any(own.has_them("\n".join(cells["text"].unique())) for cells in wanted)
    if erased.fate != Fate.DELETED and not is_named and all(map(pl.DataFrame.equals, read, wanted)):
        return Erased(erased.content)
    # A program's records may have fields that no cell shows.
    if erased.fate != Fate.DELETED and not any(sheet.kind in _RECORDS for sheet in sheets):
        gone = (
            old.join(new, on=old.columns, how="anti") for old, new in zip(read, wanted, strict=True)
        )
        blanked = erased_file(
            erased.content, _Blanker(own, {it for cells in gone for it in cells["text"]})
        )
        with suppress(Refusal):
            again = [_cells(sheet) for sheet in sheets_in(blanked.content)]
            if len(again) == len(wanted) and all(map(pl.DataFrame.equals, again, wanted)):
                return Erased(blanked.content)
    text = io.StringIO()
    for cells in wanted:
        csv.writer(text).writerows([*_rows(cells), []])
    return Erased(text.getvalue().encode(), Fate.FLATTENED)


def sheets_in(content: bytes) -> list[Sheet]:
    written = as_written(content, Findings(""))
    return [_as_sheet(written)] if isinstance(written, Export) else written


def erased_text(content: bytes, eraser: Rewriter) -> bytes:
    unicode = _wide_encoding(content) or "utf-8"
    with suppress(UnicodeError):
        return _erased_as(unicode, content, eraser)
    for encoding in _OLD_ENCODINGS:
        with suppress(UnicodeError):
            content = _erased_as(encoding, content, eraser)
    # A file that is UTF-8 but for a stray byte may hide the name from all of those.
    text = content.decode(unicode, errors="replace")
    return content if (erased := eraser.text(text)) == text else erased.encode(unicode)


def _erased_as(encoding: str, content: bytes, eraser: Rewriter) -> bytes:
    text = content.decode(encoding)
    return content if (erased := eraser.text(text)) == text else erased.encode(encoding)


def _wide_encoding(content: bytes) -> str | None:
    encoding = encoding_of(content[:_START_BYTES])
    return encoding if encoding and encoding.startswith(("utf-16", "utf-32")) else None


def _is_text(content: bytes) -> bool:
    start = content[:_START_BYTES]
    return not content.startswith((_PDF, OLE)) and (
        b"\0" not in start or bool(_wide_encoding(content))
    )


def _texts_in(content: bytes) -> list[str]:
    """Whatever can be made of the bytes as text."""
    if content.startswith(ZIP):
        with suppress(*DAMAGED_ZIP), zipfile.ZipFile(io.BytesIO(content)) as packed:
            return [text for member in packed.infolist() for text in _texts_in(packed.read(member))]
    if content.startswith(_PDF):
        import pypdfium2

        with suppress(pypdfium2.PdfiumError), closing(pypdfium2.PdfDocument(content)) as pdf:
            pages = [page.get_textpage().get_text_bounded() for page in pdf]
            return [*pages, *pdf.get_metadata_dict().values(), content.decode("latin-1")]
    wide = [content[start:].decode("utf-16-le", errors="replace") for start in (0, 1)]
    return [content.decode(errors="replace"), content.decode("cp1252", errors="replace"), *wide]


def _erased_zip(content: bytes, eraser: Rewriter) -> Erased:
    written, changed = io.BytesIO(), False
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(written, "w") as new:
            for member in old.infolist():
                before = old.read(member)
                erased, name = erased_file(before, eraser), eraser.text(member.filename)
                if erased.fate == Fate.DELETED:
                    return erased
                changed |= (erased.content, name) != (before, member.filename)
                if "thumbnail" not in name.lower():  # a picture of the first rows
                    entry = zipfile.ZipInfo(name, member.date_time)
                    new.writestr(entry, erased.content, member.compress_type)
    except DAMAGED_ZIP:
        return Erased(content, Fate.OPAQUE)
    return Erased(written.getvalue() if changed else content)


def _as_sheet(export: Export) -> Sheet:
    """What can be kept of an export."""
    columns = [it for it in RESULT_COLUMNS if it.kind != "ours" and not it.names_player]
    rows = [["player", *(column.header for column in columns), "top cut", "status", "division"]]
    details = {name: text for name, text in export.details.items() if text}
    rows[0] += details
    for each in export.entrants:
        values = [each.result.typed_name, *(getattr(each.result, it.name) for it in columns)]
        values += [each.cut, each.mark and MARK_WORDS[each.mark], each.division, *details.values()]
        rows.append(["" if value is None else str(value) for value in values])
    return Sheet.of("", enumerate(rows), kind=_EXPORT)


def _cells(sheet: Sheet) -> pl.DataFrame:
    """(row, column, text) for each cell that is filled."""
    cells = sheet.cells.with_columns(pl.exclude("row").cast(pl.String))
    cells = cells.unpivot(index="row", variable_name="column", value_name="text").drop_nulls()
    return cells.cast({"column": pl.Int32, "text": pl.String})


def _erased_cells(cells: pl.DataFrame, eraser: Eraser) -> pl.DataFrame:
    distinct = cells["text"].unique()
    text = pl.col("text").replace_strict(distinct, eraser.texts(distinct), return_dtype=pl.String)
    letters = pl.col("text").replace_strict(distinct, letters_of(distinct), return_dtype=pl.String)
    cells = cells.with_columns(text=text, letters=letters)
    for halves in eraser.halves:
        first, second = (pl.col("letters") == half for half in halves)
        both = first.any().over("row") & second.any().over("row")
        given, surname = map(pl.lit, eraser.stand_in.split())
        text = pl.when(both & first).then(given).when(both & second).then(surname).otherwise("text")
        cells = cells.with_columns(text=text)
    return cells.drop("letters")


def _rows(cells: pl.DataFrame) -> list[list[str]]:
    width = max(cells["column"], default=0) + 1
    rows: dict[int, list[str]] = {}
    for row, column, text in cells.sort("row").iter_rows():
        # As in every CSV that we write, a spreadsheet must not take text for a formula.
        rows.setdefault(row, [""] * width)[column] = f"'{text}" if text[0] in "=+@" else text
    return list(rows.values())
