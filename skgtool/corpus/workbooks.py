"""The rows of one sheet of a workbook."""

from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from skgtool.corpus.delimited import Row
from skgtool.corpus.plain import check_file, check_row
from skgtool.errors import SkgError, first_line


def sheet_rows(path: Path, name: str | None) -> tuple[str, list[Row]]:
    """The sheet's own name, and its rows."""
    check_file(path)
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            sheet = _named(workbook, path, name) if name else _only_table(workbook, path)
            values = sheet.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise SkgError(
            f"{path} cannot be read as a workbook ({first_line(error)}).",
            "Save it again as .xlsx or CSV, with no password.",
        ) from None
    if any("" in cells for cells in values) or path.suffix.lower() == ".ods":
        _restore_errors(values, path, sheet.name)
    rows = [Row(line, tuple(map(_text, cells))) for line, cells in enumerate(values, 1)]
    for row in rows:
        check_row("".join(row.cells), f"{path}, line {row.line}")
    return sheet.name, rows


def _restore_errors(values: list[list[Any]], path: Path, sheet: str) -> None:
    from skgtool.corpus.workbook_errors import error_cells

    for line, column, shown in error_cells(path, sheet):
        if line <= len(values) and column <= len(values[line - 1]):
            values[line - 1][column - 1] = shown


def _named(workbook: CalamineWorkbook, path: Path, name: str) -> CalamineSheet:
    for each in workbook.sheet_names:
        if each.strip().lower() == name.strip().lower():
            return workbook.get_sheet_by_name(each)
    raise SkgError(
        f"{path} has no sheet {name!r}.", f"Its sheets are {', '.join(workbook.sheet_names)}."
    )


def _only_table(workbook: CalamineWorkbook, path: Path) -> CalamineSheet:
    sheets = [
        workbook.get_sheet_by_name(each.name)
        for each in workbook.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    filled = [sheet for sheet in sheets if sheet.height > 1]
    tables = [sheet for sheet in filled if sheet.width > 1] or filled
    if not tables:
        raise SkgError(f"{path} has no rows.")
    if len(tables) > 1:
        names = ", ".join(sheet.name for sheet in tables)
        raise SkgError(f"{path} has several tables: {names}.", "Pick one with --sheet.")
    return tables[0]


def _text(value: object) -> str:
    """A workbook stores the label 1 as 1.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
