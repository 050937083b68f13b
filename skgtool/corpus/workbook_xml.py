"""The XML of an Excel workbook's sheets."""

from collections.abc import Iterable

from openpyxl.utils import column_index_from_string

from skgtool.documents.office import Element, Package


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
