"""Cells added to an Excel workbook, or rows made into a new one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from lxml import etree
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from skgtool.corpus.workbook_xml import numbered, sheet_part
from skgtool.documents.office import XML_SPACE, Element, Package

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def widened_workbook(path: Path, sheet: str, added: Mapping[int, Sequence[str | float]]) -> bytes:
    """With more cells after the last column, by row number.

    Only the sheet's own XML is touched: a library that loads the workbook loses its charts.
    """
    package = Package(path.read_bytes())
    name = sheet_part(package, sheet)
    root = package.part(name)
    rows = numbered(root.iterfind("{*}sheetData/{*}row"))
    width = max(at for row in rows.values() for at, cell in numbered(row).items() if len(cell))
    for number in added.keys() & rows.keys():
        row, cells = rows[number], numbered(rows[number])
        row.attrib.pop("spans", None)
        for at, value in enumerate(added[number], width + 1):
            if at not in cells:  # an empty cell may be there already, for its formatting
                cells[at] = etree.Element(etree.QName(row, "c"))
                row.insert(sum(each < at for each in cells), cells[at])
            _fill(cells[at], f"{get_column_letter(at)}{number}", value)
    for dimension in root.iterfind("{*}dimension"):
        last = max(at for row in rows.values() for at in numbered(row))
        dimension.set("ref", f"A1:{get_column_letter(last)}{max(rows)}")
    return package.with_parts({name: root})


def write_workbook(rows: Iterable[Sequence[str | float]], path: Path) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in rows:
        cells = [WriteOnlyCell(sheet, _escaped(v) if isinstance(v, str) else v) for v in row]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # never a formula
        sheet.append(cells)
    workbook.save(path)


def _fill(cell: Element, place: str, value: str | float) -> None:
    cell.attrib.update({"r": place, "t": "inlineStr" if isinstance(value, str) else "n"})
    if not isinstance(value, str):
        etree.SubElement(cell, etree.QName(cell, "v")).text = repr(value)
        return
    string = etree.SubElement(cell, etree.QName(cell, "is"))
    text = etree.SubElement(string, etree.QName(cell, "t"), {XML_SPACE: "preserve"})
    text.text = _escaped(value)


def _escaped(text: str) -> str:
    return _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
