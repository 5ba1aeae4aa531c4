"""Which kind of file this is, going by its content, since file names often lie."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from pipelines.readers import limits
from pipelines.readers.exports.json_files import read_json, read_records
from pipelines.readers.exports.tdf import read_tdf
from pipelines.readers.exports.trf import is_trf, read_trf
from pipelines.readers.report import Report
from pipelines.readers.sheet import Sheet, lines_of
from pipelines.readers.sources.aligned import read_aligned, read_one_cell_per_line
from pipelines.readers.sources.decoding import as_utf8, wide_encoding
from pipelines.readers.sources.delimited import (
    first_lines,
    header_separator,
    read_delimited,
    steady_separator,
)
from pipelines.readers.sources.markup import as_data, page_text, parse_xml, read_page
from pipelines.readers.sources.open_document import excel_xml_sheets, open_document_sheets
from pipelines.readers.sources.pasted import read_list
from pipelines.readers.sources.workbooks import (
    as_sheets,
    read_binary_workbook,
    read_zipped_workbook,
)
from pipelines.readers.words.numerals import place_of

_UNREADABLE = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "a word processor's document",
    b"\x1f\x8b": "a compressed file",
}
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_CSV = (
    ".xlsx",
    ".xlsm",
    ".xlsb",
    ".xls",
    ".ods",
    ".json",
    ".xml",
    ".tdf",
    ".trf",
    ".html",
    ".htm",
)
_JSON = re.compile(rb'\s*(```\w*\s*|//[^\n]*\n\s*)*(\{\s*["}]|\[\s*[\[{\]]|\{\s*$)')
_MARKUP = re.compile(rb"\s*<(\?xml|!|[A-Za-z][\w:-]*(\s[^<>]*)?>\s*(<|$))")
_PAGE = re.compile(rb"(?i)<(!doctype html|html|body|table|ol)[\s>]")


def read_sheets(path: Path, report: Report) -> list[Sheet]:
    content = _load(path, report)
    if content.startswith((_ZIP, _OLE)):
        read = read_zipped_workbook if content.startswith(_ZIP) else read_binary_workbook
        return [_unpacked(sheet, report) for sheet in read(content, report)]
    content = as_utf8(content, report)
    if b"\r" in content:
        content = re.sub(rb"\r\r\n", b"\n", content).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if _JSON.match(content[:2000]):
        return read_json(content.decode(), report)
    if _MARKUP.match(content[:2000]) or re.search(
        rb"(?is)</t[dr]>\s*(</\w+>\s*)*</table>", content[-20_000:]
    ):
        return _read_markup(content, report)
    if is_trf(first_lines(content)):
        return [read_trf(content.decode(), report)]
    return [_unpacked(_read_text(content, report), report)]


def _load(path: Path, report: Report) -> bytes:
    if path.is_dir():
        raise report.refusal("this is a folder.", "Name a file in it.")
    try:
        with path.open("rb") as file:
            start = file.read(4096)
            for magic, kind in _UNREADABLE.items():
                if start.startswith(magic):
                    raise report.refusal(
                        f"this is {kind}, which cannot be read.",
                        "Ask for a spreadsheet or CSV, or paste the standings into a text file.",
                    )
            is_csv = _is_plain_text(start) and path.suffix.lower() not in _NOT_CSV
            limit = limits.CSV_BYTES if is_csv else limits.OTHER_BYTES
            size = path.stat().st_size
            if size > limit:
                raise limits.too_large(report, is_csv)
            if start.count(0) > len(start) / 4 and not (
                wide_encoding(start) or start.startswith((_ZIP, _OLE))
            ):
                raise report.refusal("this is not text or a spreadsheet.", limits.SAVE_AS_CSV)
            # A pipe has no size to go by.
            content = start + file.read((size or limit) + 1)
    except OSError as error:
        raise report.refusal(f"it cannot be opened: {error.strerror}.", "Check the path.") from None
    if len(content) > limit:
        raise limits.too_large(report, is_csv)
    if len(content) < 4096 and not content.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise report.refusal("the file is empty.", "Export the standings again.")
    return content


def _is_plain_text(start: bytes) -> bool:
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return not (start.startswith((_ZIP, _OLE)) or _JSON.match(text) or _MARKUP.match(text))


def _read_markup(content: bytes, report: Report) -> list[Sheet]:
    start = content[:5000]
    is_xml = re.search(rb"<(\w+:)?(tournament|Workbook|document)[\s>]", start)
    if (_PAGE.search(content) and not is_xml) or re.search(rb"(?i)<html", start):
        return _read_page(content, report)
    root = parse_xml(content.lstrip(), report)
    if root.tag == "tournament" and root.find("players/player[@userid]") is not None:
        return [read_tdf(root, report)]
    if root.tag in ("Workbook", "document"):
        read = excel_xml_sheets if root.tag == "Workbook" else open_document_sheets
        return as_sheets(read(root, report), report)
    return read_records(as_data(root), report)


def _read_text(content: bytes, report: Report) -> Sheet:
    start = first_lines(content)
    if separator := header_separator(start):
        return read_delimited(content, separator, report)
    separator = steady_separator(start)
    if len(content) > limits.OTHER_BYTES and not separator:
        raise limits.too_large(report, is_csv=False)
    # In "1. Ann Ash, Skaven" the comma does not divide the place from the name.
    if separator and (len(content) > limits.OTHER_BYTES or _has_place_cells(start, separator)):
        return read_delimited(content, separator, report)
    lines = content.decode().split("\n")
    if len(lines) <= 5 * limits.PLAYERS and (
        sheet := read_aligned(lines) or read_one_cell_per_line(lines) or read_list(lines, report)
    ):
        return sheet
    commas = [line for line in start if "," in line]
    surnames = sum(bool(re.fullmatch(r"[^ ,]+, [^\W\d][^,]*", line)) for line in commas)
    if separator == "," and surnames * 4 >= len(commas) * 3:
        separator = None
    return read_delimited(content, separator or "\t", report)


def _has_place_cells(lines: list[str], separator: str) -> bool:
    cells = [
        line.strip("| ").split(separator)[0].strip('" ') for line in lines if separator in line
    ]
    return sum(place_of(cell) is not None for cell in cells) * 2 > len(cells)


def _unpacked(sheet: Sheet, report: Report) -> Sheet:
    """Read again a sheet whose one column holds whole lines: a list or a CSV pasted into Excel."""
    used = [column for column in sheet.cells.drop("row") if column.count()]
    if len(used) != 1 or sheet.cells["row"][-1] > 5 * limits.PLAYERS:
        return sheet
    texts = dict(zip(sheet.cells["row"], used[0].cast(pl.String), strict=True))
    lines = [texts.get(row, "") for row in range(1, max(texts) + 1)]
    if separator := header_separator(lines[:300]):
        again: Sheet | None = read_delimited("\n".join([*lines, ""]).encode(), separator, report)
    else:
        again = read_list(lines, report)
    return replace(again, name=sheet.name, hidden=sheet.hidden) if again else sheet


def _read_page(page: bytes, report: Report) -> list[Sheet]:
    sheets = read_page(page, report)
    lines = (line for sheet in sheets for line in lines_of(sheet.cells.head(20)))
    if any(len(line.filled) > 1 for line in lines) and not re.search(rb"(?i)<pre[\s>]", page):
        return sheets
    return [*sheets, replace(_read_text(page_text(page, report), report), name="page text")]
