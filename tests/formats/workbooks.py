"""Writes rows of cells as each kind of file that a spreadsheet saves."""

import csv
import io
from datetime import date, datetime, time

import openpyxl
import xlwt
from odf import opendocument, table, teletype, text


def as_text(rows):
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    return written.getvalue().encode()


def as_xlsx(**tabs):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append([None if cell == "" else cell for cell in row])
    return _saved(book)


def as_xls(**tabs):
    book = xlwt.Workbook()
    formats = {datetime: "yyyy-mm-dd hh:mm", date: "dd/mm/yy", time: "hh:mm"}
    styles = {kind: xlwt.easyxf(num_format_str=shown) for kind, shown in formats.items()}
    for name, rows in tabs.items():
        tab = book.add_sheet(name)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                tab.write(down, across, cell, styles.get(type(cell), xlwt.Style.default_style))
    return _saved(book)


def as_ods(**tabs):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in tabs.items():
        tab = table.Table(name=name)
        for row in rows:
            cells = table.TableRow()
            for cell in row or [""]:
                cells.addElement(_ods_cell(cell))
            tab.addElement(cells)
        book.spreadsheet.addElement(tab)
    return _saved(book)


def _ods_cell(value):
    if isinstance(value, date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, time):
        return table.TableCell(valuetype="time", timevalue=f"PT{value:%HH%MM%S}S")
    if isinstance(value, int):
        return table.TableCell(valuetype="float", value=value)
    if not value:
        return table.TableCell()
    cell = table.TableCell(valuetype="string")
    paragraph = text.P()
    # As in a spreadsheet, a tab or a line break becomes an element.
    teletype.addTextToElement(paragraph, value)
    cell.addElement(paragraph)
    return cell


def _saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


WORKBOOKS = {"xlsx": as_xlsx, "xls": as_xls, "ods": as_ods}
