"""Small files of each kind, around four invented players."""

import io
from pathlib import Path

import openpyxl
from odf import opendocument, table, text

from pipelines.readers.entry_lists import entry_list_in
from pipelines.readers.files import content_of

SAMPLES = Path(__file__).parent / "samples"
NAMES = ("Ann Ash", "Bo Birch", "Cy Cole", "Di Dunn")
IN_ORDER = "1 Ann Ash; 2 Bo Birch; 3 Cy Cole; 4 Di Dunn"
TIED = "1 Ann Ash; 2 Bo Birch; 2 Cy Cole; 4 Di Dunn"
ROWS = [["Place", "Player"], *([place, name] for place, name in enumerate(NAMES, 1))]


def lines(top, pattern, bottom=""):
    """`pattern` once for each player: {n} place, {name}, {given}, {surname}, {points}, {seed}."""
    rows = [
        pattern.format(
            n=n,
            name=name,
            given=name.split()[0],
            surname=name.split()[1],
            points=15 - 3 * n,
            seed=seed,
        )
        for n, (name, seed) in enumerate(zip(NAMES, (3, 1, 4, 2), strict=True), 1)
    ]
    return "\n".join([*([top] if top else []), *rows, bottom])


def with_places(*places):
    return "Place,Player\n" + "".join(
        f"{p},{name}\n" for p, name in zip(places, NAMES, strict=True)
    )


def xlsx(sheets, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (sheets if isinstance(sheets, dict) else {"Sheet1": sheets}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(rows, repeat_last=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Results")
    for number, values in enumerate(rows, 1):
        row = table.TableRow(numberrowsrepeated=repeat_last if number == len(rows) else 1)
        for value in values:
            if isinstance(value, int):
                cell = table.TableCell(valuetype="float", value=value)
            elif hasattr(value, "isoformat"):
                cell = table.TableCell(valuetype="date", datevalue=value.isoformat())
            else:
                cell = table.TableCell(valuetype="string")
            cell.addElement(text.P(text=str(value)))
            row.addElement(cell)
        row.addElement(table.TableCell(numbercolumnsrepeated=16000))
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    book.write(saved := io.BytesIO())
    return saved.getvalue()


def read_entry_list(path):
    return entry_list_in(path.name, content_of(path))
