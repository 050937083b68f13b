"""Rows as .xls and .ods files. A text that starts with # becomes an error cell."""

import zipfile
from itertools import groupby
from xml.sax.saxutils import escape

import xlrd
import xlwt

CODES = {text: code for code, text in xlrd.error_text_from_code.items()}
ODF = "urn:oasis:names:tc:opendocument:xmlns"
CALC = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"


def write_xls(rows, path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for line, row in enumerate(rows):
        for column, text in enumerate(row):
            if text in CODES:
                sheet.row(line).set_cell_error(column, CODES[text])
            else:
                sheet.write(line, column, text)
    book.save(path)


def write_ods(rows, path):
    """As LibreOffice writes it, with equal neighbours as one repeated cell."""

    def cell(text, times):
        error = ' table:formula="of:=NA()" office:string-value="" calcext:value-type="error"'
        return (
            f'<table:table-cell table:number-columns-repeated="{times}" office:value-type="string"'
            f"{error * text.startswith('#')}><text:p>{escape(text)}</text:p></table:table-cell>"
        )

    lines = ("".join(cell(t, len([*alike])) for t, alike in groupby(row)) for row in rows)
    body = "".join(
        f"<table:table-row>{x or '<table:table-cell/>'}</table:table-row>" for x in lines
    )
    names = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", f'<manifest xmlns="{ODF}:manifest:1.0"/>')
        package.writestr(
            "content.xml",
            f'<office:document-content {names} xmlns:calcext="{CALC}"><office:body>'
            f'<office:spreadsheet><table:table table:name="Sheet">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


WRITERS = {"xls": write_xls, "ods": write_ods}
