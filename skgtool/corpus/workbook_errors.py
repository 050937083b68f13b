"""The cells of a sheet that show an error such as #N/A, which calamine reads as empty."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from skgtool.corpus.records import is_spreadsheet_error
from skgtool.documents.office import Element, Package
from skgtool.errors import SkgError, first_line

Errors = Iterator[tuple[int, int, str]]  # the row and the column from 1, and what it shows
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def error_cells(path: Path, sheet: str) -> Errors:
    return {".xls": _of_xls, ".ods": _of_ods}.get(path.suffix.lower(), _of_xlsx)(path, sheet)


def _of_xlsx(path: Path, sheet: str) -> Errors:
    from skgtool.corpus.workbook_xml import numbered, sheet_part

    package = Package(path.read_bytes())
    part = sheet_part(package, sheet)
    if not package.holds(part, b"v>#"):  # far cheaper than parsing a large sheet
        return
    for line, row in numbered(package.part(part).iterfind("{*}sheetData/{*}row")).items():
        for column, cell in numbered(row).items():
            if cell.get("t") == "e" and (error := cell.findtext("{*}v")):
                yield line, column, error


def _of_xls(path: Path, sheet: str) -> Errors:
    import xlrd

    try:
        with xlrd.open_workbook(path, io.StringIO(), on_demand=True) as book:
            cells = book.sheet_by_name(sheet)
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError) as error:
        raise SkgError(
            f"{path} cannot be read as a workbook ({first_line(error)}).", "Save it again as .xlsx."
        ) from None
    for line, row in enumerate(cells.get_rows(), 1):
        for column, cell in enumerate(row, 1):
            if cell.ctype == xlrd.XL_CELL_ERROR:
                yield line, column, xlrd.error_text_from_code.get(cell.value, "#ERROR!")


def _of_ods(path: Path, sheet: str) -> Errors:
    package = Package(path.read_bytes())
    if not any(package.holds("content.xml", mark) for mark in (b"p>#", b"p>Err:", b'="error"')):
        return
    tables = package.part("content.xml").iter(f"{_TABLE}table")
    table = next(each for each in tables if each.get(f"{_TABLE}name") == sheet)
    for lines, row in _repeated(table.iter(f"{_TABLE}table-row"), "rows"):
        for columns, cell in _repeated(row.iterchildren(f"{_TABLE}*"), "columns"):
            shown = cell.findtext("{*}p") or ""
            is_known = is_spreadsheet_error(shown)
            # LibreOffice shows an error in its user's language, and marks its type.
            if is_known or any(k.endswith("}value-type") and v == "error" for k, v in cell.items()):
                error = shown if is_known else "#ERROR!"
                yield from ((line, column, error) for line in lines for column in columns)


def _repeated(elements: Iterable[Element], kind: str) -> Iterator[tuple[range, Element]]:
    """One element may stand for several rows or columns that are alike."""
    at = 1
    for element in elements:
        places = range(at, at + int(element.get(f"{_TABLE}number-{kind}-repeated", "1")))
        yield places, element
        at = places.stop
