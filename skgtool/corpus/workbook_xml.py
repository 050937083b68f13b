"""The XML of an Excel workbook's sheets."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from openpyxl.utils import column_index_from_string

from skgtool.documents.office import Element, Package


def error_cells(path: Path, sheet: str) -> Iterator[tuple[int, int, str]]:
    """The row and column, from 1, of each cell that shows an error such as #N/A."""
    package = Package(path.read_bytes())
    part = sheet_part(package, sheet)
    if not package.holds(part, b"v>#"):  # far cheaper than parsing a large sheet
        return
    for line, row in numbered(package.part(part).iterfind("{*}sheetData/{*}row")).items():
        for column, cell in numbered(row).items():
            if cell.get("t") == "e" and (error := cell.findtext("{*}v")):
                yield line, column, error


def sheet_part(package: Package, name: str) -> str:
    workbook = package.main_part()
    sheets = package.part(workbook).iterfind("{*}sheets/{*}sheet")
    sheet = next(each for each in sheets if each.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    return next(part for each, _, part in package.related(workbook) if each == link)


def numbered(elements: Iterable[Element]) -> dict[int, Element]:
    """Rows or cells by their place from 1, which a file need not state."""
    found, at = {}, 0
    for element in elements:
        place = element.get("r", str(at + 1))
        at = (
            int(place)
            if place.isdecimal()
            else column_index_from_string(place.rstrip("0123456789"))
        )
        found[at] = element
    return found
