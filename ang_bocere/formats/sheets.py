"""The cells of a spreadsheet that was saved as CSV, TSV or XLSX."""

import csv
import io
import re
import unicodedata
from zipfile import BadZipFile, ZipFile

from ang_bocere.errors import InputError
from ang_bocere.files import check_letters, check_size, decode

MAX_BYTES = 16 * 2**20
MAX_UNPACKED_BYTES = 8 * MAX_BYTES
DELIMITERS = "\t;,|"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Excel's own way to name the delimiter.
_DECLARED = re.compile(r"\"?sep=(.)\"?[ \t]*(?=[\r\n])")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))

# A row's number, from 1, and its cells.
Row = tuple[int, list[str]]


def read_sheet(data: bytes, source: str) -> list[Row]:
    """The rows that hold anything. Of a workbook, the first sheet that has any is read."""
    check_size(len(data), source, MAX_BYTES)
    if data.startswith(_OLD_OFFICE):
        raise InputError(f"{source}: is in an old Office format, or has a password; save it as .xlsx or as CSV UTF-8")
    return _read_workbook(data, source) if data.startswith(_ZIP) else _read_delimited(decode(data, source), source)


def _read_workbook(data: bytes, source: str) -> list[Row]:
    # Only a workbook should wait for this import.
    from openpyxl import load_workbook

    try:
        check_size(sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()), source, MAX_UNPACKED_BYTES)
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            cells = (["" if cell is None else str(cell) for cell in row] for row in sheet.iter_rows(values_only=True))
            if sheet.sheet_state == "visible" and (rows := _tidy(list(enumerate(cells, start=1)))):
                return rows
    except (BadZipFile, KeyError, OSError, SyntaxError):
        raise InputError(f"{source}: is not an Excel workbook; save it as .xlsx or as CSV UTF-8") from None
    return []


def _read_delimited(text: str, source: str) -> list[Row]:
    """The delimiter is the one that parts the most lines. Glosses have commas and semicolons, so a tie is settled
    by which comes first in the last line."""
    check_letters(text, source)
    text = text.removeprefix("\ufeff")
    declared = _DECLARED.match(text)
    text = text[declared.end() :] if declared else text
    last_line = text.strip().replace("\r", "\n").rpartition("\n")[2] + DELIMITERS
    readings = [
        _split(text, mark, source) for mark in (declared[1] if declared else sorted(DELIMITERS, key=last_line.find))
    ]
    return max(readings, key=lambda rows: sum(len(cells) > 1 for _, cells in rows))


def _split(text: str, delimiter: str, source: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        return _tidy([(reader.line_num, cells) for cells in reader])
    except csv.Error as error:
        raise InputError(f"{source}:{reader.line_num}: {error}; look for an unclosed quotation mark") from None


def _tidy(rows: list[Row]) -> list[Row]:
    tidied = [(line, [_clean(cell) for cell in cells]) for line, cells in rows]
    return [(line, cells) for line, cells in tidied if any(cells)]


def _clean(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())
